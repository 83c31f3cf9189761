// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The team barrier: a tree of counters, called gates, with up to eight entrants each.
// testsuite/model/barrier.pml models it.
//
// The last to come to a gate climbs to the next, and opens this one on its way back. The last to
// come to the root opens it by coming, so a team of up to eight needs one addition per member.
// Every use of a gate adds exactly GATE_PERIOD, however many entrants it has, so a gate is never
// reset and a member learns from its own addition what to wait for.
//
// A member comes only when the tasks that descend from its own are complete, so the barrier needs
// no count of the team's tasks.
#include "core/wait.h"

enum { GATE_PERIOD = 2 * RADIX };

enum outcome { CAME_LAST, LET_THROUGH, GAVE_UP };

static inline enum outcome enter(struct member *self, atomic_u64 *gate, unsigned entrants,
                                 bool first_entrant, bool root) {
  unsigned full = root ? GATE_PERIOD : GATE_PERIOD - 1;
  unsigned weight = first_entrant ? full - (entrants - 1) : 1;
  uint64_t before = atomic_fetch_add(gate, weight), now;
  if (before % GATE_PERIOD + weight == full)
    return CAME_LAST;
  uint64_t open = (before | (GATE_PERIOD - 1)) + 1;
  WAIT_UNTIL(self, (now = load_acquire(gate)) >= open, ANY_TASKS, .key = (uintptr_t)gate,
             .cancellable = true);
  return now >= open || load_acquire(gate) >= open ? LET_THROUGH : GAVE_UP;
}

// Passes the gate whose entrants each stand for `stride` members, and those above it.
static bool pass(struct member *self, unsigned stride) {
  unsigned first = self->index & -(stride * RADIX);
  unsigned entrants = MIN((self->size - first - 1) / stride + 1, RADIX);
  bool root = self->size <= stride * RADIX;
  if (entrants == 1)
    return pass(self, stride * RADIX);
  // An inner gate is kept by the first member of its second entrant, who keeps no other.
  atomic_u64 *gate = root ? &self->team->gate : &self->team->members[first + stride]->gate;
  enum outcome outcome = enter(self, gate, entrants, self->index - first < stride, root);
  if (outcome != CAME_LAST)
    return outcome == LET_THROUGH;
  if (!root) {
    if (!pass(self, stride * RADIX))
      return false;
    atomic_fetch_add(gate, 1);
  }
  wake_waiting_for(self, (uintptr_t)gate);
  return true;
}

bool team_barrier(struct member *self) {
  if (unlikely(self->has_deferred))
    task_wait_for_descendants(self);
  if (self->size == 1)
    return true;
  uint64_t ticket = ++self->clock;
  if (unlikely(load_relaxed(&self->team->state)) || !pass(self, 1))
    return false;
  self->epoch = ticket;
  return true;
}
