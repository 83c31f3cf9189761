// Copying and setting memory. A call returns as early as CUDA's rules let it:
// - Pageable memory is read during the call, but the device may get the bytes later.
// - A call that is not Async waits if the host side is the destination, or is pinned or managed.
// - No other call waits.
#include "driver/driver.h"

// What a call says that an address is.
enum claim { ON_HOST, ON_DEVICE, ANYWHERE };

struct side {
  uint64_t address;
  enum claim claim;
  // The bytes from one row to the next, and from one plane to the next.
  uint64_t pitch, plane;
  // These are found from the address.
  bool on_host, pageable, managed;
};

struct transfer {
  struct work work;
  struct side to, from;
  uint64_t width, height, depth;
  // What was read from pageable memory.
  char *staged;
  // For setting memory: the size of an element, which is otherwise 0, and its value.
  uint32_t element, value;
};

// Copies to pageable memory that are still to be made.
static uint64_t pending_to_pageable;

static uint64_t total_bytes(const struct transfer *transfer) {
  return transfer->width * transfer->height * transfer->depth;
}

static CUresult find_side(const struct transfer *transfer, struct side *side, struct place *place) {
  uint64_t extent =
      (transfer->depth - 1) * side->plane + (transfer->height - 1) * side->pitch + transfer->width;
  const struct allocation *allocation = find_allocation(side->address, NULL);
  side->pageable = !allocation, side->on_host = !allocation || allocation->kind >= PINNED;
  if (!allocation) {
    *place = (struct place){(char *)side->address, 0};
    REQUIRE(side->address && !(side->address >> 47) && !is_device_address(side->address),
            CUDA_ERROR_INVALID_VALUE);
    return side->claim != ON_DEVICE || settings.shared_memory ? CUDA_SUCCESS
                                                              : CUDA_ERROR_INVALID_VALUE;
  }
  side->managed = allocation->kind == MANAGED;
  uint64_t offset = side->address - allocation->start;
  *place = place_at(allocation->place, offset);
  REQUIRE(side->claim != ON_HOST || host_can_reach(allocation->kind), CUDA_ERROR_INVALID_VALUE);
  return allocation->kind != HEAP && extent <= allocation->size - offset ? CUDA_SUCCESS
                                                                         : CUDA_ERROR_INVALID_VALUE;
}

static void copy_rows(const struct transfer *transfer, struct side to_side, struct place to,
                      struct side from_side, struct place from) {
  for (uint64_t z = 0; z < transfer->depth; z++)
    for (uint64_t y = 0; y < transfer->height; y++)
      copy_bytes(place_at(to, z * to_side.plane + y * to_side.pitch),
                 place_at(from, z * from_side.plane + y * from_side.pitch), transfer->width);
}

static void set_elements(const struct transfer *transfer, struct place to) {
  if (transfer->element == 1)
    memset(to.bytes, (char)(transfer->value ^ to.key), transfer->width);
  else
    for (uint64_t at = 0; at < transfer->width; at += 4)
      write_place(place_at(to, at), 4, transfer->value);
}

static bool step_transfer(struct work *work) {
  struct transfer *transfer = (struct transfer *)work;
  struct gpu *gpu = &work->stream->context->gpu;
  struct side to_side = transfer->to, from_side = transfer->from;
  struct place to, from = {transfer->staged, 0};
  if (find_side(transfer, &to_side, &to) ||
      (!transfer->staged && !transfer->element && find_side(transfer, &from_side, &from))) {
    report("bad address: memory was freed before a transfer that uses it");
    gpu->error = CUDA_ERROR_ILLEGAL_ADDRESS;
  } else if (transfer->element) {
    set_elements(transfer, to);
    log_event("set device=%d stream=%d bytes=%lu\n", gpu->device, work->stream->number,
              transfer->width);
  } else {
    copy_rows(transfer, to_side, to, from_side, from);
    bool pinned =
        (to_side.on_host || from_side.on_host) && !to_side.pageable && !from_side.pageable;
    log_event("copy direction=%cto%c device=%d stream=%d bytes=%lu pinned=%d\n",
              "DH"[from_side.on_host], "DH"[to_side.on_host], gpu -> device,
              work -> stream -> number, total_bytes(transfer), pinned);
  }
  return true;
}

static void finish_transfer(struct work *work) {
  struct transfer *transfer = (struct transfer *)work;
  pending_to_pageable -= transfer->to.pageable;
  free(transfer->staged);
}

static CUresult stage(struct transfer *transfer, struct place from) {
  struct side packed = transfer->from;
  packed.pitch = transfer->width, packed.plane = transfer->width * transfer->height;
  transfer->staged = malloc(total_bytes(transfer));
  REQUIRE(transfer->staged, CUDA_ERROR_OUT_OF_MEMORY);
  copy_rows(transfer, packed, (struct place){transfer->staged, 0}, transfer->from, from);
  transfer->from = packed;
  return CUDA_SUCCESS;
}

static CUresult start_transfer(struct transfer transfer, CUstream stream, bool async) {
  ENTER(NEEDS_CONTEXT);
  TRY(find_stream(stream, &stream));
  if (!total_bytes(&transfer))
    return CUDA_SUCCESS;
  struct place to, from;
  TRY(find_side(&transfer, &transfer.to, &to));
  if (!transfer.element)
    TRY(find_side(&transfer, &transfer.from, &from));
  // A driver would have finished an earlier copy to pageable memory, which this one may read.
  if (transfer.from.pageable && (!async || pending_to_pageable))
    TRY(wait_for(end_of(stream)));
  if (transfer.from.pageable)
    TRY(stage(&transfer, from));
  pending_to_pageable += transfer.to.pageable;
  transfer.work = (struct work){.step = step_transfer, .finish = finish_transfer};
  submit(stream, memcpy(allocate(sizeof transfer), &transfer, sizeof transfer));
  bool waits = transfer.to.on_host || (transfer.from.on_host && !transfer.from.pageable) ||
               transfer.to.managed || transfer.from.managed;
  return waits && !async ? wait_for(end_of(stream)) : CUDA_SUCCESS;
}

static struct transfer line(uint64_t to, enum claim to_claim, uint64_t from, enum claim from_claim,
                            size_t size) {
  return (struct transfer){.to = {to, .claim = to_claim},
                           .from = {from, .claim = from_claim},
                           .width = size,
                           .height = 1,
                           .depth = 1};
}

CUresult cuMemcpy(CUdeviceptr to, CUdeviceptr from, size_t size) {
  return start_transfer(line(to, ANYWHERE, from, ANYWHERE, size), NULL, false);
}

CUresult cuMemcpyAsync(CUdeviceptr to, CUdeviceptr from, size_t size, CUstream stream) {
  return start_transfer(line(to, ANYWHERE, from, ANYWHERE, size), stream, true);
}

CUresult cuMemcpyHtoD_v2(CUdeviceptr to, const void *from, size_t size) {
  return start_transfer(line(to, ON_DEVICE, (uint64_t)from, ON_HOST, size), NULL, false);
}

CUresult cuMemcpyHtoDAsync_v2(CUdeviceptr to, const void *from, size_t size, CUstream stream) {
  return start_transfer(line(to, ON_DEVICE, (uint64_t)from, ON_HOST, size), stream, true);
}

CUresult cuMemcpyDtoH_v2(void *to, CUdeviceptr from, size_t size) {
  return start_transfer(line((uint64_t)to, ON_HOST, from, ON_DEVICE, size), NULL, false);
}

CUresult cuMemcpyDtoHAsync_v2(void *to, CUdeviceptr from, size_t size, CUstream stream) {
  return start_transfer(line((uint64_t)to, ON_HOST, from, ON_DEVICE, size), stream, true);
}

CUresult cuMemcpyDtoD_v2(CUdeviceptr to, CUdeviceptr from, size_t size) {
  return start_transfer(line(to, ON_DEVICE, from, ON_DEVICE, size), NULL, false);
}

CUresult cuMemcpyDtoDAsync_v2(CUdeviceptr to, CUdeviceptr from, size_t size, CUstream stream) {
  return start_transfer(line(to, ON_DEVICE, from, ON_DEVICE, size), stream, true);
}

static CUresult synchronize_with(struct context *context) {
  ENTER(NEEDS_CONTEXT);
  return wait_for_context(context);
}

// It comes after the work in both contexts, and before any later work in them.
CUresult cuMemcpyPeer(CUdeviceptr to, CUcontext to_context, CUdeviceptr from,
                      CUcontext from_context, size_t size) {
  REQUIRE(to_context && from_context, CUDA_ERROR_INVALID_CONTEXT);
  TRY(synchronize_with(to_context));
  TRY(synchronize_with(from_context));
  TRY(cuMemcpyDtoD_v2(to, from, size));
  return cuStreamSynchronize(NULL);
}

CUresult cuMemcpyPeerAsync(CUdeviceptr to, CUcontext to_context, CUdeviceptr from,
                           CUcontext from_context, size_t size, CUstream stream) {
  REQUIRE(to_context && from_context, CUDA_ERROR_INVALID_CONTEXT);
  return cuMemcpyDtoDAsync_v2(to, from, size, stream);
}

static CUresult side_of(const struct copy_3d *copy, const struct side_3d *given,
                        struct side *side) {
  int type = given->memory_type;
  REQUIRE(type == CU_MEMORYTYPE_HOST || type == CU_MEMORYTYPE_DEVICE ||
              type == CU_MEMORYTYPE_UNIFIED,
          CUDA_ERROR_INVALID_VALUE);
  REQUIRE(copy->height * copy->depth <= 1 || given->pitch >= given->x + copy->width,
          CUDA_ERROR_INVALID_VALUE);
  REQUIRE(copy->depth <= 1 || given->height >= given->y + copy->height, CUDA_ERROR_INVALID_VALUE);
  side->claim = type == CU_MEMORYTYPE_HOST     ? ON_HOST
                : type == CU_MEMORYTYPE_DEVICE ? ON_DEVICE
                                               : ANYWHERE;
  side->pitch = given->pitch, side->plane = given->pitch * given->height;
  side->address = (type == CU_MEMORYTYPE_HOST ? (uint64_t)given->host : given->device) +
                  given->z * side->plane + given->y * side->pitch + given->x;
  return CUDA_SUCCESS;
}

static CUresult copy_box(const struct copy_3d *copy, CUstream stream, bool async) {
  struct transfer transfer = {.width = copy->width, .height = copy->height, .depth = copy->depth};
  TRY(side_of(copy, &copy->to, &transfer.to));
  TRY(side_of(copy, &copy->from, &transfer.from));
  return start_transfer(transfer, stream, async);
}

static struct side_3d deepened(struct side_2d side) {
  return (struct side_3d){side.x,
                          side.y,
                          .memory_type = side.memory_type,
                          .host = side.host,
                          .device = side.device,
                          .pitch = side.pitch};
}

static CUresult copy_rectangle(const struct copy_2d *copy, CUstream stream, bool async) {
  return copy_box(
      &(struct copy_3d){deepened(copy->from), deepened(copy->to), copy->width, copy->height, 1},
      stream, async);
}

CUresult cuMemcpy2D_v2(const struct copy_2d *copy) {
  return copy_rectangle(copy, NULL, false);
}
CUresult cuMemcpy2DUnaligned_v2(const struct copy_2d *) ALIAS_OF(cuMemcpy2D_v2);

CUresult cuMemcpy2DAsync_v2(const struct copy_2d *copy, CUstream stream) {
  return copy_rectangle(copy, stream, true);
}

CUresult cuMemcpy3D_v2(const struct copy_3d *copy) {
  return copy_box(copy, NULL, false);
}

CUresult cuMemcpy3DAsync_v2(const struct copy_3d *copy, CUstream stream) {
  return copy_box(copy, stream, true);
}

static CUresult set_memory(uint64_t to, uint32_t element, uint32_t value, size_t count,
                           CUstream stream, bool async) {
  REQUIRE(to % element == 0 && count <= SIZE_MAX / element, CUDA_ERROR_INVALID_VALUE);
  struct transfer transfer = line(to, ON_DEVICE, 0, ANYWHERE, count * element);
  transfer.element = element, transfer.value = value;
  return start_transfer(transfer, stream, async);
}

CUresult cuMemsetD8_v2(CUdeviceptr to, unsigned char value, size_t count) {
  return set_memory(to, 1, value, count, NULL, false);
}

CUresult cuMemsetD8Async(CUdeviceptr to, unsigned char value, size_t count, CUstream stream) {
  return set_memory(to, 1, value, count, stream, true);
}

CUresult cuMemsetD32_v2(CUdeviceptr to, unsigned value, size_t count) {
  return set_memory(to, 4, value, count, NULL, false);
}

CUresult cuMemsetD32Async(CUdeviceptr to, unsigned value, size_t count, CUstream stream) {
  return set_memory(to, 4, value, count, stream, true);
}
