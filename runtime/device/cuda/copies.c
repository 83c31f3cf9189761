// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Transfers. The GPU can reach only pinned host memory by itself, so they go through a stream's own
// pinned buffers: the host fills or empties one half while the GPU copies the other.
#include "device/cuda/gpu.h"

enum { SMALL_HALF = 64 << 10, LARGE_HALF = 2 << 20, STAGING_ALIGNMENT = 64 };
_Static_assert((int)LARGEST_FETCH <= SMALL_HALF, "a fetch must fit the small buffer");

// ---- Staging ----

static bool staging_open(struct staging *staging, size_t half) {
  if (staging->memory)
    return true;
  for (int side = 0; side < 2; side++)
    if (!staging->is_free[side] &&
        !CUDA(cuEventCreate, &staging->is_free[side], CU_EVENT_DISABLE_TIMING))
      return false;
  void *memory;
  if (!CUDA(cuMemHostAlloc, &memory, 2 * half, 0))
    return false;
  staging->memory = memory;
  staging->half = half;
  return true;
}

// Room for the next transfer on the stream. What was handed out last stays valid.
static char *staging_reserve(struct stream *stream, struct staging *staging, size_t size) {
  ASSERT(size <= staging->half);
  if (staging->used + size > staging->half) {
    if (!CUDA(cuEventRecord, staging->is_free[staging->side], stream->handle) ||
        !CUDA(cuEventSynchronize, staging->is_free[!staging->side]))
      return NULL;
    staging->side = !staging->side;
    staging->used = 0;
  }
  char *room = staging->memory + staging->side * staging->half + staging->used;
  staging->used += align_up(size, STAGING_ALIGNMENT);
  return room;
}

static bool is_known_to_driver(const void *host) {
  unsigned type;
  return driver.cuPointerGetAttribute(&type, CU_POINTER_ATTRIBUTE_MEMORY_TYPE, (CUdeviceptr)host) ==
         CUDA_SUCCESS;
}

// NULL if the driver should have the program's own memory: that is pinned already, or else we can
// pin none.
static struct staging *staging_for(struct stream *stream, const void *host, size_t size) {
  if (size <= SMALL_HALF)
    return staging_open(&stream->small, SMALL_HALF) ? &stream->small : NULL;
  return !is_known_to_driver(host) && staging_open(&stream->large, LARGE_HALF) ? &stream->large
                                                                               : NULL;
}

// Even a transfer that fits the buffer has several chunks, so that its two copies overlap.
static size_t chunk_size(const struct staging *staging, size_t size) {
  enum { LEAST_CHUNK = 256 << 10, CHUNKS = 4 };
  return MIN(MAX(align_up(size / CHUNKS, 4096), LEAST_CHUNK), staging->half);
}

// ---- To the device ----

bool copy_send(struct stream *stream, void *to, const void *from, size_t size) {
  if (!gpu_bind(stream->gpu))
    return false;
  struct staging *staging = staging_for(stream, from, size);
  if (!staging)
    return CUDA(cuMemcpyHtoDAsync, (CUdeviceptr)to, from, size, stream->handle) &&
           stream_synchronize(stream);
  for (size_t at = 0, chunk = chunk_size(staging, size); at < size; at += chunk) {
    size_t piece = MIN(size - at, chunk);
    char *room = staging_reserve(stream, staging, piece);
    if (!room)
      return false;
    memcpy(room, (const char *)from + at, piece);
    if (!CUDA(cuMemcpyHtoDAsync, (CUdeviceptr)to + at, room, piece, stream->handle))
      return false;
  }
  return true;
}

static bool finish(struct stream *stream, bool is_enqueued) {
  bool is_done = is_enqueued && stream_synchronize(stream);
  stream_give(stream);
  return is_done;
}

bool copy_to_device(int ordinal, void *to, const void *from, size_t size) {
  struct stream *stream = stream_take(ordinal);
  return stream && finish(stream, copy_send(stream, to, from, size));
}

// ---- From the device ----

const void *copy_fetch(struct stream *stream, const void *from, size_t size) {
  if (!gpu_bind(stream->gpu) || !staging_open(&stream->small, SMALL_HALF))
    return NULL;
  char *room = staging_reserve(stream, &stream->small, size);
  return room && CUDA(cuMemcpyDtoHAsync, room, (CUdeviceptr)from, size, stream->handle) ? room
                                                                                        : NULL;
}

// The stream has no other work, so both halves are free. Chunk n arrives in half n % 2.
static bool receive_chunks(struct stream *stream, struct staging *staging, char *to,
                           CUdeviceptr from, size_t size) {
  size_t chunk = chunk_size(staging, size), count = divide_up(size, chunk);
  for (size_t next = 0; next <= count; next++) {
    size_t at = next * chunk, side = next % 2;
    if (next < count && !(CUDA(cuMemcpyDtoHAsync, staging->memory + side * staging->half, from + at,
                               MIN(size - at, chunk), stream->handle) &&
                          CUDA(cuEventRecord, staging->is_free[side], stream->handle)))
      return false;
    if (!next)
      continue;
    if (!CUDA(cuEventSynchronize, staging->is_free[!side]))
      return false;
    memcpy(to + at - chunk, staging->memory + !side * staging->half,
           MIN(size - (at - chunk), chunk));
  }
  return true;
}

static bool receive(struct stream *stream, void *to, CUdeviceptr from, size_t size) {
  struct staging *staging = staging_for(stream, to, size);
  if (staging && size > chunk_size(staging, size))
    return receive_chunks(stream, staging, to, from, size);
  if (!CUDA(cuMemcpyDtoHAsync, staging ? staging->memory : to, from, size, stream->handle) ||
      !stream_synchronize(stream))
    return false;
  if (staging)
    memcpy(to, staging->memory, size);
  return true;
}

bool copy_from_device(int ordinal, void *to, const void *from, size_t size) {
  struct stream *stream = stream_take(ordinal);
  if (!stream)
    return false;
  bool is_done = receive(stream, to, (CUdeviceptr)from, size);
  stream_give(stream);
  return is_done;
}

// ---- With no help from the host ----

bool copy_within_device(int ordinal, void *to, const void *from, size_t size) {
  struct stream *stream = stream_take(ordinal);
  return stream && finish(stream, CUDA(cuMemcpyDtoDAsync, (CUdeviceptr)to, (CUdeviceptr)from, size,
                                       stream->handle));
}

bool copy_between_devices(int to_ordinal, void *to, int from_ordinal, const void *from,
                          size_t size) {
  const struct gpu *source = gpu_bound(from_ordinal);
  struct stream *stream = source ? stream_take(to_ordinal) : NULL;
  return stream && finish(stream, CUDA(cuMemcpyPeerAsync, (CUdeviceptr)to, stream->gpu->context,
                                       (CUdeviceptr)from, source->context, size, stream->handle));
}

bool copy_fill(int ordinal, void *memory, int value, size_t size) {
  struct stream *stream = stream_take(ordinal);
  return stream &&
         finish(stream, CUDA(cuMemsetD8Async, (CUdeviceptr)memory, value, size, stream->handle));
}

// ---- Boxes ----

static bool describe_side(const struct gpu *gpu, const struct box *box, struct box_side side,
                          struct cuda_memcpy_side *into) {
  if (side.row < box->width || side.row >= (size_t)gpu->most_pitch)
    return false;
  *into = (struct cuda_memcpy_side){.pitch = side.row,
                                    .height = box->depth > 1 ? side.slice / side.row : box->height};
  into->memory_type = side.is_on_device ? CU_MEMORYTYPE_DEVICE : CU_MEMORYTYPE_HOST;
  if (side.is_on_device)
    into->device = (CUdeviceptr)side.corner;
  else
    into->host = side.corner;
  return into->height >= box->height && (box->depth == 1 || side.slice % side.row == 0);
}

int copy_box(int ordinal, const struct box *box) {
  struct stream *stream = stream_take(ordinal);
  if (!stream)
    return false;
  CUDA_MEMCPY3D copy = {.width = box->width, .height = box->height, .depth = box->depth};
  if (describe_side(stream->gpu, box, box->from, &copy.from) &&
      describe_side(stream->gpu, box, box->to, &copy.to))
    return finish(stream, CUDA(cuMemcpy3DAsync, &copy, stream->handle));
  stream_give(stream);
  return -1;
}
