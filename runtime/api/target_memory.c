// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The device memory routines. On the host, device memory is ordinary memory.
#include <errno.h>

#include "api/device.h"

void *omp_target_alloc(size_t size, int device) {
  return device_exists(device) ? malloc(size) : NULL;
}

void omp_target_free(void *memory, int device) {
  if (device_exists(device))
    free(memory);
}

int omp_target_is_present(const void *memory, int device) {
  return memory && device_exists(device);
}

int omp_target_is_accessible(const void *memory, size_t size, int device) {
  return memory && size && device_exists(device);
}

void *omp_get_mapped_ptr(const void *host, int device) {
  return device_plain_number(device) == HOST_DEVICE ? (void *)host : NULL;
}

// ---- The routines that end in _async are tasks, which depend on an array of depobjs ----

struct depobj {
  void *address;
  uintptr_t kind;
};

static void create_task(struct task_request request, int count, void *depobjs) {
  enum { TOTAL = 1, HEADER = 5 }; // The compiler's form of a list. The other counts are 0.
  request.alignment = sizeof(void *);
  request.deferrable = true;
  if (count > 0) {
    request.flags = TASK_DEPEND;
    request.depend = allocate_zeroed((HEADER + (size_t)count) * sizeof(void *), 1, "dependences");
    request.depend[TOTAL] = (void *)(uintptr_t)count;
    for (int i = 0; i < count; i++)
      request.depend[HEADER + i] = (struct depobj *)depobjs + i;
  }
  task_create_as(this_member(), &request, ompt_task_target, (struct site){0});
  free(request.depend);
}

// ---- Filling ----

struct fill {
  void *memory;
  int value;
  size_t size;
};

static void run_fill(void *data) {
  const struct fill *fill = data;
  if (fill->size)
    memset(fill->memory, fill->value, fill->size);
}

void *omp_target_memset(void *memory, int value, size_t size, int device) {
  device_exists(device); // There is no way to report failure, so the host stands in.
  run_fill(&(struct fill){memory, value, size});
  return memory;
}

void *omp_target_memset_async(void *memory, int value, size_t size, int device, int count,
                              void *depobjs) {
  device_exists(device);
  struct fill fill = {memory, value, size};
  create_task((struct task_request){run_fill, &fill, .size = sizeof fill}, count, depobjs);
  return memory;
}

// ---- Copying ----

struct copy {
  void *to;
  const void *from;
  size_t size;
};

static void run_copy(void *data) {
  const struct copy *copy = data;
  if (copy->size)
    memmove(copy->to, copy->from, copy->size);
}

int omp_target_memcpy(void *to, const void *from, size_t size, size_t to_offset, size_t from_offset,
                      int to_device, int from_device) {
  if (!device_exists(to_device) || !device_exists(from_device))
    return EINVAL;
  run_copy(&(struct copy){(char *)to + to_offset, (const char *)from + from_offset, size});
  return 0;
}

int omp_target_memcpy_async(void *to, const void *from, size_t size, size_t to_offset,
                            size_t from_offset, int to_device, int from_device, int count,
                            void *depobjs) {
  if (!device_exists(to_device) || !device_exists(from_device))
    return EINVAL;
  struct copy copy = {(char *)to + to_offset, (const char *)from + from_offset, size};
  create_task((struct task_request){run_copy, &copy, .size = sizeof copy}, count, depobjs);
  return 0;
}

// ---- Copying a rectangle ----

// It holds none of the caller's arrays, which an asynchronous copy may outlive.
struct rectangle {
  char *to, *from;
  size_t element;
  int rank;
  struct dimension {
    size_t length, to_stride, from_stride;
  } dimensions[]; // The outermost first.
};

static size_t rectangle_size(int rank) {
  return sizeof(struct rectangle) + rank * sizeof(struct dimension);
}

// Moves one side's `corner` along a dimension, and makes `stride` that of the next one out.
static bool enter_dimension(char **corner, size_t *stride, size_t length, size_t offset,
                            size_t extent) {
  size_t inner = *stride;
  if (length > extent || offset > extent - length || __builtin_mul_overflow(inner, extent, stride))
    return false;
  *corner += offset * inner;
  return true;
}

static void copy_slices(const struct rectangle *rectangle, int level, char *to, const char *from) {
  const struct dimension *dimension = &rectangle->dimensions[level];
  if (level == rectangle->rank - 1)
    memmove(to, from, dimension->length * rectangle->element);
  else
    for (size_t i = 0; i < dimension->length; i++)
      copy_slices(rectangle, level + 1, to + i * dimension->to_stride,
                  from + i * dimension->from_stride);
}

static void run_rectangle(void *data) {
  const struct rectangle *rectangle = data;
  copy_slices(rectangle, 0, rectangle->to, rectangle->from);
}

// Copies in a task if `count` is not negative.
static int copy_rectangle(void *to, const void *from, size_t element, int rank,
                          const size_t *volume, const size_t *to_offsets,
                          const size_t *from_offsets, const size_t *to_extents,
                          const size_t *from_extents, int to_device, int from_device, int count,
                          void *depobjs) {
  if (!to && !from)
    return INT_MAX; // This asks how many dimensions are supported.
  if (!device_exists(to_device) || !device_exists(from_device) || !to || !from || rank < 1)
    return EINVAL;
  struct rectangle *rectangle = allocate(rectangle_size(rank), 1, "a rectangular copy");
  *rectangle = (struct rectangle){to, (char *)from, element, rank};
  size_t to_stride = element, from_stride = element;
  bool fits = true;
  for (int i = rank - 1; fits && i >= 0; i--) {
    rectangle->dimensions[i] = (struct dimension){volume[i], to_stride, from_stride};
    fits = enter_dimension(&rectangle->to, &to_stride, volume[i], to_offsets[i], to_extents[i]) &&
           enter_dimension(&rectangle->from, &from_stride, volume[i], from_offsets[i],
                           from_extents[i]);
  }
  if (fits && count < 0)
    run_rectangle(rectangle);
  else if (fits)
    create_task((struct task_request){run_rectangle, rectangle, .size = rectangle_size(rank)},
                count, depobjs);
  free(rectangle);
  return fits ? 0 : EINVAL;
}

int omp_target_memcpy_rect(void *to, const void *from, size_t element, int rank,
                           const size_t *volume, const size_t *to_offsets,
                           const size_t *from_offsets, const size_t *to_extents,
                           const size_t *from_extents, int to_device, int from_device) {
  return copy_rectangle(to, from, element, rank, volume, to_offsets, from_offsets, to_extents,
                        from_extents, to_device, from_device, -1, NULL);
}

int omp_target_memcpy_rect_async(void *to, const void *from, size_t element, int rank,
                                 const size_t *volume, const size_t *to_offsets,
                                 const size_t *from_offsets, const size_t *to_extents,
                                 const size_t *from_extents, int to_device, int from_device,
                                 int count, void *depobjs) {
  return copy_rectangle(to, from, element, rank, volume, to_offsets, from_offsets, to_extents,
                        from_extents, to_device, from_device, MAX(count, 0), depobjs);
}

// ---- Host memory cannot be given another address on the host ----

#pragma GCC diagnostic ignored "-Wunused-parameter"

int omp_target_associate_ptr(const void *host, const void *memory, size_t size, size_t offset,
                             int device) {
  device_exists(device);
  return EINVAL;
}

int omp_target_disassociate_ptr(const void *host, int device) {
  device_exists(device);
  return EINVAL;
}
