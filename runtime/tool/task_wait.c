// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// taskwait, taskyield, taskgroup and taskloop.
#include "core/wait.h"
#include "tool/records.h"

// A tool that follows sync regions sees a wait in each. One that only times waits is spared those
// that never idle.
static bool waits_eagerly(void) {
  return CALLBACK(sync_region);
}

void tool_taskwait(struct member *self, struct call_site site) {
  struct tool_thread *thread = enter_runtime(&site);
  sync_begin(thread, ompt_sync_region_taskwait, site.code, waits_eagerly());
  if (self->seat.depth <= 0 && self->task->scope.job)
    task_wait_for_children(self);
  siblings_close(thread->task, true);
  sync_end(thread);
  leave_runtime(thread);
}

// The specification reports this as a task that never runs. Before 5.1 it was an empty one, which
// is all that an older Archer can take.
void tool_taskwait_depend(struct member *self, void **depend, struct call_site site) {
  if (sanitizer.has_archer) {
    struct task_request empty = {.fn = task_do_nothing, .flags = TASK_DEPEND, .depend = depend};
    tool_task_create(self, &empty, ompt_task_explicit, site);
    return;
  }
  struct tool_thread *thread = enter_runtime(&site);
  struct explicit_task *task = explicit_task_create(
      thread->task, ompt_task_taskwait | ompt_task_undeferred | ompt_task_mergeable,
      &(struct task_request){0}, site.code);
  explicit_task_report(thread, task, depend);
  wait_begin(thread, ompt_sync_region_taskwait, site.code, false);
  task_wait_for_dependences(self, depend);
  wait_end(thread);
  siblings_start(task);
  store_release(&task->complete, true);
  siblings_leave(task);
  EMIT(task_schedule, &task->task.data, ompt_taskwait_complete, NULL);
  explicit_task_let_go(task);
  leave_runtime(thread);
}

void tool_taskyield(struct member *self, struct call_site site) {
  struct tool_thread *thread = enter_runtime(&site);
  thread->task->yielding = true;
  task_yield(self);
  thread->task->yielding = false;
  leave_runtime(thread);
}

void tool_taskgroup_begin(struct call_site site) {
  struct tool_thread *thread = enter_runtime(&site);
  if (sanitizer.wants_order) {
    struct tool_group *group = allocate(sizeof *group, 1, "a taskgroup");
    group->outer = thread->task->group;
    thread->task->group = group;
  }
  EMIT(sync_region, ompt_sync_region_taskgroup, ompt_scope_begin, BINDING(thread), site.code);
  leave_runtime(thread);
}

void tool_taskgroup_end(struct member *self, struct call_site site) {
  struct tool_thread *thread = enter_runtime(&site);
  wait_begin(thread, ompt_sync_region_taskgroup, site.code, waits_eagerly());
  taskgroup_end(self);
  if (sanitizer.wants_order) {
    struct tool_group *group = thread->task->group;
    __tsan_acquire(&group->completed);
    thread->task->group = group->outer;
    free(group);
  }
  sync_end(thread);
  leave_runtime(thread);
}

static void report_taskloop(ompt_scope_endpoint_t endpoint, uint64_t count, struct call_site site) {
  struct tool_thread *thread = enter_runtime(&site);
  EMIT(work, ompt_work_taskloop, endpoint, BINDING(thread), count, site.code);
  leave_runtime(thread);
}

void tool_taskloop_begin(uint64_t count, bool grouped, struct call_site site) {
  if (grouped)
    tool_taskgroup_begin(site);
  report_taskloop(ompt_scope_begin, count, site);
}

void tool_taskloop_end(struct member *self, uint64_t count, bool grouped, struct call_site site) {
  report_taskloop(ompt_scope_end, count, site);
  if (grouped)
    tool_taskgroup_end(self, site);
}
