// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Barriers and reductions, and the waiting in any sync region.
//
// A thread is said to wait only while it idles: running a task ends the wait, and finding no more
// begins another.
#include "tool/records.h"

// ---- Waiting ----

static void set_idle(struct tool_thread *thread, bool idle) {
  struct waiting *waiting = &thread->waiting;
  if (waiting->idle == idle)
    return;
  waiting->idle = idle;
  EMIT(sync_region_wait, waiting->kind, idle ? ompt_scope_begin : ompt_scope_end,
       waiting->parallel_data, &thread->task->data, waiting->code);
}

void wait_begin(struct tool_thread *thread, ompt_sync_region_t kind, const void *code,
                bool eagerly) {
  thread->waiting = (struct waiting){kind, code, &thread->task->implicit->region->data, false};
  set_idle(thread, eagerly);
}

void wait_end(struct tool_thread *thread) {
  set_idle(thread, false);
  thread->waiting.kind = 0;
}

void tool_idle(void) {
  struct tool_thread *thread = this_tool_thread();
  if (thread->waiting.kind)
    set_idle(thread, true);
}

struct job *tool_run_job(struct member *self, struct job *job) {
  struct tool_thread *thread = this_tool_thread();
  set_idle(thread, false);
  struct waiting waiting = thread->waiting;
  thread->waiting.kind = 0;
  struct job *successor = job_run(self, job);
  thread->waiting = waiting;
  return successor;
}

void sync_begin(struct tool_thread *thread, ompt_sync_region_t kind, const void *code,
                bool eagerly) {
  EMIT(sync_region, kind, ompt_scope_begin, BINDING(thread), code);
  wait_begin(thread, kind, code, eagerly);
}

void sync_end(struct tool_thread *thread) {
  struct waiting waiting = thread->waiting;
  wait_end(thread);
  EMIT(sync_region, waiting.kind, ompt_scope_end, waiting.parallel_data, &thread->task->data,
       waiting.code);
}

// ---- Barriers ----

void barrier_begin(struct tool_thread *thread, ompt_sync_region_t kind, const void *code) {
  sync_begin(thread, kind, code, true);
  ORDER_RELEASE(thread->task->barrier);
}

void barrier_end(struct tool_thread *thread) {
  struct tool_task *task = thread->task;
  if (sanitizer.wants_order) {
    sync_point *both = task->implicit->points->barriers;
    __tsan_acquire(task->barrier);
    task->barrier = task->barrier == both ? both + 1 : both;
  }
  siblings_close(task, false);
  sync_end(thread);
}

bool tool_barrier(struct member *self, ompt_sync_region_t kind, struct call_site site) {
  struct tool_thread *thread = enter_runtime(&site);
  struct implicit_task *implicit = thread->task->implicit;
  if (!kind)
    kind = implicit->next_barrier ? implicit->next_barrier : ompt_sync_region_barrier_explicit;
  implicit->next_barrier = 0;
  if (kind != ompt_sync_region_barrier_implementation)
    work_end(thread);
  barrier_begin(thread, kind, site.code);
  bool passed = team_barrier(self);
  barrier_end(thread);
  leave_runtime(thread);
  return passed;
}

// ---- Reductions ----

static void report_reduction(struct tool_thread *thread, ompt_scope_endpoint_t endpoint,
                             const void *code) {
  thread->state = endpoint == ompt_scope_begin ? ompt_state_work_reduction : 0;
  EMIT(reduction, ompt_sync_region_reduction, endpoint, BINDING(thread), code);
}

// Records pass up the tree, and word that they have been read passes down. A barrier or the join
// comes next, so one point for the whole team adds no order that could hide a race.
void *tool_reduce(struct member *self, void *mine, size_t size, unsigned flags, bool first,
                  struct call_site site) {
  if (self->size == 1)
    return NULL;
  struct tool_thread *thread = enter_runtime(&site);
  struct team_points *points = thread->task->implicit->points;
  if (first) {
    work_end(thread);
    report_reduction(thread, ompt_scope_begin, site.code);
  }
  ORDER_RELEASE(&points->reduction);
  wait_begin(thread, ompt_sync_region_reduction, site.code, false);
  void *record = team_reduce(self, mine, size, flags, first);
  wait_end(thread);
  if (record || flags & OMP_LITE_REDUCE_BORROWED)
    ORDER_ACQUIRE(&points->reduction);
  if (!record)
    report_reduction(thread, ompt_scope_end, site.code);
  leave_runtime(thread);
  return record;
}

void **tool_gather(struct member *self, const void *mine, size_t size, struct call_site site) {
  struct tool_thread *thread = enter_runtime(&site);
  work_end(thread);
  barrier_begin(thread, ompt_sync_region_barrier_implementation, site.code);
  void **all = team_gather(self, mine, size);
  barrier_end(thread);
  if (all)
    report_reduction(thread, ompt_scope_begin, site.code);
  leave_runtime(thread);
  return all;
}

// The core may or may not wait here, so a race detector is given a barrier that it can be sure of.
void tool_gather_end(struct member *self, unsigned flags, struct call_site site) {
  struct tool_thread *thread = enter_runtime(&site);
  report_reduction(thread, ompt_scope_end, site.code);
  if (sanitizer.present) {
    barrier_begin(thread, ompt_sync_region_barrier_implementation, site.code);
    team_barrier(self);
    barrier_end(thread);
  } else {
    wait_begin(thread, ompt_sync_region_reduction, site.code, false);
    team_gather_end(self, flags);
    wait_end(thread);
  }
  leave_runtime(thread);
}

// A team takes its turn last of all, so comes after the others only in what it does to the
// originals.
void tool_league_turn_begin(struct member *self, struct call_site site) {
  struct tool_thread *thread = enter_runtime(&site);
  wait_begin(thread, ompt_sync_region_reduction, site.code, false);
  league_turn_begin(self);
  wait_end(thread);
  ORDER_ACQUIRE(&thread->task->implicit->region->points->reduction);
  report_reduction(thread, ompt_scope_begin, site.code);
  leave_runtime(thread);
}

void tool_league_turn_end(struct member *self, struct call_site site) {
  struct tool_thread *thread = enter_runtime(&site);
  report_reduction(thread, ompt_scope_end, site.code);
  ORDER_RELEASE(&thread->task->implicit->region->points->reduction);
  league_turn_end(self);
  leave_runtime(thread);
}
