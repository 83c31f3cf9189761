// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Ordered regions, and doacross loops.
#include "state.h"

// ---- The team's turn counts the iterations of all its ordered loops ----

static NOINLINE void wait_for_turn(const struct member *self) {
  uint64_t turn = self->turns_passed + self->loop.low;
  WAIT_UNTIL(BLOCK, LOAD(acquire, cta, &omp_lite_shared_team.counters.turn) == turn);
}

static inline void pass_turn(struct member *self) {
  STORE(release, cta, &omp_lite_shared_team.counters.turn, self->turns_passed + self->loop.high);
  self->loop.low = self->loop.high;
}

void GOMP_ordered_start(void) {
  struct member *self = this_member();
  if (self->size > 1)
    wait_for_turn(self);
}

// An iteration has at most one ordered region, but a longer chunk may have more.
void GOMP_ordered_end(void) {
  struct member *self = this_member();
  if (self->size > 1 && self->loop.high - self->loop.low == 1)
    pass_turn(self);
}

// ---- A doacross loop has a static schedule, so that a sink knows which thread to watch ----

struct doacross {
  uint64_t depth;
  // For each thread, the place in the nest's serial order before which it has finished. Then the
  // trip count of each loop.
  uint64_t words[];
};

// Every member writes the same description.
static NOINLINE bool start_doacross(unsigned depth, const void *counts, unsigned schedule,
                                    uint64_t chunk, void *istart, void *iend) {
  struct member *self = this_member();
  const any_word *count = counts;
  if (self->size > 1) {
    self->doacross = share_block(self, (1 + self->size + depth) * sizeof(uint64_t), 1);
    self->doacross->depth = depth;
    for (unsigned i = 0; i < depth; i++)
      self->doacross->words[self->size + i] = count[i];
  }
  begin_loop(self, &(struct iterations){0, 1, *count, *count}, schedule, chunk, false);
  return !istart || next_chunk(istart, iend);
}

// Without `inner`, that of the first iteration within `outermost`.
static NOINLINE uint64_t serial_place(const struct member *self, uint64_t outermost,
                                      const any_word *inner) {
  const uint64_t *counts = self->doacross->words + self->size;
  uint64_t place = outermost;
  for (unsigned i = 1; i < self->doacross->depth; i++)
    place = place * counts[i] + (inner ? inner[i - 1] : 0);
  return place;
}

static NOINLINE void post_iteration(const any_word *iteration) {
  struct member *self = this_member();
  if (self->doacross)
    STORE(release, cta, &self->doacross->words[self->index],
          serial_place(self, *iteration, iteration + 1) + 1);
}

static NOINLINE void wait_for_iteration(uint64_t outermost, const any_word *inner) {
  struct member *self = this_member();
  if (!self->doacross)
    return;
  unsigned owner = static_owner(self, outermost);
  uint64_t place = serial_place(self, outermost, inner);
  if (owner != self->index)
    WAIT_UNTIL(BLOCK, LOAD(acquire, cta, &self->doacross->words[owner]) > place);
}

void GOMP_doacross_post(long *iteration) {
  post_iteration((any_word *)iteration);
}

void GOMP_doacross_ull_post(ull *iteration) {
  post_iteration((any_word *)iteration);
}

// These are variadic, but the host's va_list means nothing to the offload compiler. Its calls pass
// the address of the further arguments instead.
NAMED void GOMP_doacross_wait(long first, const any_word *rest) {
  wait_for_iteration(first, rest);
}

NAMED void GOMP_doacross_ull_wait(ull first, const any_word *rest) {
  wait_for_iteration(first, rest);
}

// ---- Either kind. An iteration need not have had its `ordered` directive. ----

static NOINLINE void finish_chunk(struct member *self) {
  if (self->loop.low == self->loop.high)
    return;
  if (self->doacross) {
    STORE(release, cta, &self->doacross->words[self->index],
          serial_place(self, self->loop.high, NULL));
  } else {
    wait_for_turn(self);
    pass_turn(self);
  }
}
