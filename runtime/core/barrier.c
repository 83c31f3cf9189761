// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The team barrier: a tree of counters, called gates, with up to eight entrants each.
// testsuite/model/barrier.pml models it.
//
// The last to come to a gate climbs to the next, and opens this one on its way back, by copying its
// count to another line: members that polled the count would keep taking it from those still
// coming. At a root with two entrants there are none, so the second opens it just by coming. Every
// use of a gate adds exactly GATE_PERIOD, however many entrants it has, so a gate is never reset
// and a member learns from its own addition what to wait for.
//
// A member comes only when the tasks that descend from its own are complete, so the barrier needs
// no count of the team's tasks.
#include "core/wait.h"

enum { GATE_PERIOD = RADIX };

// Passes the gate whose entrants each stand for `stride` members, and those above it.
static bool pass(struct member *self, unsigned stride) {
  unsigned first = self->index & -(stride * RADIX);
  unsigned entrants = MIN((self->size - first - 1) / stride + 1, RADIX);
  if (entrants == 1)
    return pass(self, stride * RADIX);
  // An inner gate is kept by the first member of its second entrant, who keeps no other.
  bool root = self->size <= stride * RADIX;
  struct member *keeper = self->team->members[first + stride];
  atomic_u64 *gate = root ? &self->team->gate : &keeper->gate.count;
  atomic_u64 *opened = !root          ? &keeper->gate.opened
                       : entrants > 2 ? &self->team->gate_opened
                                      : gate;

  unsigned weight = self->index - first < stride ? GATE_PERIOD - (entrants - 1) : 1;
  uint64_t before = atomic_fetch_add(gate, weight), full = (before | (GATE_PERIOD - 1)) + 1, now;
  ASSERT(before + weight <= full);
  if (before + weight != full) {
    WAIT_UNTIL(self, (now = load_acquire(opened)) >= full, ANY_TASKS, .key = (uintptr_t)gate,
               .cancellable = true);
    return now >= full || load_acquire(opened) >= full;
  }
  if (!root && !pass(self, stride * RADIX))
    return false;
  if (opened != gate)
    atomic_store(opened, full);
  wake_waiting_for(self, (uintptr_t)gate);
  return true;
}

bool team_barrier(struct member *self) {
  ASSERT(self->index < self->size);
  if (unlikely(self->queue.has_deferred))
    task_wait_for_descendants(self);
  if (self->size == 1)
    return true;
  uint64_t ticket = ++self->clock;
  if (unlikely(load_relaxed(&self->team->state)) || !pass(self, 1))
    return false;
  self->epoch = ticket;
  return true;
}
