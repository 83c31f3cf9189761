// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Ordered regions, and doacross loops.
#include "core/wait.h"

// ---- Ordered regions: the team's `turn` is the first iteration of the chunk that may go ----

// Looking too soon takes the line from the member that is about to pass the turn on, which then has
// to fetch it back. So each member learns how long to hold off, and then asks for the line to keep.
static void time_first_look(struct member *self, uint64_t mine) {
  enum { STEP = 4, LONGEST_DELAY = 16 * STEP };
  unsigned *delay = &self->loop.turn_delay;
  for (unsigned pauses = *delay / STEP; pauses; pauses--)
    cpu_relax();
  prefetch_for_write(&self->team->turn);
  if (load_relaxed(&self->team->turn) == mine)
    *delay -= *delay > 0;
  else
    *delay = MIN(*delay + STEP, LONGEST_DELAY);
}

void ordered_enter(struct member *self) {
  struct loop *loop = &self->loop;
  if (loop->held.low == loop->held.high)
    return;
  uint64_t mine = loop->turn_base + loop->held.low;
  if (mine != loop->last_turn && !self->rivals)
    time_first_look(self, mine);
  loop->last_turn = mine;
  // In a cancelled region, only a static schedule can have given the turn to a member that left.
  WAIT_UNTIL(self, load_acquire(&self->team->turn) == mine, NO_TASKS, .key = mine,
             .cancellable = loop->method < LOOP_COUNTER);
}

static void pass_turn(struct member *self) {
  struct loop *loop = &self->loop;
  uint64_t next = loop->last_turn = loop->turn_base + loop->held.high;
  loop->held = (struct chunk){0};
  store_release(&self->team->turn, next);
  full_fence();
  wake_waiting_for(self, next);
}

void ordered_pass(struct member *self) {
  struct loop *loop = &self->loop;
  if (loop->held.low == loop->held.high)
    return;
  ordered_enter(self);
  pass_turn(self);
}

// An iteration has one ordered region at most, so after the last the next chunk need not wait for
// whatever else this one has to do.
void ordered_leave(struct member *self) {
  if (--self->loop.ordered_left == 0 && self->loop.ordered)
    pass_turn(self);
}

// ---- Doacross ----
//
// Iterations are numbered across the whole nest. A lane is a set of them that one thread runs in
// order, and has a word that says how far it has got: there is a lane for each thread under a
// static schedule, and otherwise for each chunk that there might be.

struct doacross {
  atomic_u64 depth;
  atomic_u64 words[]; // The nest's trip counts, and then the lanes.
};

enum { WORDS_PER_LINE = CACHE_LINE / sizeof(atomic_u64), MOST_PADDED_LANES = MAX_TEAM_SIZE };

static uint64_t lane_count(const struct member *self) {
  const struct loop *loop = &self->loop;
  return loop->method == LOOP_GUIDED    ? loop->iterations.count
         : loop->method == LOOP_COUNTER ? loop->chunks
                                        : self->size;
}

static uint64_t lane_word(const struct member *self, unsigned depth, uint64_t lane) {
  return depth + WORDS_PER_LINE +
         lane * (lane_count(self) <= MOST_PADDED_LANES ? WORDS_PER_LINE : 1);
}

size_t doacross_size(const struct member *self, unsigned depth) {
  uint64_t lanes = MIN(lane_count(self), SIZE_MAX / CACHE_LINE);
  return sizeof(struct doacross) + lane_word(self, depth, lanes) * sizeof(atomic_u64);
}

void doacross_begin(struct member *self, void *memory, unsigned depth, const uint64_t *counts) {
  struct doacross *doacross = self->loop.doacross = memory;
  self->loop.known_lane = NULL;
  store_relaxed(&doacross->depth, depth); // All members store the same.
  for (unsigned i = 0; i < depth; i++)
    store_relaxed(&doacross->words[i], counts[i]);
}

unsigned doacross_depth(const struct member *self) {
  return load_relaxed(&self->loop.doacross->depth);
}

// Finds an iteration's lane, and the value that the lane has once the iteration is done.
static atomic_u64 *locate(struct member *self, const uint64_t *iteration, uint64_t *done) {
  const struct loop *loop = &self->loop;
  unsigned depth = doacross_depth(self);
  uint64_t lane = iteration[0], number = iteration[0];
  for (unsigned i = 1; i < depth; i++)
    number = number * load_relaxed(&loop->doacross->words[i]) + iteration[i];
  *done = number + 1;
  if (loop->method == LOOP_BLOCK)
    lane = part_holding(loop->iterations.count, self->size, lane);
  else if (loop->method == LOOP_CYCLIC)
    lane = lane / loop->chunk_size % self->size;
  else if (loop->method == LOOP_COUNTER)
    lane /= loop->chunk_size;
  return &loop->doacross->words[lane_word(self, depth, lane)];
}

void doacross_post(struct member *self, const uint64_t *iteration) {
  uint64_t done;
  atomic_u64 *lane = locate(self, iteration, &done);
  store_release(lane, done);
  full_fence();
  wake_waiting_for(self, (uintptr_t)lane);
}

void doacross_wait(struct member *self, const uint64_t *iteration) {
  if (iteration[0] >= self->loop.iterations.count)
    return;
  struct loop *loop = &self->loop;
  uint64_t done, progress;
  atomic_u64 *lane = locate(self, iteration, &done);
  if (lane == loop->known_lane && done <= loop->known_progress)
    return; // Looking again would take the line from the thread that is writing it.
  WAIT_UNTIL(self, (progress = load_acquire(lane)) >= done, NO_TASKS, .key = (uintptr_t)lane,
             .cancellable = loop->method < LOOP_COUNTER);
  if (progress > done) {
    loop->known_lane = lane;
    loop->known_progress = progress;
  }
}
