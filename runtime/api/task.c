// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Tasks, taskloops, taskgroups and task reductions.
#include "api/forward.h"
#include "core/family.h"
#include "core/inline_task.h"
#include "core/pool.h"
#include "core/taskloop.h"

// GOMP_task ends by jumping here, so this has the same call site.
static NOINLINE __attribute__((noipa)) void create(void (*fn)(void *), void *data,
                                                   void (*copy)(void *, void *), long size,
                                                   long align, bool if_clause, unsigned flags,
                                                   void **depend, int priority, void *detach) {
  task_create_as(this_member(),
                 &(struct task_request){fn, data, copy, size, align, if_clause, flags, priority,
                                        depend, detach, NULL},
                 ompt_task_explicit, CALL_SITE);
}

static NOINLINE void call(void (*fn)(void *), void *data, struct member *self) {
  task_call(self, fn, data, false);
}

void GOMP_task(void (*fn)(void *), void *data, void (*copy)(void *, void *), long size, long align,
               bool if_clause, unsigned flags, void **depend, int priority, void *detach) {
  struct omp_lite_seat *seat = this_seat();
  bool plain = !copy &&
               !(flags & (TASK_DEPEND | TASK_DETACH | TASK_PRIORITY | OMP_LITE_TASK_IN_POOL)) &&
               (likely(!(flags & TASK_FINAL)) || OMP_LITE_LOAD(seat->limit) == OMP_LITE_IN_FINAL);
  if (likely(plain && omp_lite_may_call(seat, if_clause, __builtin_dwarf_cfa())))
    call(fn, data, (struct member *)seat);
  else
    create(fn, data, copy, size, align, if_clause, flags, depend, priority, detach);
}

void omp_lite_task(void (*fn)(void *), void *data, size_t size) {
  enum { ALIGNMENT = 16 };
  const struct runtime *other = other_runtime((const void *)fn);
  if (unlikely(other)) {
    forward_all_tasks();
    other->GOMP_task(fn, data, NULL, size, ALIGNMENT, true, 0, NULL, 0, NULL);
    return;
  }
  task_create_as(this_member(),
                 &(struct task_request){fn, data, NULL, size, ALIGNMENT, .deferrable = true},
                 ompt_task_explicit, CALL_SITE);
}

static void taskloop(struct member *self, const struct task_request *request,
                     struct iterations iterations, uint64_t amount, const struct call_site *site) {
  bool grouped = !(request->flags & TASKLOOP_NOGROUP) ||
                 (request->flags & OMP_LITE_TASKLOOP_AWAITED && !watched(WATCH_ANY));
  if (watched(WATCH_ANY))
    tool_taskloop_begin(iterations.count, grouped, *site);
  if (grouped)
    taskloop_begin_group(self, request);
  struct taskloop loop = {.request = *request, .iterations = iterations};
  _Alignas(64) struct task_range whole;
  unsigned guests = request->flags & OMP_LITE_TASK_IN_POOL ? pool_room(self) : 0;
  if (!guests && !is_guest(self))
    loop.request.flags &= ~OMP_LITE_TASK_IN_POOL; // Then it may be split.
  taskloop_divide(&loop, amount, self->size + guests);
  if (!grouped || !taskloop_split(self, &loop, &whole))
    for (uint64_t i = 0; i < loop.tasks && !task_cancelled(self, self->task->group); i++)
      task_create_as(self, taskloop_task(&loop, i), ompt_task_explicit, *site);
  if (watched(WATCH_ANY))
    tool_taskloop_end(self, iterations.count, grouped, *site);
  else if (grouped)
    taskgroup_end(self);
  taskloop_free(self, &loop);
}

#define TASKLOOP_REQUEST                                                                           \
  (&(struct task_request){fn, data, copy, size, align, flags & TASKLOOP_IF, flags,                 \
                          .priority = priority})

void GOMP_taskloop(void (*fn)(void *), void *data, void (*copy)(void *, void *), long size,
                   long align, unsigned flags, unsigned long num_tasks, int priority, long start,
                   long end, long step) {
  taskloop(this_member(), TASKLOOP_REQUEST, signed_iterations(start, end, step), num_tasks,
           &CALL_SITE);
}

void GOMP_taskloop_ull(void (*fn)(void *), void *data, void (*copy)(void *, void *), long size,
                       long align, unsigned flags, unsigned long num_tasks, int priority,
                       unsigned long long start, unsigned long long end, unsigned long long step) {
  taskloop(this_member(), TASKLOOP_REQUEST,
           unsigned_iterations(flags & TASKLOOP_UP, start, end, step), num_tasks, &CALL_SITE);
}

void GOMP_taskwait(void) {
  struct member *self = this_member();
  forgo_recording(self);
  bool has_children = self->seat.depth <= 0 && unlikely(self->task->scope.job);
  if (watched(has_children ? WATCH_ANY : WATCH_TASKS))
    tool_taskwait(self, CALL_SITE);
  else if (has_children)
    task_wait_for_children(self);
}

int omp_lite_is_transparent(void) {
  if (unlikely(other_runtime(__builtin_return_address(0))))
    return false;
  const struct member *self = this_member();
  const struct household *household = self->seat.depth > 0 ? NULL : household_of(self->task);
  return household && household_is_transparent(household);
}

void GOMP_taskwait_depend(void **depend) {
  struct member *self = this_member();
  forgo_recording(self);
  if (watched(WATCH_ANY))
    tool_taskwait_depend(self, depend, CALL_SITE);
  else
    task_wait_for_dependences(self, depend);
}

void GOMP_taskwait_depend_nowait(void **depend) {
  task_create_as(
      this_member(),
      &(struct task_request){
          .fn = task_do_nothing, .deferrable = true, .flags = TASK_DEPEND, .depend = depend},
      ompt_task_explicit, CALL_SITE);
}

void GOMP_taskyield(void) {
  struct member *self = this_member();
  if (watched(WATCH_TASKS))
    tool_taskyield(self, CALL_SITE);
  else
    task_yield(self);
}

void GOMP_taskgroup_start(void) {
  taskgroup_begin(this_member());
  if (watched(WATCH_TASKS))
    tool_taskgroup_begin(CALL_SITE);
}

void GOMP_taskgroup_end(void) {
  struct member *self = this_member();
  if (watched(WATCH_ANY))
    tool_taskgroup_end(self, CALL_SITE);
  else
    taskgroup_end(self);
}

void GOMP_taskgroup_reduction_register(uintptr_t *reductions) {
  reductions_register(this_member(), reductions, false);
}

unsigned omp_lite_pool_reductions(uintptr_t *reductions) {
  const struct runtime *other = other_runtime(__builtin_return_address(0));
  return unlikely(other) ? 0 : reductions_register(this_member(), reductions, true);
}

void GOMP_taskgroup_reduction_unregister(uintptr_t *reductions) {
  reductions_free(reductions);
}

void GOMP_task_reduction_remap(size_t count, size_t originals, void **pointers) {
  if (unlikely(sanitizer.wants_order))
    tool_task_knows_its_thread();
  reductions_remap(this_member(), count, originals, pointers);
}

void omp_fulfill_event(uintptr_t event) {
  if (watched(WATCH_ANY))
    tool_fulfill(event);
  else
    task_fulfill(event);
}

int omp_in_final(void) {
  return this_member()->task->final;
}
