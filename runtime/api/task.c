// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Tasks, taskloops, taskgroups and task reductions.
#include "api/api.h"
#include "core/inline_task.h"
#include "core/wait.h"

static NOINLINE void create(void (*fn)(void *), void *data, void (*copy)(void *, void *), long size,
                            long align, bool if_clause, unsigned flags, void **depend, int priority,
                            void *detach) {
  task_create(this_member(), &(struct task_request){fn, data, copy, size, align, if_clause, flags,
                                                    priority, depend, detach, NULL});
}

static NOINLINE void call(void (*fn)(void *), void *data, struct member *self) {
  task_call(self, fn, data, false);
}

void GOMP_task(void (*fn)(void *), void *data, void (*copy)(void *, void *), long size, long align,
               bool if_clause, unsigned flags, void **depend, int priority, void *detach) {
  struct omp_lite_seat *seat = this_seat();
  bool plain = !copy && !(flags & (TASK_FINAL | TASK_DEPEND | TASK_DETACH | TASK_PRIORITY));
  if (likely(plain && omp_lite_may_call(seat, seat->depth, if_clause)))
    call(fn, data, (struct member *)seat);
  else
    create(fn, data, copy, size, align, if_clause, flags, depend, priority, detach);
}

#define TASKLOOP_REQUEST                                                                           \
  (&(struct task_request){fn, data, copy, size, align, flags & TASKLOOP_IF, flags,                 \
                          .priority = priority})

void GOMP_taskloop(void (*fn)(void *), void *data, void (*copy)(void *, void *), long size,
                   long align, unsigned flags, unsigned long num_tasks, int priority, long start,
                   long end, long step) {
  taskloop_run(this_member(), TASKLOOP_REQUEST, signed_iterations(start, end, step), num_tasks);
}

void GOMP_taskloop_ull(void (*fn)(void *), void *data, void (*copy)(void *, void *), long size,
                       long align, unsigned flags, unsigned long num_tasks, int priority,
                       unsigned long long start, unsigned long long end, unsigned long long step) {
  taskloop_run(this_member(), TASKLOOP_REQUEST,
               unsigned_iterations(flags & TASKLOOP_UP, start, end, step), num_tasks);
}

void GOMP_taskwait(void) {
  struct member *self = self_or_null();
  if (self && self->seat.depth <= 0 && unlikely(self->task->scope.job))
    task_wait_for_children(self);
}

void GOMP_taskwait_depend(void **depend) {
  task_wait_for_dependences(this_member(), depend);
}

void GOMP_taskwait_depend_nowait(void **depend) {
  task_create(this_member(), &(struct task_request){.fn = task_do_nothing,
                                                    .deferrable = true,
                                                    .flags = TASK_DEPEND,
                                                    .depend = depend});
}

void GOMP_taskyield(void) {
  run_a_descendant(this_member());
}

void GOMP_taskgroup_start(void) {
  taskgroup_begin(this_member());
}

void GOMP_taskgroup_end(void) {
  taskgroup_end(this_member());
}

void GOMP_taskgroup_reduction_register(uintptr_t *reductions) {
  struct member *self = this_member();
  reductions_allocate(reductions, self->size);
  self->task->group->reductions = reductions;
}

void GOMP_taskgroup_reduction_unregister(uintptr_t *reductions) {
  reductions_free(reductions);
}

void GOMP_task_reduction_remap(size_t count, size_t originals, void **pointers) {
  reductions_remap(this_member(), count, originals, pointers);
}

void omp_fulfill_event(uintptr_t event) {
  task_fulfill(event);
}

int omp_in_final(void) {
  return this_member()->task->final;
}
