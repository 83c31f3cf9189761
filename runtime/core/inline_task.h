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

// Beyond this many nested plain calls a task is deferred anyway, which bounds the stack. The seat
// counts only from the last frame, so there may be nearly twice as many.
enum { MAX_INLINE_DEPTH = 64 };

static inline void stop_plain_calls(struct member *member) {
  OMP_LITE_STORE(member->seat.limit, 0);
}

// At the start of a region. A direct call would not test for cancellation.
static inline void reset_seat(struct member *self) {
  self->seat.depth = unlikely(settings.cancellation) ? -1 : 0;
  stop_plain_calls(self);
}

// Whether the member has enough jobs on offer to keep any idle thread busy.
static inline bool has_enough_queued(struct member *self) {
  int limit = self->task->depth ? load_relaxed(&self->queue_limit) : self->queue_max;
  return deque_size(&self->deque) >= limit;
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
