// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Ordered regions, and doacross loops.
#include "core/wait.h"

// ---- Ordered regions: the team's `turn` is the first iteration of the chunk that may go ----

// Looking too soon takes the line from the member that is about to pass the turn on, which then has
// to fetch it back. So each member learns how long to hold off for four looks in five to succeed.
static void delay_first_poll(struct member *self, uint64_t mine) {
  enum { STEP = 4, LONGEST_DELAY = 1000 };
  unsigned *delay = &self->loop.turn_delay;
  delay_cycles(*delay);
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
  if (mine != loop->last_turn && !self->cpu_sharers)
    delay_first_poll(self, mine);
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
// static schedule, and otherwise for each chunk that there might be. A second word is the lane's
// alarm: the complement of the least progress that any sleeper is waiting for, or 0 if none is.

struct doacross {
  atomic_u64 depth;
  atomic_u64 words[]; // The nest's trip counts, and then the lanes.
};

enum { WORDS_PER_LINE = CACHE_LINE / sizeof(atomic_u64), MOST_PADDED_LANES = MAX_TEAM_SIZE };
enum { ALARM = 1, WORDS_PER_LANE };

static uint64_t lane_count(const struct member *self) {
  const struct loop *loop = &self->loop;
  return loop->method == LOOP_GUIDED    ? loop->iterations.count
         : loop->method == LOOP_COUNTER ? loop->chunks
                                        : self->size;
}

static uint64_t lane_word(const struct member *self, unsigned depth, uint64_t lane) {
  return depth + WORDS_PER_LINE +
         lane * (lane_count(self) <= MOST_PADDED_LANES ? WORDS_PER_LINE : WORDS_PER_LANE);
}

size_t doacross_size(const struct member *self, unsigned depth) {
  uint64_t lanes = MIN(lane_count(self), SIZE_MAX / CACHE_LINE);
  return sizeof(struct doacross) + lane_word(self, depth, lanes) * sizeof(atomic_u64);
}

void doacross_begin(struct member *self, void *memory, unsigned depth, const uint64_t *counts) {
  struct doacross *doacross = self->loop.doacross = memory;
  self->loop.own_lane = self->loop.awaited_lane = (struct known_lane){.outermost = UINT64_MAX};
  store_relaxed(&doacross->depth, depth); // All members store the same.
  for (unsigned i = 0; i < depth; i++)
    store_relaxed(&doacross->words[i], counts[i]);
}

unsigned doacross_depth(const struct member *self) {
  return load_relaxed(&self->loop.doacross->depth);
}

// The value that an iteration's lane has once it is done.
static inline uint64_t progress_after(const struct member *self, const uint64_t *iteration) {
  uint64_t number = iteration[0];
  for (unsigned i = 1; i < doacross_depth(self); i++)
    number = number * load_relaxed(&self->loop.doacross->words[i]) + iteration[i];
  return number + 1;
}

static NOINLINE void find_lane(const struct member *self, struct known_lane *known,
                               uint64_t outermost) {
  const struct loop *loop = &self->loop;
  uint64_t lane = outermost;
  if (loop->method == LOOP_BLOCK)
    lane = part_holding(loop->iterations.count, self->size, lane);
  else if (loop->method == LOOP_CYCLIC)
    lane = lane / loop->chunk_size % self->size;
  else if (loop->method == LOOP_COUNTER)
    lane /= loop->chunk_size;
  atomic_u64 *word = &loop->doacross->words[lane_word(self, doacross_depth(self), lane)];
  *known = (struct known_lane){outermost, word == known->word ? known->progress : 0, word};
}

// A fence here would stall for as long as a waiter has the line, so a sleeper fences for both.
void doacross_post(struct member *self, const uint64_t *iteration) {
  struct known_lane *lane = &self->loop.own_lane;
  if (lane->outermost != iteration[0])
    find_lane(self, lane, iteration[0]);
  uint64_t progress = progress_after(self, iteration);
  store_release(lane->word, progress);
  if (likely(can_fence_all_threads) && !self->cpu_sharers)
    atomic_signal_fence(memory_order_seq_cst);
  else
    full_fence();
  if (unlikely(~progress <= atomic_load(&lane->word[ALARM]))) {
    atomic_store(&lane->word[ALARM], 0); // Those who need more will set it again.
    wake_waiting_for(self, (uintptr_t)lane->word);
  }
}

void doacross_wait(struct member *self, const uint64_t *iteration) {
  enum { HEAD_START_PAUSES = 16 };
  struct loop *loop = &self->loop;
  struct known_lane *lane = &loop->awaited_lane;
  if (iteration[0] >= loop->iterations.count || iteration[0] == loop->own_lane.outermost)
    return;
  if (lane->outermost != iteration[0])
    find_lane(self, lane, iteration[0]);
  // Each look takes the line from the thread that is writing it. So a member uses what it has seen,
  // and in a pipeline it lets the stage before get well ahead.
  uint64_t needed = progress_after(self, iteration);
  if (needed <= lane->progress || needed <= (lane->progress = load_acquire(lane->word)))
    return;
  for (int pauses = doacross_depth(self) > 1 ? HEAD_START_PAUSES : 0; pauses; pauses--)
    cpu_relax();
  WAIT_UNTIL(self, (lane->progress = load_acquire(lane->word)) >= needed, NO_TASKS,
             .key = (uintptr_t)lane->word, .cancellable = loop->method < LOOP_COUNTER,
             .alarm = &lane->word[ALARM], .urgency = ~needed,
             .unfenced_waker = can_fence_all_threads && !self->cpu_sharers);
}
