// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// What the rest of the runtime calls while it is watched by an OMPT tool or by ThreadSanitizer.
//
// This layer lies between api and core. An entry point adopts its thread, tests `watched` and hands
// over to a function here, which calls the ordinary core with a function of its own wrapped around
// the user's. It keeps its own records of threads, regions and tasks, so the core's hold nothing
// for it.
#ifndef OMP_LITE_TOOL_TOOL_H
#define OMP_LITE_TOOL_TOOL_H

#include "core/graph.h"
#include "core/hooks.h"
#include "omp-tools.h"
#include "base/sanitizer.h"

// The user's call of the runtime. CALL_SITE is for an entry point, or what is inlined into one.
struct call_site {
  const void *code;
  void *frame;
};

#define CALL_SITE ((struct call_site){__builtin_return_address(0), __builtin_dwarf_cfa()})

// Stays out of the entry points, even the flattened ones.
#define HOOK NOINLINE

// ---- start.c ----

// The first call looks for a tool. `count_devices` gives the host's device number, which OMPT
// reports and only the layers above know.
HOOK void tool_begin_initial_thread(struct member *self, int (*count_devices)(void));
// Stops the tool for good, if there is one.
void tool_finalize(void);
HOOK int tool_control(int command, int modifier, void *argument, struct call_site site);
HOOK void tool_error(ompt_severity_t severity, const char *text, size_t length,
                     struct call_site site);

// ---- region.c ----

struct region_request {
  region_fn *fn;
  void *data;
  size_t size;          // As for region_fork.
  const void *outlined; // The user's function, if `fn` is a wrapper.
  unsigned threads;
  enum proc_bind binding;
  uintptr_t *task_reductions;
};

// Returns the size of the team.
HOOK unsigned tool_parallel(struct member *outer, struct region_request request,
                            struct call_site site);
// The two halves of a region whose primary thread calls the function itself.
HOOK struct member *tool_parallel_start(struct member *outer, struct region_request request,
                                        struct call_site site);
HOOK void tool_parallel_end(struct member *self, struct call_site site);
HOOK void tool_teams(struct member *self, void (*fn)(void *), void *data, unsigned teams,
                     unsigned thread_limit, struct call_site site);
// Runs the body of a target region, from within its task.
HOOK void tool_run_target(struct member *outer, const struct icvs *icvs,
                          const struct team_launch *launch, void (*fn)(void *), void *data,
                          bool nowait);
// A device construct that has nothing to do on the host.
HOOK void tool_target_data(ompt_target_t kind, struct call_site site);

// ---- wait.c ----

// With `kind` 0 the barrier is explicit unless the construct before it said otherwise.
HOOK bool tool_barrier(struct member *self, ompt_sync_region_t kind, struct call_site site);
HOOK void *tool_reduce(struct member *self, void *mine, size_t size, unsigned flags, bool first,
                       struct call_site site);
HOOK void **tool_gather(struct member *self, const void *mine, size_t size, struct call_site site);
HOOK void tool_gather_end(struct member *self, unsigned flags, struct call_site site);
HOOK void tool_league_turn_begin(struct member *self, struct call_site site);
HOOK void tool_league_turn_end(struct member *self, struct call_site site);

// ---- work.c ----

// `schedule` is as for loop_begin. A site of all zeros stands for that of the parallel region.
HOOK void tool_begin_loop(struct member *self, unsigned schedule, uint64_t count,
                          struct call_site site);
HOOK void tool_begin_sections(unsigned count, struct call_site site);
HOOK void tool_end_loop(struct call_site site);
HOOK void tool_dispatch(uint64_t first, uint64_t count);
HOOK void tool_begin_single(bool executor, struct call_site site);
HOOK void *tool_copyprivate_begin(struct member *self, struct call_site site);
HOOK void tool_copyprivate_end(struct member *self, void *data, struct call_site site);
// omp_lite_event, which lite.h describes.
HOOK void tool_event(unsigned event, uint64_t count, struct call_site site);
// `construct` is GOMP_cancel's.
HOOK void tool_cancel(int construct, ompt_cancel_flag_t what, struct call_site site);

// ---- mutex.c ----

HOOK void tool_lock_init(ompt_mutex_t kind, void *lock, unsigned hint, struct call_site site);
HOOK void tool_lock_destroy(ompt_mutex_t kind, void *lock, struct call_site site);
// Waits for the lock unless `kind` is a test, and returns its depth, which is 0 if that failed.
// `owner` is NULL for a struct mutex, and otherwise as for nest_lock_acquire.
HOOK int tool_lock(ompt_mutex_t kind, void *lock, const void *owner, struct call_site site);
HOOK void tool_unlock(ompt_mutex_t kind, void *lock, struct call_site site);
HOOK void tool_ordered_enter(struct member *self, struct call_site site);
HOOK void tool_ordered_leave(struct member *self, struct call_site site);
HOOK void tool_doacross_post(struct member *self, const uint64_t *iteration, struct call_site site);
HOOK void tool_doacross_wait(struct member *self, const uint64_t *iteration, struct call_site site);

// ---- task.c ----

// `kind` is ompt_task_explicit or ompt_task_target.
HOOK void tool_task_create(struct member *self, const struct task_request *request,
                           ompt_task_flag_t kind, struct call_site site);
HOOK void tool_fulfill(uintptr_t event);
// The running task has asked which thread it is on, and so may use data kept for each thread.
HOOK void tool_task_knows_its_thread(void);

static inline void task_create_as(struct member *self, const struct task_request *request,
                                  ompt_task_flag_t kind, struct call_site site) {
  struct task_request in_pool;
  if (kind == ompt_task_target && unlikely(is_guest(self))) { // It is not bound to the team.
    in_pool = *request;
    in_pool.flags |= OMP_LITE_TASK_IN_POOL;
    request = &in_pool;
  }
  if (unlikely(self->recording))
    graph_record_task(self, request, site.code);
  if (watched(WATCH_TASKS))
    tool_task_create(self, request, kind, site);
  else
    task_create(self, request);
}

// ---- task_wait.c ----

HOOK void tool_taskwait(struct member *self, struct call_site site);
HOOK void tool_taskwait_depend(struct member *self, void **depend, struct call_site site);
HOOK void tool_taskyield(struct member *self, struct call_site site);
// The first only reports the group, which the caller opens. The second also ends it.
HOOK void tool_taskgroup_begin(struct call_site site);
HOOK void tool_taskgroup_end(struct member *self, struct call_site site);
// These do the same for a taskloop's group, if it has one.
HOOK void tool_taskloop_begin(uint64_t count, bool grouped, struct call_site site);
HOOK void tool_taskloop_end(struct member *self, uint64_t count, bool grouped,
                            struct call_site site);

#endif
