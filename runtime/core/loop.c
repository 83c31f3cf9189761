// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The loop schedules.
//
// Static schedules are arithmetic. Monotonic ones take chunks from the team's counter, where each
// loop has the stretch after the last one's.
//
// A nonmonotonic dynamic loop gives each member an equal run of chunks, in a word of its own, and a
// member that runs out steals half of another's. The word is tagged with the number of the loop,
// and one still tagged for the loop before stands for its owner's whole first run: so a late member
// can be robbed, and none waits for another. The compiler's code for lastprivate needs the final
// chunk to be the last that its thread runs, so that chunk is in no run, and goes to the first
// member that finds nothing to steal.
#include "core/wait.h"

// ---- Runs of chunks: tag << 48 | low << 24 | high ----

enum { RUN_BITS = 24, MOST_CHUNKS = (1 << RUN_BITS) - 1, LONGEST_LEAD = 4096 };

static uint64_t make_run(unsigned tag, uint64_t low, uint64_t high) {
  return (uint64_t)tag << 2 * RUN_BITS | low << RUN_BITS | high;
}

static unsigned run_low(uint64_t run) {
  return run >> RUN_BITS & MOST_CHUNKS;
}

static unsigned run_high(uint64_t run) {
  return run & MOST_CHUNKS;
}

// By how many loops the run is behind the member's current one.
static int run_age(const struct member *self, uint64_t run) {
  return (int16_t)(self->loop.stealing_loops - (run >> 2 * RUN_BITS));
}

static uint64_t first_run(const struct member *self, unsigned owner) {
  uint64_t chunks = self->loop.chunks - 1;
  return make_run(self->loop.stealing_loops, part_start(chunks, self->size, owner),
                  part_start(chunks, self->size, owner + 1));
}

// Keeps a member from getting so many nowait loops ahead of another that tags would be confused.
static NOINLINE void limit_lead(struct member *self) {
  unsigned reached = self->loop.stealing_loops;
  store_release(&self->loops_reached, reached);
  for (unsigned i = 0; i < self->size; i++)
    while ((int)(reached - load_acquire(&self->team->members[i]->loops_reached)) > LONGEST_LEAD &&
           !load_relaxed(&self->team->state))
      nap();
}

static void begin_stealing(struct member *self) {
  struct loop *loop = &self->loop;
  if (unlikely(loop->chunks > MOST_CHUNKS)) { // Neighbouring chunks then go together.
    loop->chunk_size *= divide_up(loop->chunks, MOST_CHUNKS);
    loop->chunks = divide_up(loop->iterations.count, loop->chunk_size);
  }
  loop->ticket = ++self->clock;
  loop->next = loop->spare_end = 0;
  if (unlikely(++loop->stealing_loops % LONGEST_LEAD == 0))
    limit_lead(self);
  uint64_t run = load_relaxed(&self->range), mine = first_run(self, self->index);
  while (run_age(self, run) > 0 && !atomic_compare_exchange_weak(&self->range, &run, mine)) {
  }
}

static bool steal_from(struct member *self, unsigned victim) {
  atomic_u64 *range = &self->team->members[victim]->range;
  for (uint64_t seen = load_relaxed(range);;) {
    int age = run_age(self, seen);
    bool untouched = age == 1 && run_low(seen) == run_high(seen);
    uint64_t run = untouched ? first_run(self, victim) : age == 0 ? seen : 0;
    unsigned low = run_low(run), high = run_high(run), middle = low + (high - low) / 2;
    if (low == high)
      return false;
    if (atomic_compare_exchange_weak(range, &seen, run - (high - middle))) {
      self->loop.next = middle;
      self->loop.spare_end = high;
      return true;
    }
  }
}

static struct chunk chunk_numbered(const struct loop *loop, uint64_t number) {
  uint64_t low = number * loop->chunk_size;
  return (struct chunk){low, low + MIN(loop->chunk_size, loop->iterations.count - low)};
}

static NOINLINE struct chunk next_stolen(struct member *self) {
  struct loop *loop = &self->loop;
  bool found = loop->next < loop->spare_end;
  for (unsigned victim = self->index, left = self->size - 1; !found && left; left--) {
    victim = victim + 1 == self->size ? 0 : victim + 1;
    found = steal_from(self, victim);
  }
  if (!found) {
    loop->method = LOOP_DONE;
    return workshare_claim(self, loop->ticket) ? chunk_numbered(loop, loop->chunks - 1)
                                               : (struct chunk){0};
  }
  // The rest of the loot is offered to others, unless a later loop has taken over the word.
  uint64_t number = loop->next++, empty = load_relaxed(&self->range);
  if (loop->next < loop->spare_end && run_age(self, empty) == 0 &&
      atomic_compare_exchange_strong(&self->range, &empty,
                                     make_run(loop->stealing_loops, loop->next, loop->spare_end)))
    loop->spare_end = 0;
  return chunk_numbered(loop, number);
}

static inline struct chunk next_own(struct member *self) {
  uint64_t run = load_relaxed(&self->range);
  while (likely(run_age(self, run) == 0 && run_low(run) < run_high(run)))
    if (likely(atomic_compare_exchange_weak(&self->range, &run, run + (1 << RUN_BITS))))
      return chunk_numbered(&self->loop, run_low(run));
  return next_stolen(self);
}

// ---- The other schedules ----

// The counter is never taken past the end of the loop's stretch, where the next loop's begins.
static struct chunk next_counted(struct member *self) {
  struct loop *loop = &self->loop;
  uint64_t counter = load_relaxed(&self->team->counter), count = loop->iterations.count;
  for (uint64_t low; (low = counter - loop->counter_base) < count;) {
    uint64_t length = loop->chunk_size, left = count - low;
    if (loop->method == LOOP_GUIDED)
      length = MAX(length, divide_up(left, 2 * self->size));
    length = MIN(length, left);
    if (atomic_compare_exchange_weak(&self->team->counter, &counter, counter + length))
      return (struct chunk){low, low + length};
  }
  return (struct chunk){0};
}

static struct chunk next_static(struct member *self) {
  struct loop *loop = &self->loop;
  uint64_t number = loop->next, count = loop->iterations.count;
  if (number >= loop->chunks)
    return (struct chunk){0};
  loop->next += MIN(self->size, loop->chunks - number);
  if (loop->method == LOOP_CYCLIC)
    return chunk_numbered(loop, number);
  return (struct chunk){part_start(count, self->size, number),
                        part_start(count, self->size, number + 1)};
}

static NOINLINE struct chunk next_in_order(struct member *self) {
  struct loop *loop = &self->loop;
  if (loop->method == LOOP_DONE)
    return (struct chunk){0};
  if (loop->ordered)
    ordered_pass(self);
  struct chunk chunk = loop->method >= LOOP_COUNTER ? next_counted(self) : next_static(self);
  if (loop->ordered) {
    loop->held = chunk;
    loop->ordered_left = chunk.high - chunk.low;
  }
  return chunk;
}

struct chunk loop_next(struct member *self) {
  return self->loop.method == LOOP_STEALING ? next_own(self) : next_in_order(self);
}

static enum loop_method choose_method(const struct member *self, unsigned schedule,
                                      uint64_t *chunk_size) {
  unsigned kind = schedule & ~SCHEDULE_MONOTONIC;
  if (kind == SCHEDULE_RUNTIME || kind == SCHEDULE_AUTO) {
    const struct controls *controls = &self->task->controls;
    schedule |= kind == SCHEDULE_RUNTIME ? controls->schedule : 0;
    kind = controls->schedule & ~SCHEDULE_MONOTONIC;
    *chunk_size = kind == SCHEDULE_AUTO ? 0 : controls->chunk;
  }
  if (kind == SCHEDULE_STATIC || kind == SCHEDULE_AUTO)
    return *chunk_size ? LOOP_CYCLIC : LOOP_BLOCK;
  *chunk_size = MAX(*chunk_size, 1);
  if (self->size == 1)
    return kind == SCHEDULE_GUIDED ? LOOP_BLOCK : LOOP_CYCLIC;
  if (kind == SCHEDULE_GUIDED)
    return LOOP_GUIDED;
  return schedule & SCHEDULE_MONOTONIC ? LOOP_COUNTER : LOOP_STEALING;
}

void loop_begin(struct member *self, struct iterations iterations, unsigned schedule,
                uint64_t chunk_size, bool ordered) {
  struct loop *loop = &self->loop;
  uint64_t count = iterations.count;
  loop->iterations = iterations;
  loop->method = choose_method(self, schedule | (ordered ? SCHEDULE_MONOTONIC : 0), &chunk_size);
  loop->ordered = ordered && self->size > 1;
  loop->chunk_size = chunk_size;
  loop->chunks = loop->method == LOOP_BLOCK ? self->size
                 : chunk_size == 1          ? count
                                            : divide_up(count, chunk_size);
  loop->next = self->index;
  loop->held = (struct chunk){0};
  if (loop->ordered) {
    loop->turn_base = loop->turn_end;
    loop->turn_end += count;
  }
  if (!count) {
    loop->method = LOOP_DONE;
  } else if (loop->method == LOOP_STEALING) {
    begin_stealing(self);
  } else if (loop->method >= LOOP_COUNTER) {
    loop->counter_base = loop->counter_end;
    loop->counter_end += count;
  }
}

void loop_cancel(struct member *self) {
  if (self->size == 1)
    return;
  struct loop *loop = &self->loop;
  store_relaxed(&self->team->cancelled_loop, self->epoch);
  uint64_t counter = load_relaxed(&self->team->counter);
  while (counter - loop->counter_base < loop->counter_end - loop->counter_base &&
         !atomic_compare_exchange_weak(&self->team->counter, &counter, loop->counter_end)) {
  }
}

NOINLINE void loops_reset(struct team *team) {
  const struct loop *primary = &team->members[0]->loop;
  if (!primary->counter_end && !primary->turn_end && !primary->stealing_loops &&
      !load_relaxed(&team->state))
    return;
  store_relaxed(&team->counter, 0);
  store_relaxed(&team->turn, 0);
  for (unsigned i = 0; i < team->capacity; i++) {
    struct member *member = team->members[i];
    member->loop = (struct loop){0};
    store_relaxed(&member->range, 0);
    store_relaxed(&member->loops_reached, 0);
  }
}
