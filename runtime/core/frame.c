// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Frames for tasks that run as plain calls.
//
// Until it has a frame, such a task has no children and the same ICVs as the last task that has
// one, so `self->task` will do for reading. Only the innermost call is ever given a frame: those
// around it still have no children and unchanged ICVs.
#include "core/inline_task.h"

static inline void push(struct member *self, struct task *task, unsigned calls, bool final) {
  struct task *outer = self->task;
  task->icvs = outer->icvs;
  task->outer = outer;
  task->group = outer->group;
  task->scope.job = NULL;
  task->depth = outer->depth + calls;
  task->final = outer->final | final;
  task->is_producer = false;
  self->task = task;
  if (task->depth >= MAX_INLINE_DEPTH && !task->final)
    stop_plain_calls(self);
}

static inline void pop(struct member *self, struct task *task) {
  ASSERT(self->task == task && task != &self->implicit);
  ASSERT(task->group == task->outer->group);
  self->task = task->outer;
  if (task->scope.job || task->final != task->outer->final)
    stop_plain_calls(self);
  if (task->scope.job)
    task_retire(self, task);
}

NOINLINE void frame_make(struct member *self) {
  ASSERT(self->seat.depth > 0);
  push(self, &job_allocate(self)->frame, self->seat.depth, false);
  self->seat.depth = 0;
}

NOINLINE void frame_leave(struct member *self) {
  struct task *task = self->task;
  self->seat.depth = 0;
  pop(self, task);
  self->seat.depth = task->depth - self->task->depth - 1;
  job_free(self, CONTAINER_OF(task, struct job, frame));
}

NOINLINE void frame_call(struct member *self, void (*fn)(void *), void *data, bool final) {
  struct task task;
  int depth = self->seat.depth;
  push(self, &task, MAX(depth, 0) + 1, final);
  self->seat.depth = MIN(depth, 0);
  fn(data);
  pop(self, &task);
  self->seat.depth = depth;
}
