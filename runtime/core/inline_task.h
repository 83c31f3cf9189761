// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Running a task as a plain call, which is what happens to most tasks, and deciding when to.
#ifndef OMP_LITE_CORE_INLINE_TASK_H
#define OMP_LITE_CORE_INLINE_TASK_H

#include "core/team.h"

// Beyond this many nested plain calls a task is deferred anyway, which bounds the stack.
enum { MAX_INLINE_DEPTH = 64 };

// Whether the member has enough jobs on offer to keep any idle thread busy.
static inline bool has_enough_queued(struct member *self) {
  int limit = self->task->depth ? load_relaxed(&self->queue_limit) : self->queue_max;
  return deque_size(&self->deque) >= limit;
}

static inline bool prefers_plain_call(struct member *self) {
  return has_enough_queued(self) && self->task->depth < MAX_INLINE_DEPTH;
}

ALWAYS_INLINE void task_call(struct member *self, void (*fn)(void *), void *data, bool final) {
  struct task *outer = self->task, task;
  task.controls = outer->controls;
  task.outer = outer;
  task.group = outer->group;
  task.scope.job = NULL;
  task.depth = outer->depth + 1;
  task.final = outer->final | final;
  self->task = &task;
  fn(data);
  self->task = task.outer;
  if (unlikely(task.scope.job))
    task_retire(self, &task);
}

#endif
