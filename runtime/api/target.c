// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Device constructs and routines. The host is the only device, so mapping data does nothing, and a
// target region is a task that runs its function in a fresh contention group.
#include <errno.h>

#include "api/api.h"

// From GCC's gomp-constants.h.
enum { MAP_FIRSTPRIVATE = 12, MAP_KIND_MASK = 0xff, MAP_ALIGNMENT_SHIFT = 8 };
enum { TARGET_NOWAIT = 1 };
enum {
  ARG_DEVICE_MASK = 0x7f,
  ARG_VALUE_FOLLOWS = 0x80,
  ARG_ID_MASK = 0xff00,
  ARG_THREAD_LIMIT = 0x200,
  ARG_VALUE_SHIFT = 16,
};
enum { DEFAULT_DEVICE = -1, IF_CLAUSE_FALSE = -2 };

// Mandatory offloading is satisfied only by asking for the host by number or by a false if clause.
static void check_device(int device) {
  if (settings_load()->offload != OFFLOAD_MANDATORY || device == IF_CLAUSE_FALSE)
    return;
  device = device == DEFAULT_DEVICE ? omp_get_default_device() : device;
  if (device == INVALID_DEVICE)
    fatal("OMP_TARGET_OFFLOAD is mandatory, but there is no device to offload to");
  if (device != HOST_DEVICE)
    fatal("OMP_TARGET_OFFLOAD is mandatory, but there is no device %d", device);
}

// ---- Target regions ----

// The task's data is one of these, then `addresses`, then the firstprivate variables.
struct target {
  void (*fn)(void *);
  unsigned thread_limit;
  size_t count;
  void **addresses;
  const size_t *sizes;
  const unsigned short *kinds;
};

// Returns the size of the task's data and raises `alignment`. With `copy`, it also fills that in.
static size_t lay_out(const struct target *target, struct target *copy, size_t *alignment) {
  size_t size = sizeof *target + target->count * sizeof(void *);
  for (size_t i = 0; i < target->count; i++) {
    void *address = target->addresses[i];
    if ((target->kinds[i] & MAP_KIND_MASK) == MAP_FIRSTPRIVATE && address) {
      size_t needed = (size_t)1 << (target->kinds[i] >> MAP_ALIGNMENT_SHIFT);
      *alignment = MAX(*alignment, needed);
      size = align_up(size, needed);
      if (copy)
        address = memcpy((char *)copy + size, address, target->sizes[i]);
      size += target->sizes[i];
    }
    if (copy)
      copy->addresses[i] = address;
  }
  return size;
}

static void copy_target(void *to, void *from) {
  struct target *copy = memcpy(to, from, sizeof *copy);
  copy->addresses = (void **)(copy + 1);
  lay_out(from, copy, &(size_t){1});
}

static void run_target(void *data) {
  const struct target *target = data;
  struct member *outer = this_member();
  struct controls controls = settings.initial;
  if (target->thread_limit)
    controls.thread_limit = target->thread_limit;
  struct member *self = region_begin_initial(outer->thread, outer, &controls);
  target->fn(target->addresses);
  region_end(self);
}

static unsigned find_thread_limit(void **args) {
  while (args && *args) {
    intptr_t id = (intptr_t)*args++;
    intptr_t value = id & ARG_VALUE_FOLLOWS ? (intptr_t)*args++ : id >> ARG_VALUE_SHIFT;
    if ((id & (ARG_DEVICE_MASK | ARG_ID_MASK)) == ARG_THREAD_LIMIT)
      return MIN(MAX(value, 0), INT_MAX);
  }
  return 0;
}

static void create_target_task(struct task_request *request, unsigned flags, void **depend) {
  request->deferrable = flags & TARGET_NOWAIT;
  request->flags = depend ? TASK_DEPEND : 0;
  request->depend = depend;
  task_create(this_member(), request);
}

void GOMP_target_ext(int device, void (*fn)(void *), size_t count, void **addresses, size_t *sizes,
                     unsigned short *kinds, unsigned flags, void **depend, void **args) {
  check_device(device);
  struct target target = {fn, find_thread_limit(args), count, addresses, sizes, kinds};
  struct task_request request = {run_target, &target, copy_target, .alignment = sizeof(void *)};
  request.size = lay_out(&target, NULL, &request.alignment);
  create_target_task(&request, flags, depend);
}

// ---- Data constructs. All that is left of them is their dependences. ----

#pragma GCC diagnostic ignored "-Wunused-parameter"

void GOMP_target_update_ext(int device, size_t count, void **addresses, size_t *sizes,
                            unsigned short *kinds, unsigned flags, void **depend) {
  check_device(device);
  if (depend)
    create_target_task(&(struct task_request){.fn = task_do_nothing}, flags, depend);
}

void GOMP_target_enter_exit_data(int device, size_t count, void **addresses, size_t *sizes,
                                 unsigned short *kinds, unsigned flags, void **depend)
    __attribute__((alias("GOMP_target_update_ext")));

void GOMP_target_data_ext(int device, size_t count, void **addresses, size_t *sizes,
                          unsigned short *kinds) {
  check_device(device);
}

void GOMP_target_end_data(void) {}

// ---- The OpenMP 4.0 forms, which have no firstprivate data ----

void GOMP_target(int device, void (*fn)(void *), const void *table, size_t count, void **addresses,
                 size_t *sizes, unsigned char *kinds) {
  check_device(device);
  run_target(&(struct target){.fn = fn, .addresses = addresses});
}

void GOMP_target_data(int device, const void *table, size_t count, void **addresses, size_t *sizes,
                      unsigned char *kinds) {
  check_device(device);
}

void GOMP_target_update(int device, const void *table, size_t count, void **addresses,
                        size_t *sizes, unsigned char *kinds)
    __attribute__((alias("GOMP_target_data")));

// ---- A program registers the images that it has for other devices, and the host needs none ----

void GOMP_offload_register(const void *table, int type, const void *image) {}
void GOMP_offload_unregister(const void *table, int type, const void *image) {}
void GOMP_offload_register_ver(unsigned version, const void *table, int type, const void *image) {}
void GOMP_offload_unregister_ver(unsigned version, const void *table, int type, const void *image) {
}

// ---- Routines ----

int omp_get_num_devices(void) {
  return 0;
}

int omp_get_initial_device(void) {
  return HOST_DEVICE;
}

int omp_get_device_num(void) {
  return HOST_DEVICE;
}

int omp_is_initial_device(void) {
  return true;
}

void *omp_target_alloc(size_t size, int device) {
  return device == HOST_DEVICE ? malloc(size) : NULL;
}

void omp_target_free(void *memory, int device) {
  if (device == HOST_DEVICE)
    free(memory);
}

int omp_target_is_present(const void *memory, int device) {
  return !memory || device == HOST_DEVICE;
}

int omp_target_memcpy(void *to, const void *from, size_t size, size_t to_offset, size_t from_offset,
                      int to_device, int from_device) {
  if (to_device != HOST_DEVICE || from_device != HOST_DEVICE)
    return EINVAL;
  if (size)
    memmove((char *)to + to_offset, (const char *)from + from_offset, size);
  return 0;
}

// One side of a rectangular copy, with its outermost dimension first.
struct block {
  char *base;
  const size_t *offsets, *extents;
};

static bool fits(struct block block, size_t element, int rank, const size_t *volume) {
  for (int i = 0; i < rank; i++)
    if (volume[i] > block.extents[i] || block.offsets[i] > block.extents[i] - volume[i] ||
        __builtin_mul_overflow(element, block.extents[i], &element))
      return false;
  return true;
}

static struct block slice(struct block block, size_t element, int rank, size_t index) {
  for (int i = 1; i < rank; i++)
    element *= block.extents[i];
  return (struct block){block.base + (block.offsets[0] + index) * element, block.offsets + 1,
                        block.extents + 1};
}

static void copy_block(struct block to, struct block from, size_t element, int rank,
                       const size_t *volume) {
  if (rank == 1)
    memmove(slice(to, element, 1, 0).base, slice(from, element, 1, 0).base, volume[0] * element);
  else
    for (size_t i = 0; i < volume[0]; i++)
      copy_block(slice(to, element, rank, i), slice(from, element, rank, i), element, rank - 1,
                 volume + 1);
}

int omp_target_memcpy_rect(void *to, const void *from, size_t element, int rank,
                           const size_t *volume, const size_t *to_offsets,
                           const size_t *from_offsets, const size_t *to_extents,
                           const size_t *from_extents, int to_device, int from_device) {
  if (!to && !from)
    return INT_MAX; // This asks how many dimensions are supported.
  struct block target = {to, to_offsets, to_extents};
  struct block source = {(char *)from, from_offsets, from_extents};
  if (!to || !from || to_device != HOST_DEVICE || from_device != HOST_DEVICE || rank < 1 ||
      !fits(target, element, rank, volume) || !fits(source, element, rank, volume))
    return EINVAL;
  copy_block(target, source, element, rank, volume);
  return 0;
}

// Host memory cannot be given another address on the host.
int omp_target_associate_ptr(const void *host, const void *memory, size_t size, size_t offset,
                             int device) {
  return EINVAL;
}

int omp_target_disassociate_ptr(const void *host, int device) {
  return EINVAL;
}
