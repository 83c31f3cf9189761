// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// A member's queue of jobs, and its state as a thief of others'.
#ifndef OMP_LITE_CORE_SCHEDULER_H
#define OMP_LITE_CORE_SCHEDULER_H

#include "base/deque.h"

struct job;
struct member;
struct wait;

struct queue {
  bool has_deferred;  // There may be jobs under the implicit task.
  bool has_blocked;   // Outside any region, a job has had to wait for an event.
  bool catching_up;   // It is running a job because its deque is nearly full.
  int max;            // How many jobs the deque may hold before new tasks become plain calls.
  unsigned allowance; // How many of its own jobs it may take back without lowering `limit`.
  int64_t seen_top;   // The deque's `top` when last seen, to count thefts.
  struct deque deque;
  OWN_LINE atomic_int limit; // `max` for explicit tasks: lower while they are tiny.
};

// A member's teammates, nearest first.
struct neighbours {
  struct buffer order;     // Of uint16_t.
  struct buffer positions; // Scratch space for sorting them.
  unsigned count, next;
  unsigned moves; // The team's `moves`, when they were put in order.
  uint64_t good_until;
};

struct thief {
  struct neighbours neighbours;
  struct member *victim;   // The last that it robbed, until that has no more to give.
  unsigned delay;          // Between thefts, in nanoseconds.
  unsigned taking_ns;      // The median time to take a job from a deque.
  int64_t profit;          // Time spent in recently stolen jobs, less the cost of stealing them.
  OWN_LINE atomic_int cpu; // One more than the CPU that it last published, or 0.
};

static inline void set_queue_limit(struct queue *queue, int limit) {
  if (load_relaxed(&queue->limit) != limit)
    store_relaxed(&queue->limit, limit);
}

// What a theft costs in all. Taking the job is about a quarter of its cache-line transfers.
static inline unsigned theft_ns(const struct thief *thief) {
  enum { LEAST_THEFT_NS = 400 };
  return MAX(LEAST_THEFT_NS, 4 * thief->taking_ns);
}

// ---- scheduler.c ----

// Makes a ready job available. `self` is NULL if it need not descend from the caller's task.
void schedule(struct member *self, struct job *job);
// Runs one job that the wait allows, if it can find one. Only a member that is about to sleep
// searches everywhere.
bool run_a_job(struct member *self, struct wait *wait);
// Runs one descendant of the current task, if one is ready.
bool run_a_descendant(struct member *self);
// The same, but not one that a free agent may run.
bool run_a_leftover(struct member *self);
// Puts a ready job in its team's shared queue, before or after its equals.
void share_job(struct job *job, bool goes_first);
// Moves the member's pool jobs there.
void share_pool_deque(struct member *self);
// Moves all of the member's jobs there.
void share_own_jobs(struct member *self);
// Takes a pool job that the wait allows, if it can find one. The team has a pool.
struct job *take_pool_job(struct member *self, struct wait *wait);

// ---- neighbours.c ----

// Says where the member is running, for the sake of thieves.
void neighbours_publish(struct member *self);
// Brings `self->thief.neighbours` up to date and goes back to the nearest.
void neighbours_restart(struct member *self);
// A CPU's core, cache and node. 0 stands for an unknown one.
uint64_t cpu_position(const char *root, int cpu);
// Lists the `size` - 1 indices other than `self`.
void order_by_distance(uint16_t *order, const uint64_t *positions, unsigned size, unsigned self);

#endif
