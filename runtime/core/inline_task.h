// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Running a task as a plain call, which is what happens to most tasks, and deciding when to.
// lite.h has the part that generated code does for itself.
//
// The seat's `limit` caches the decision: it is above 0 while the member has enough jobs on offer.
// Whoever may have made that untrue, its owner or a thief, clears it, and the next task to be
// created decides afresh.
#ifndef OMP_LITE_CORE_INLINE_TASK_H
#define OMP_LITE_CORE_INLINE_TASK_H

#include "core/team.h"

// Beyond this many nested plain calls a task is deferred anyway. The seat counts only from the last
// frame, so there may be nearly twice as many.
enum { MAX_INLINE_DEPTH = 64 };

#define UNMEASURED_STACK UINTPTR_MAX // As a stack_floor.

static inline void stop_plain_calls(struct member *member) {
  OMP_LITE_STORE(member->seat.limit, 0);
}

// At the start of a region. A direct call would not test for cancellation.
static inline void reset_seat(struct member *self) {
  self->seat.depth = unlikely(settings.cancellation) ? -1 : 0;
  self->seat.stack_floor = UNMEASURED_STACK;
  self->locks_held = 0;
  stop_plain_calls(self);
}

// A task that is made under a lock may need that lock, so it is not run at once. For both of these,
// `self` is self_or_null().
static inline void note_lock_taken(struct member *self) {
  if (unlikely(!self)) { // Adopting the thread would call malloc, which this lock may guard.
    locks_held_unadopted++;
    return;
  }
  self->locks_held++;
  stop_plain_calls(self);
}

// Some programs release a lock that another thread took. Returns whether to call task_run_leftovers
// once the lock is free.
static inline bool note_lock_released(struct member *self) {
  unsigned *held = likely(self) ? &self->locks_held : &locks_held_unadopted;
  *held -= *held > 0;
  return self && unlikely(!self->queue.max && self->queue.has_deferred);
}

// Tiny jobs say nothing of their later siblings, so a task that has begun to defer its children
// goes on doing so.
static inline bool is_producing(const struct member *self) {
  return !self->task->depth || (self->task->is_producer && self->seat.depth <= 0);
}

// Whether the member has enough jobs on offer to keep any idle thread busy.
static inline bool has_enough_queued(struct member *self) {
  return deque_size(&self->queue.deque) >=
         (is_producing(self) ? self->queue.max : load_relaxed(&self->queue.limit));
}

// frame.c: runs a task that has a frame from the start.
void frame_call(struct member *self, void (*fn)(void *), void *data, bool final);
// Takes down the frame that frame_make gave a task.
void frame_leave(struct member *self);

ALWAYS_INLINE void task_call(struct member *self, void (*fn)(void *), void *data, bool final) {
  if (unlikely(final || self->seat.depth < 0)) {
    frame_call(self, fn, data, final);
    return;
  }
  self->seat.depth++;
  fn(data);
  if (unlikely(--self->seat.depth < 0))
    frame_leave(self);
}

#endif
