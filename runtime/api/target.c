// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The target constructs. The host is the only device, so mapping data does nothing, and a target
// region is a task that runs its function in a fresh contention group.
#include "api/device.h"

// From GCC's gomp-constants.h.
enum { MAP_FIRSTPRIVATE = 12, MAP_KIND_MASK = 0xff, MAP_ALIGNMENT_SHIFT = 8 };
enum { TARGET_NOWAIT = 1, TARGET_EXIT_DATA = 2 };
enum {
  ARG_DEVICE_MASK = 0x7f,
  ARG_VALUE_FOLLOWS = 0x80,
  ARG_ID_MASK = 0xff00,
  ARG_THREAD_LIMIT = 0x200,
  ARG_VALUE_SHIFT = 16,
};

// ---- Target regions ----

// The task's data is one of these, then `addresses`, then the firstprivate variables.
struct target {
  void (*fn)(void *);
  unsigned thread_limit;
  bool nowait;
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
  if (watched(WATCH_ANY)) {
    tool_run_target(outer, &controls, target->fn, target->addresses, target->nowait);
    return;
  }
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

static void create_target_task(struct task_request *request, bool nowait, void **depend,
                               struct site site) {
  request->deferrable = nowait;
  request->flags = depend ? TASK_DEPEND : 0;
  request->depend = depend;
  task_create_as(this_member(), request, ompt_task_target, site);
}

void GOMP_target_ext(int device, void (*fn)(void *), size_t count, void **addresses, size_t *sizes,
                     unsigned short *kinds, unsigned flags, void **depend, void **args) {
  device_check_construct(device);
  struct target target = {
      fn, find_thread_limit(args), flags & TARGET_NOWAIT, count, addresses, sizes, kinds};
  struct task_request request = {run_target, &target, copy_target, .alignment = sizeof(void *)};
  request.size = lay_out(&target, NULL, &request.alignment);
  create_target_task(&request, target.nowait, depend, CALL_SITE);
}

// ---- Data constructs. All that is left of them is their dependences. ----

void target_keep_dependences(void **depend, bool nowait) {
  if (depend)
    create_target_task(&(struct task_request){.fn = task_do_nothing}, nowait, depend,
                       (struct site){0});
}

ALWAYS_INLINE void data_construct(ompt_target_t kind, int device, unsigned flags, void **depend) {
  device_check_construct(device);
  target_keep_dependences(depend, flags & TARGET_NOWAIT);
  if (watched(WATCH_ANY))
    tool_target_data(flags & TARGET_NOWAIT ? kind - ompt_target + ompt_target_nowait : kind,
                     CALL_SITE);
}

#pragma GCC diagnostic ignored "-Wunused-parameter"

void GOMP_target_update_ext(int device, size_t count, void **addresses, size_t *sizes,
                            unsigned short *kinds, unsigned flags, void **depend) {
  data_construct(ompt_target_update, device, flags, depend);
}

void GOMP_target_enter_exit_data(int device, size_t count, void **addresses, size_t *sizes,
                                 unsigned short *kinds, unsigned flags, void **depend) {
  data_construct(flags & TARGET_EXIT_DATA ? ompt_target_exit_data : ompt_target_enter_data, device,
                 flags, depend);
}

void GOMP_target_data_ext(int device, size_t count, void **addresses, size_t *sizes,
                          unsigned short *kinds) {
  data_construct(ompt_target_enter_data, device, 0, NULL);
}

void GOMP_target_end_data(void) {
  if (watched(WATCH_ANY))
    tool_target_data(ompt_target_exit_data, CALL_SITE);
}

// ---- The OpenMP 4.0 forms, which have no firstprivate data ----

void GOMP_target(int device, void (*fn)(void *), const void *table, size_t count, void **addresses,
                 size_t *sizes, unsigned char *kinds) {
  device_check_construct(device);
  run_target(&(struct target){.fn = fn, .addresses = addresses});
}

void GOMP_target_data(int device, const void *table, size_t count, void **addresses, size_t *sizes,
                      unsigned char *kinds) {
  device_check_construct(device);
}

void GOMP_target_update(int device, const void *table, size_t count, void **addresses,
                        size_t *sizes, unsigned char *kinds)
    __attribute__((alias("GOMP_target_data")));
