// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Worksharing loops. Whatever a loop's type and direction, the engine deals out the numbers from 0
// to its trip count. Every member knows the loop's parameters, so none has to wait for another to
// set it up: what they share is only counters, which run on from one loop to the next.
#ifndef OMP_LITE_CORE_LOOP_H
#define OMP_LITE_CORE_LOOP_H

#include "core/settings.h"
#include "lite.h"

struct member;

// A loop's bounds and step, as the bits of its iteration variable, and its trip count.
struct iterations {
  uint64_t first, step, end;
  uint64_t count;
};

static inline struct iterations iterations_of(bool empty, bool up, uint64_t first, uint64_t end,
                                              uint64_t step) {
  uint64_t distance = empty ? 0 : up ? end - first : first - end, stride = up ? step : -step;
  return (struct iterations){first, step, end,
                             stride <= 1 ? distance : divide_up(distance, stride)};
}

static inline struct iterations signed_iterations(long first, long end, long step) {
  return iterations_of(step > 0 ? first >= end : first <= end, step > 0, first, end, step);
}

static inline struct iterations unsigned_iterations(bool up, uint64_t first, uint64_t end,
                                                    uint64_t step) {
  return iterations_of(up ? first >= end : first <= end, up, first, end, step);
}

// The user's value for a logical index. A step past the last iteration might overflow.
static inline uint64_t iteration_value(const struct iterations *iterations, uint64_t index) {
  return index == iterations->count ? iterations->end
                                    : iterations->first + index * iterations->step;
}

// Logical indices from `low` up to but not including `high`. Empty means that there are no more.
struct chunk {
  uint64_t low, high;
};

enum loop_method { LOOP_DONE, LOOP_BLOCK, LOOP_CYCLIC, LOOP_COUNTER, LOOP_GUIDED, LOOP_STEALING };

// Consecutive chunks that a member has taken. The cursor's `limit` covers only whole ones.
struct batch {
  struct omp_lite_loop cursor;
  uint64_t end;
  const void *forwarded; // NULL in a member. api/lite.c makes others, for another runtime's loops.
};

// How many chunks make a batch, in the loop at some place in the program.
struct pace {
  const void *code;
  unsigned batch_size, uses;
};

// The earliest run that still had chunks when a member last looked, and its own progress since.
struct front {
  unsigned member;
  unsigned low; // UINT_MAX before the first look.
  uint64_t own_chunks, own_ns;
};

// The doacross lane of an iteration of the outermost loop, and how far it was seen to have got.
struct known_lane {
  uint64_t outermost, progress;
  atomic_u64 *word; // NULL if none is known.
};

// A member's view of its current loop. It is private, but for a recall of its batch.
struct loop {
  struct batch batch;
  struct iterations iterations;
  enum loop_method method;
  bool ordered;
  uint64_t chunk_size, chunks;
  uint64_t next; // The number of its next cyclic chunk.

  // For stealing.
  uint64_t unit;   // The size of the chunks that `chunks` counts: a multiple of `chunk_size`.
  bool last_apart; // The final chunk is in no run, and goes to the first member that finishes.
  bool has_stolen;
  unsigned batch_chunks;
  unsigned run_end; // Where its run ends unless it is robbed.
  bool may_batch;
  struct pace *pace;
  struct front front;
  uint64_t seen_in_search; // The sum of the `range` words that a search has read.
  uint64_t ticket;
  uint64_t batch_began; // Or 0 if it is not being timed.

  struct chunk held;     // Ordered: the chunk whose turn is still to be passed on.
  uint64_t ordered_left; // How many of its iterations may yet have an ordered region.
  uint64_t last_turn;    // The last value of the team's `turn` that it awaited or set.
  unsigned turn_delay;   // How long to leave the turn alone before looking, in cycles.
  struct doacross *doacross;
  struct known_lane own_lane, awaited_lane;

  // These keep counting from one loop to the next, and are equal in all members.
  uint64_t counter_base, counter_end, turn_base, turn_end;
  unsigned stealing_loops;
};

// ---- loop.c ----

// `schedule` is as for GOMP_loop_start. A chunk size of 0 means the default. The final chunk is the
// last that its thread gets, as stock GCC's code for lastprivate requires.
void loop_begin(struct member *self, struct iterations iterations, unsigned schedule,
                uint64_t chunk_size, bool ordered);
struct chunk loop_next(struct member *self);
// omp_lite_loop_begin and omp_lite_loop_next, with the batch in `self->loop`. `code`, the caller's
// address, tells loops apart.
bool loop_first_batch(struct member *self, uint64_t count, unsigned schedule, uint64_t chunk_size,
                      const void *code);
bool loop_next_batch(struct member *self);
void batch_set(struct member *self, uint64_t low, uint64_t end);
// Offers what is left of the batch, if the cursor stopped short of its end.
bool batch_resume(struct member *self);
void loop_cancel(struct member *self);
// Restarts the counters of an idle team, as is needed when its size changes.
struct team;
void loops_reset(struct team *team);

// ---- stealing.c ----

// What a member keeps from one such loop to the next, and what its thieves see.
struct runs {
  struct pace paces[16];
  OWN_LINE atomic_u64 range; // Its chunks.
  OWN_LINE struct subtree {  // What is known of the members that begin with this one.
    atomic_uint spent;       // The last loop in which they had no chunks left.
    atomic_u64 report;       // From the member that is searching beyond them.
  } subtrees[3];
  OWN_LINE atomic_uint loops_reached; // `loop.stealing_loops`, now and then.
};

// `code` is NULL for loop_begin's loops.
void stealing_begin(struct member *self, const void *code);
bool stealing_next(struct member *self);

// ---- ordered.c ----

void ordered_enter(struct member *self);
void ordered_leave(struct member *self);
// Gives up the chunk held, if there is one, once its turn has come.
void ordered_pass(struct member *self);

// How much shared memory the current loop needs to be a doacross loop with these trip counts.
size_t doacross_size(const struct member *self, unsigned depth);
void doacross_begin(struct member *self, void *memory, unsigned depth, const uint64_t *counts);
unsigned doacross_depth(const struct member *self);
void doacross_post(struct member *self, const uint64_t *iteration);
void doacross_wait(struct member *self, const uint64_t *iteration);

// ---- workshare.c ----

// Zeroed memory that is the same for all members, valid until their next call or the region's end.
void *workshare_memory(struct member *self, size_t size, size_t alignment);
void workshare_release(struct member *self);
void workshare_free_all(struct team *team);
// True for the first member to come with this ticket.
bool workshare_claim(struct member *self, uint64_t ticket);
// Returns NULL to the member that is to run a single construct, and its data to the others.
void *copyprivate_begin(struct member *self);
void copyprivate_end(struct member *self, void *data);

#endif
