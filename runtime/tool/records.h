// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The tool layer's records of threads, regions and tasks, and what its files share.
//
// A field of type sync_point is there only for its address: see sanitizer.h.
#ifndef OMP_LITE_TOOL_RECORDS_H
#define OMP_LITE_TOOL_RECORDS_H

#include "tool/fiber.h"
#include "tool/tool.h"

// ---- Callbacks ----

enum { EVENT_COUNT = ompt_callback_error + 1 };

extern _Atomic(ompt_callback_t) tool_callbacks[EVENT_COUNT];

// The events that share another's signature.
typedef ompt_callback_sync_region_t ompt_callback_sync_region_wait_t, ompt_callback_reduction_t;
typedef ompt_callback_mutex_acquire_t ompt_callback_lock_init_t;
typedef ompt_callback_mutex_t ompt_callback_mutex_acquired_t, ompt_callback_mutex_released_t,
    ompt_callback_lock_destroy_t;

#define CALLBACK(event)                                                                            \
  ((ompt_callback_##event##_t)load_acquire(&tool_callbacks[ompt_callback_##event]))

#define EMIT(event, ...)                                                                           \
  do {                                                                                             \
    ompt_callback_##event##_t callback_ = CALLBACK(event);                                         \
    if (callback_)                                                                                 \
      callback_(__VA_ARGS__);                                                                      \
  } while (0)

// All locks are of the one kind that ompt_enumerate_mutex_impls names.
enum { MUTEX_IMPLEMENTATION = 1 };

// ---- Records ----

// A task of any kind. Unless WATCH_TASKS is set an explicit one has none, and passes for the task
// that it interrupted.
struct tool_task {
  ompt_data_t data;
  ompt_frame_t frame;
  unsigned flags;
  const void *code;        // Where it was created.
  struct tool_task *outer; // What it interrupted, or for an implicit task what began its region.
  struct implicit_task *implicit; // The implicit task that it is, or runs under.
  void *memory;                   // An explicit task's own variables.
  size_t size;
  struct siblings *children;
  bool yielding;

  // For ThreadSanitizer.
  struct tool_group *group;
  sync_point *barrier; // The next one, by which it and all its descendants are complete.
  bool knows_thread;
};

struct tool_group {
  struct tool_group *outer;
  sync_point completed;
};

// A team's sync_points, fresh for each region so that they hold no history. Barriers take turns, as
// a thread may come to the next before another has left the last.
struct team_points {
  atomic_u64 sections_spread; // The latest construct whose first sections have all been taken.
  sync_point begun, barriers[2], reduction, copyprivate;
  sync_point threads[]; // Each puts in order the tasks that know that they are on that thread.
};

// An implicit or initial task.
struct implicit_task {
  struct tool_task task;
  struct tool_region *region;
  uint64_t serial; // The region's.
  unsigned index;
  bool in_parallel;
  ompt_id_t target_id;
  struct member *member;
  ompt_data_t last_parallel_data; // For a worker whose region may be over.
  struct team_points *points;     // NULL without ThreadSanitizer.
  uint64_t loop_key;              // The same throughout the team, and different for each loop.
  uint64_t loops_begun;
  ompt_sync_region_t next_barrier;
  struct {
    ompt_work_t kind; // 0 outside a loop, sections or single.
    uint64_t count;
    const void *code;
    bool awaits_loop; // Sections, which the runtime is about to take for a loop.
  } work;
};

// A thread keeps these for its next regions, so that an idle worker may still look at its last.
struct tool_region {
  // Read by all.
  OWN_LINE ompt_data_t data;
  region_fn *fn;
  void *argument;
  const void *code;
  struct tool_task *encountering;
  struct team_points *points;
  uint64_t serial;
  ompt_id_t target_id;
  unsigned size;
  bool in_parallel;
  _Alignas(16) char copy[MAILBOX_DATA];

  // Used only by the primary thread.
  OWN_LINE atomic_u64 last_ended; // The `serial` of its last use to end.
  unsigned flags;
  struct tool_region *next;
  struct implicit_task primary;
};

struct waiting {
  ompt_sync_region_t kind; // 0 while the thread runs a task.
  const void *code;
  ompt_data_t *parallel_data;
  bool idle;
};

struct spares {
  struct spare *fresh, *spent, *first_spent;
  unsigned spent_count;
};

struct tool_thread {
  struct implicit_task base;   // A worker's latest.
  struct tool_region *initial; // An initial thread's.
  ompt_data_t data;
  struct tool_task *task; // NULL on a worker that is in no region.
  struct waiting waiting;
  ompt_state_t state; // Or 0, when `waiting` and `task` tell.
  ompt_wait_id_t wait_id;
  const void *outlined; // Of the region or task being created.
  struct tool_region *spare_regions;
  struct spares spares;
  struct fibers *fibers;
  struct access_table *accesses;
  struct thread_entry *entry;
};

// ---- start.c ----

extern _Thread_local struct tool_thread *current_tool_thread;
__attribute__((visibility("default"))) extern atomic_bool omp_lite_watched;

static inline struct tool_thread *this_tool_thread(void) {
  struct tool_thread *thread = current_tool_thread;
  guard_tls_access();
  return thread;
}

// Calls the user's code as the body of `task`.
void call_user(struct tool_task *task, region_fn *fn, void *data, unsigned index, unsigned size);
// What a function that call_user calls returns to.
extern const void *user_returns_to;

// Begins a call of the runtime. If the user's function ended in a jump to us, its return address is
// in this library, and the start of its task is the nearest place that we know of.
static inline struct tool_thread *enter_runtime(struct call_site *site) {
  struct tool_thread *thread = this_tool_thread();
  sanitizer_hide();
  if (!site->code || site->code == user_returns_to)
    site->code = thread->task->code;
  thread->task->frame.enter_frame.ptr = site->frame;
  return thread;
}

static inline void leave_runtime(struct tool_thread *thread) {
  thread->task->frame.enter_frame.ptr = NULL;
  sanitizer_reveal();
}

#define RUNTIME_FRAME                                                                              \
  ((ompt_frame_t){.exit_frame_flags = ompt_frame_runtime | ompt_frame_cfa,                         \
                  .enter_frame_flags = ompt_frame_runtime | ompt_frame_cfa})

// The two arguments that most callbacks have.
#define BINDING(thread) &(thread)->task->implicit->region->data, &(thread)->task->data

// omp_get_num_devices, which is also the host's device number.
extern int (*_Atomic tool_count_devices)(void);

// ---- watch.c ----

// Brings tool_watch into line with the callbacks. `more` is to stay set from now on.
void watch_update(unsigned more);
// The tool, if there is one, has started.
void watch_begin(unsigned lasting);
void watch_add_thread(struct tool_thread *thread);
void watch_remove_thread(struct tool_thread *thread);
// The thread takes its place in a team, or goes back to an outer one.
void watch_enter_member(struct tool_thread *thread, struct member *self);
void watch_leave_member(struct tool_thread *thread, struct member *outer);

// ---- inquiry.c ----

ompt_interface_fn_t tool_look_up(const char *name);
uint64_t tool_unique_id(void);

// ---- region.c ----

// Begins a region of one thread that no construct encloses, and its initial task.
struct tool_region *initial_task_begin(struct tool_thread *thread, struct member *self,
                                       ompt_id_t target_id);
void initial_task_end(struct tool_thread *thread, struct tool_region *region);
void region_put_away(struct tool_thread *thread, struct tool_region *region);
// For struct tool_hooks.
struct job *tool_run_outermost_job(struct member *self, struct job *job);
// Ends a worker's latest implicit task, which lasts until it has other work.
void worker_task_end(struct tool_thread *thread);

// ---- wait.c ----

// Unless `eagerly`, the thread is not said to wait until it finds nothing to run.
void wait_begin(struct tool_thread *thread, ompt_sync_region_t kind, const void *code,
                bool eagerly);
void wait_end(struct tool_thread *thread);
// The same, within a sync region.
void sync_begin(struct tool_thread *thread, ompt_sync_region_t kind, const void *code,
                bool eagerly);
void sync_end(struct tool_thread *thread);

// For struct tool_hooks.
void tool_idle(void);
struct job *tool_run_job(struct member *self, struct job *job);

// A barrier's two sides, for whatever waits in between.
void barrier_begin(struct tool_thread *thread, ompt_sync_region_t kind, const void *code);
void barrier_end(struct tool_thread *thread);

// ---- work.c ----

// Ends the current loop, sections or single, if there is one.
void work_end(struct tool_thread *thread);

// ---- iterations.c ----

// The events of lite_accesses.h. The user's accesses are not hidden meanwhile.
void begin_accesses(uint64_t *words, const void *code);
void check_access(const uint64_t *words, const void *code);
// The thread has been given that section.
void spread_sections(struct implicit_task *implicit, uint64_t section);

// ---- spares.c ----

bool fits_spare(size_t size, size_t alignment);
void *spare_take(struct spares *own);
// `own` is NULL on a thread that is not OpenMP's.
void spare_give(struct spares *own, void *memory);
void spare_prefetch(const void *spare);
void spares_give_up(struct spares *own);

// ---- task.c ----

struct explicit_task {
  struct tool_task task;
  void (*fn)(void *);
  bool must_run, has_event, is_spare;
  atomic_uint holds;
  atomic_bool complete;
  struct mutex event_lock; // For the next two, and the order of their callbacks.
  bool body_done, fulfilled;
  sync_point created;

  struct siblings *siblings;
  struct use_of_address *uses;
  size_t use_count;
  uint64_t last_successor; // Its number among its siblings.
};

struct explicit_task *explicit_task_create(const struct tool_task *parent, unsigned flags,
                                           const struct task_request *request, const void *code);
// Reports it as the current task's child. `depend` may be NULL.
void explicit_task_report(struct tool_thread *thread, struct explicit_task *task, void **depend);
void explicit_task_let_go(struct explicit_task *task);

// ---- siblings.c ----

void siblings_join(struct tool_task *parent, struct explicit_task *child, void **depend);
// Tell ThreadSanitizer that a task comes after the siblings it depends on, and that it is complete.
void siblings_start(struct explicit_task *child);
void siblings_complete(struct explicit_task *child);
void siblings_leave(struct explicit_task *child);
// The parent has ended, or has `waited` for all its children.
void siblings_close(struct tool_task *parent, bool waited);

#endif
