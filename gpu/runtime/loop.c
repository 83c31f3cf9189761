// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The schedules of worksharing loops, which deal out the numbers from 0 to a loop's trip count.
//
// A dynamic or guided loop is a series of rounds, each of chunks of one size. The chunks of all a
// region's loops are numbered in one sequence, from which the threads draw tickets. A thread that
// draws one beyond its loop keeps it for the loop that has that chunk. So threads may be any number
// of loops apart, and none ever waits.
#include "state.h"

static NOINLINE void count_iterations(struct iterations *iterations, bool up, bool is_signed) {
  uint64_t low = up ? iterations->first : iterations->end;
  uint64_t high = up ? iterations->end : iterations->first;
  bool is_empty = is_signed ? (int64_t)low >= (int64_t)high : low >= high;
  iterations->count =
      is_empty ? 0 : divide_up(high - low, up ? iterations->step : -iterations->step);
}

// A step past the last iteration might overflow.
static inline uint64_t iteration_value(const struct iterations *iterations, uint64_t index) {
  return index == iterations->count ? iterations->end
                                    : iterations->first + index * iterations->step;
}

// The compiler's SCHEDULE_AUTO is a nonmonotonic SCHEDULE_RUNTIME. All schedules here are
// monotonic.
static NOINLINE void begin_loop(struct member *self, const struct iterations *iterations,
                                unsigned schedule, uint64_t chunk, bool is_ordered) {
  schedule &= ~SCHEDULE_MONOTONIC;
  if (schedule == SCHEDULE_RUNTIME || schedule == SCHEDULE_AUTO) {
    schedule = icvs()->schedule & ~SCHEDULE_MONOTONIC;
    chunk = schedule == SCHEDULE_AUTO ? 1 : icvs()->chunk;
  }
  if (schedule != SCHEDULE_STATIC)
    chunk = self->size == 1 ? 0 : MAX(chunk, 1);
  if (schedule == SCHEDULE_AUTO || self->size == 1 || self->doacross)
    schedule = SCHEDULE_STATIC;
  struct loop *loop = &self->loop;
  COPY(&loop->iterations, iterations);
  loop->schedule = schedule;
  loop->chunk_size = chunk;
  loop->is_ordered = is_ordered && self->size > 1;
  loop->low = loop->high = loop->round_start = loop->round_size = loop->round_chunks = 0;
  if (schedule == SCHEDULE_STATIC && chunk) {
    loop->round_start = self->index;
    loop->round_chunks = divide_up(iterations->count, chunk);
  }
}

static inline bool take_chunk(struct loop *loop, uint64_t low, uint64_t size) {
  loop->low = low;
  loop->high = low + MIN(size, loop->iterations.count - low);
  return loop->high > low;
}

// ---- Static ----

// `round_start` counts the calls.
static inline bool next_block(struct member *self) {
  struct loop *loop = &self->loop;
  if (loop->round_start++)
    return false;
  uint64_t share = loop->iterations.count / self->size, rest = loop->iterations.count % self->size;
  return take_chunk(loop, self->index * share + MIN(self->index, rest),
                    share + (self->index < rest));
}

// `round_start` is the number of the thread's next chunk, of `round_chunks`.
static inline bool next_cyclic(struct member *self) {
  struct loop *loop = &self->loop;
  uint64_t number = loop->round_start;
  if (number >= loop->round_chunks)
    return false;
  loop->round_start += MIN(self->size, loop->round_chunks - number);
  return take_chunk(loop, number * loop->chunk_size, loop->chunk_size);
}

static unsigned static_owner(const struct member *self, uint64_t index) {
  const struct loop *loop = &self->loop;
  if (loop->chunk_size)
    return index / loop->chunk_size % self->size;
  uint64_t share = loop->iterations.count / self->size, rest = loop->iterations.count % self->size;
  return index < rest * (share + 1) ? index / (share + 1) : (index - rest) / share;
}

// ---- Dynamic and guided ----

// A guided round has a chunk for each thread, and takes half of what is left.
static inline bool next_round(struct member *self) {
  struct loop *loop = &self->loop;
  uint64_t left = loop->iterations.count - loop->round_start;
  bool was_last = loop->round_size == loop->chunk_size;
  uint64_t passed = was_last ? left : loop->round_chunks * loop->round_size;
  self->tickets_passed += loop->round_chunks;
  loop->round_start += passed;
  left -= passed;
  uint64_t share = loop->schedule == SCHEDULE_GUIDED ? left / (2 * self->size) : 0;
  loop->round_size = MAX(share, loop->chunk_size);
  loop->round_chunks = share > loop->chunk_size ? self->size : divide_up(left, loop->chunk_size);
  return left;
}

static inline bool next_by_ticket(struct member *self) {
  struct loop *loop = &self->loop;
  if (!loop->holds_ticket)
    self->ticket = ATOM(relaxed, cta, "add.u", &omp_lite_shared_team.counters.tickets, 1);
  loop->holds_ticket = true;
  while (self->ticket - self->tickets_passed >= loop->round_chunks)
    if (!next_round(self))
      return false;
  loop->holds_ticket = false;
  uint64_t place = self->ticket - self->tickets_passed;
  return take_chunk(loop, loop->round_start + place * loop->round_size, loop->round_size);
}

// ---- Any schedule ----

static NOINLINE bool next_chunk(void *istart, void *iend) {
  struct member *self = this_member();
  struct loop *loop = &self->loop;
  if (unlikely(loop->is_ordered || self->doacross))
    finish_chunk(self);
  bool has_chunk = loop->schedule != SCHEDULE_STATIC ? next_by_ticket(self)
                   : loop->chunk_size                ? next_cyclic(self)
                                                     : next_block(self);
  if (has_chunk) {
    *(any_word *)istart = iteration_value(&loop->iterations, loop->low);
    *(any_word *)iend = iteration_value(&loop->iterations, loop->high);
  } else if (loop->is_ordered) {
    self->turns_passed += loop->iterations.count;
  }
  return has_chunk;
}

// Without `istart` the compiler works out a static schedule itself.
static NOINLINE bool start_loop(bool up, uint64_t start, uint64_t end, uint64_t step,
                                bool is_signed, unsigned schedule, uint64_t chunk, bool is_ordered,
                                void *istart, void *iend) {
  if (!istart)
    return true;
  struct iterations iterations = {start, step, end, 0};
  count_iterations(&iterations, up, is_signed);
  begin_loop(this_member(), &iterations, schedule, is_signed && (int64_t)chunk < 0 ? 0 : chunk,
             is_ordered);
  return next_chunk(istart, iend);
}
