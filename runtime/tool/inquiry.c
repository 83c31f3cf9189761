// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The entry points that a tool looks up. Those that describe the calling thread take no lock and
// allocate nothing, so a signal handler may call them.
#include "tool/records.h"

// ---- Callbacks ----

static ompt_set_result_t how_often(ompt_callbacks_t event) {
  switch (event) {
  // Stock GCC makes no call of the runtime for some of these constructs.
  case ompt_callback_work:
  case ompt_callback_masked:
  case ompt_callback_reduction: return ompt_set_sometimes_paired;
  case ompt_callback_dispatch:
  case ompt_callback_flush: return ompt_set_sometimes;
  // target_data_op tells of each mapping instead.
  case ompt_callback_target_map:
  case ompt_callback_target_map_emi: return ompt_set_never;
  default: return event > 0 && (int)event < EVENT_COUNT ? ompt_set_always : ompt_set_error;
  }
}

static ompt_set_result_t set_callback(ompt_callbacks_t event, ompt_callback_t callback) {
  ompt_set_result_t result = how_often(event);
  if (result > ompt_set_never) {
    atomic_store(&tool_callbacks[event], callback);
    watch_update(WATCH_ANY);
  }
  return result;
}

static int get_callback(ompt_callbacks_t event, ompt_callback_t *callback) {
  if (how_often(event) == ompt_set_error)
    return false;
  *callback = load_acquire(&tool_callbacks[event]);
  return *callback != NULL;
}

// ---- States ----

#define STATE(name)                                                                                \
  { ompt_state_##name, "ompt_state_" #name }

static const struct {
  int state;
  const char *name;
} states[] = {
    STATE(undefined),
    STATE(work_serial),
    STATE(work_parallel),
    STATE(work_reduction),
    STATE(wait_barrier_implicit_parallel),
    STATE(wait_barrier_implicit_workshare),
    STATE(wait_barrier_explicit),
    STATE(wait_barrier_implementation),
    STATE(wait_barrier_teams),
    STATE(wait_taskwait),
    STATE(wait_taskgroup),
    STATE(wait_lock),
    STATE(wait_critical),
    STATE(wait_atomic),
    STATE(wait_ordered),
    STATE(idle),
};

static int enumerate_states(int current_state, int *next_state, const char **next_name) {
  for (size_t i = 1; i < COUNT_OF(states); i++)
    if (states[i - 1].state == current_state) {
      *next_state = states[i].state;
      *next_name = states[i].name;
      return true;
    }
  return false;
}

static int enumerate_mutex_impls(int current_impl, int *next_impl, const char **next_name) {
  if (current_impl != ompt_mutex_impl_none)
    return false;
  *next_impl = MUTEX_IMPLEMENTATION;
  *next_name = "spin_then_futex";
  return true;
}

// A worker stays in its last region's closing barrier until it has another.
static bool region_is_over(const struct implicit_task *implicit) {
  return implicit->serial && load_acquire(&implicit->region->last_ended) >= implicit->serial;
}

static ompt_state_t waiting_state(ompt_sync_region_t kind) {
  switch (kind) {
  case ompt_sync_region_barrier_explicit: return ompt_state_wait_barrier_explicit;
  case ompt_sync_region_barrier_implicit_workshare:
    return ompt_state_wait_barrier_implicit_workshare;
  case ompt_sync_region_barrier_implicit_parallel: return ompt_state_wait_barrier_implicit_parallel;
  case ompt_sync_region_barrier_teams: return ompt_state_wait_barrier_teams;
  case ompt_sync_region_taskwait: return ompt_state_wait_taskwait;
  case ompt_sync_region_taskgroup: return ompt_state_wait_taskgroup;
  default: return ompt_state_wait_barrier_implementation;
  }
}

static int get_state(ompt_wait_id_t *wait_id) {
  const struct tool_thread *thread = this_tool_thread();
  if (wait_id)
    *wait_id = thread ? thread->wait_id : ompt_wait_id_none;
  if (!thread)
    return ompt_state_undefined;
  if (!thread->task || region_is_over(thread->task->implicit))
    return ompt_state_idle;
  if (thread->waiting.kind)
    return waiting_state(thread->waiting.kind);
  if (thread->state)
    return thread->state;
  return thread->task->implicit->in_parallel ? ompt_state_work_parallel : ompt_state_work_serial;
}

// ---- Threads, regions and tasks ----

enum { NO_SUCH_ANCESTOR = 0, INFORMATION_GIVEN = 2 };

#define GIVE(result, value) ((result) ? (void)(*(result) = (value)) : (void)0)

static ompt_data_t *get_thread_data(void) {
  struct tool_thread *thread = this_tool_thread();
  return thread ? &thread->data : NULL;
}

static struct tool_task *running_task(void) {
  struct tool_thread *thread = this_tool_thread();
  return thread ? thread->task : NULL;
}

static int get_parallel_info(int level, ompt_data_t **parallel_data, int *team_size) {
  const struct tool_task *task = running_task();
  if (!task || !task->implicit->region || region_is_over(task->implicit))
    return NO_SUCH_ANCESTOR;
  for (; task && level > 0; level--)
    task = task->implicit->task.outer;
  if (!task || level < 0)
    return NO_SUCH_ANCESTOR;
  GIVE(parallel_data, &task->implicit->region->data);
  GIVE(team_size, task->implicit->region->size);
  return INFORMATION_GIVEN;
}

static int get_task_info(int level, int *flags, ompt_data_t **task_data, ompt_frame_t **frame,
                         ompt_data_t **parallel_data, int *thread_number) {
  struct tool_task *task = running_task();
  bool over = task && region_is_over(task->implicit);
  for (; task && !over && level > 0; level--)
    task = task->outer;
  if (!task || !task->implicit->region || level != 0)
    return NO_SUCH_ANCESTOR;
  GIVE(flags, task->flags);
  GIVE(task_data, &task->data);
  GIVE(frame, &task->frame);
  GIVE(parallel_data, over ? &task->implicit->last_parallel_data : &task->implicit->region->data);
  GIVE(thread_number, task->implicit->task.flags & ompt_task_initial ? 0 : task->implicit->index);
  return INFORMATION_GIVEN;
}

// The result says whether there is a further block.
static int get_task_memory(void **address, size_t *size, int block) {
  const struct tool_task *task = block == 0 ? running_task() : NULL;
  *address = task ? task->memory : NULL;
  *size = task ? task->size : 0;
  return false;
}

static const void *get_outlined_function(void) {
  const struct tool_thread *thread = this_tool_thread();
  return thread ? thread->outlined : NULL;
}

uint64_t tool_unique_id(void) {
  enum { BATCH = 1 << 20 };
  static atomic_u64 batches = 1;
  static _Thread_local atomic_u64 next; // Atomic against the thread's own signal handlers.
  uint64_t id = atomic_fetch_add(&next, 1);
  guard_tls_access();
  if (id < BATCH || id % BATCH == 0) {
    id = atomic_fetch_add(&batches, 1) * BATCH;
    store_relaxed(&next, id + 1);
  }
  return id;
}

// ---- Processors, places and devices ----

static int get_num_procs(void) {
  return cpus_count(&settings.allowed);
}

static int get_proc_id(void) {
  return sched_getcpu();
}

static int get_num_places(void) {
  return settings.places.count;
}

static int get_place_proc_ids(int place, int room, int *ids) {
  int count = 0;
  if (place >= 0 && place < get_num_places())
    FOR_EACH_CPU (cpu, &settings.places.sets[place])
      if (count++ < room)
        ids[count - 1] = cpu;
  return count;
}

static int get_place_num(void) {
  const struct member *self = self_or_null();
  return self && self->thread ? self->thread->bound_place : -1;
}

static int get_partition_place_nums(int room, int *places) {
  const struct member *self = self_or_null();
  int count = self ? self->placement.count : 0;
  for (int i = 0; i < MIN(count, room); i++)
    places[i] = self->placement.first + i;
  return count;
}

static int get_num_devices(void) {
  return tool_count_devices();
}

static int get_target_info(uint64_t *device, ompt_id_t *target_id, ompt_id_t *host_op_id) {
  const struct tool_thread *thread = this_tool_thread();
  ompt_id_t target = thread && thread->task && !region_is_over(thread->task->implicit)
                         ? thread->task->implicit->target_id
                         : ompt_id_none;
  if (target == ompt_id_none)
    return false;
  GIVE(device, tool_count_devices());
  GIVE(target_id, target);
  GIVE(host_op_id, ompt_id_none);
  return true;
}

// ---- Looking them up ----

// The conditional checks the function against the specification's type.
#define ENTRY(name, function)                                                                      \
  { "ompt_" #name, (ompt_interface_fn_t)(true ? function : (ompt_##name##_t)NULL) }
#define PLAIN(name) ENTRY(name, name)

static const struct {
  const char *name;
  ompt_interface_fn_t function;
} entry_points[] = {
    PLAIN(set_callback),
    PLAIN(get_callback),
    PLAIN(enumerate_states),
    PLAIN(enumerate_mutex_impls),
    PLAIN(get_state),
    PLAIN(get_thread_data),
    PLAIN(get_parallel_info),
    PLAIN(get_task_info),
    PLAIN(get_task_memory),
    PLAIN(get_num_procs),
    PLAIN(get_proc_id),
    PLAIN(get_num_places),
    PLAIN(get_place_proc_ids),
    PLAIN(get_place_num),
    PLAIN(get_partition_place_nums),
    PLAIN(get_num_devices),
    PLAIN(get_target_info),
    ENTRY(get_unique_id, tool_unique_id),
    ENTRY(finalize_tool, tool_finalize),
    {"omp_lite_get_outlined_function", (ompt_interface_fn_t)get_outlined_function},
};

ompt_interface_fn_t tool_look_up(const char *name) {
  if (strncmp(name, "ompt_get_task_", strlen("ompt_get_task_")) == 0)
    watch_update(WATCH_ANY | WATCH_TASKS); // Every task needs a record to be asked about.
  for (size_t i = 0; i < COUNT_OF(entry_points); i++)
    if (strcmp(name, entry_points[i].name) == 0)
      return entry_points[i].function;
  return NULL;
}
