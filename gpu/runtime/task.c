// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Tasks and taskgroups. A task runs as it is created, unless job.c finds that it must wait. So its
// earlier siblings have finished, which satisfies any dependence on them.
#include "state.h"

static inline struct task child_of(const struct task *parent, unsigned flags) {
  return (struct task){.reductions = parent->reductions,
                       .groups = parent->groups,
                       .is_final = parent->is_final || flags & TASK_FINAL,
                       .is_explicit = true};
}

static inline void copy_arguments(void *to, const struct task_request *request) {
  if (request->copy)
    request->copy(to, request->data);
  else
    __builtin_memcpy(to, request->data, request->size);
}

static NOINLINE void run_task(struct member *self, struct task *task, void (*fn)(void *),
                              void *data) {
  struct task *outer = self->task;
  struct icvs *current = icvs(), outer_icvs;
  COPY(&outer_icvs, current);
  self->task = task;
  fn(data);
  self->task = outer;
  COPY(current, &outer_icvs);
  if (unlikely(task->jobs))
    adopt_jobs(outer, task->jobs);
}

// The task may fork, and its region read the data, so the linker treats this frame as a caller's.
static NOINLINE void run_copy(const struct task_request *request, const uint64_t *bounds) {
  uint64_t room[16];
  size_t size = request->size + request->alignment;
  void *memory = size <= sizeof room ? room : allocate(size);
  void *arguments = (void *)align_up((uintptr_t)memory, request->alignment);
  copy_arguments(arguments, request);
  if (bounds)
    copy_words(arguments, bounds, 2);
  struct member *self = this_member();
  struct task task = child_of(self->task, request->flags);
  run_task(self, &task, request->fn, arguments);
  if (memory != room)
    __builtin_free(memory);
}

void GOMP_task(void (*fn)(void *), void *data, void (*copy)(void *, void *), long size, long align,
               bool if_clause, unsigned flags, void **depend, int priority, void *detach) {
  (void)priority;
  struct member *self = this_member();
  struct task_request request = {fn, data, copy, size, MAX(align, 1), flags};
  bool may_wait = flags & TASK_DEPEND && self->task->jobs;
  if (unlikely(may_wait || flags & TASK_DETACH) &&
      make_job(&request, if_clause && !self->task->is_final, flags & TASK_DEPEND ? depend : NULL,
               flags & TASK_DETACH ? detach : NULL))
    return;
  if (copy) {
    run_copy(&request, NULL);
  } else {
    struct task task = child_of(self->task, flags);
    run_task(self, &task, fn, data);
  }
}

void GOMP_taskwait(void) {
  const struct task *task = this_member()->task;
  if (unlikely(task->family))
    wait_for_jobs(task->family, 0);
}

void GOMP_taskgroup_start(void) {
  this_member()->task->groups++;
}

NOINLINE void GOMP_taskgroup_end(void) {
  struct task *task = this_member()->task;
  if (unlikely(task->jobs))
    wait_for_jobs(0, task->groups);
  end_reductions(task);
  task->groups--;
}

int omp_in_final(void) {
  return this_member()->task->is_final;
}

int omp_in_explicit_task(void) {
  return this_member()->task->is_explicit;
}

// ---- Taskloops ----

// `amount` is a grain size, or a number of tasks. As they run in turn, one is best.
static inline void run_taskloop(const struct task_request *request,
                                const struct iterations *iterations, uint64_t amount) {
  uint64_t count = iterations->count, length = MAX(amount, 1), longer = 0;
  bool has_grain = request->flags & TASKLOOP_GRAINSIZE;
  if (!has_grain || !(request->flags & TASKLOOP_STRICT)) {
    uint64_t tasks = has_grain ? MAX(count / length, 1) : MIN(length, count);
    length = count / tasks;
    longer = count % tasks;
  }
  for (uint64_t low = 0, high, number = 0; low < count; low = high, number++) {
    high = low + MIN(length + (number < longer), count - low);
    uint64_t bounds[] = {iteration_value(iterations, low), iteration_value(iterations, high)};
    run_copy(request, bounds);
  }
}

static NOINLINE void taskloop(const struct task_request *request, struct iterations *iterations,
                              bool up, bool is_signed, uint64_t amount) {
  bool is_grouped = !(request->flags & TASKLOOP_NOGROUP);
  if (is_grouped)
    GOMP_taskgroup_start();
  if (request->flags & TASKLOOP_REDUCTION) // Their description follows the two bounds.
    begin_reductions(((uintptr_t **)request->data)[2], false);
  count_iterations(iterations, up, is_signed);
  if (iterations->count)
    run_taskloop(request, iterations, amount);
  if (is_grouped)
    GOMP_taskgroup_end();
}

#define TASKLOOP(name, T, up, is_signed)                                                           \
  void name(void (*fn)(void *), void *data, void (*copy)(void *, void *), long size, long align,   \
            unsigned flags, unsigned long num_tasks, int priority, T start, T end, T step) {       \
    (void)priority;                                                                                \
    taskloop(&(struct task_request){fn, data, copy, size, MAX(align, 1), flags},                   \
             &(struct iterations){start, step, end, 0}, up, is_signed, num_tasks);                 \
  }

TASKLOOP(GOMP_taskloop, long, step > 0, true)
TASKLOOP(GOMP_taskloop_ull, ull, (flags & TASKLOOP_UP), false)
