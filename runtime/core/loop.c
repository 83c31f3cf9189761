// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The loop schedules.
//
// Static schedules are arithmetic. Monotonic ones take chunks from the team's counter, where each
// loop has the stretch after the last one's. Nonmonotonic dynamic ones are in stealing.c.
#include "core/wait.h"

void batch_set(struct member *self, uint64_t low, uint64_t end) {
  ASSERT(low < end && end <= self->loop.iterations.count);
  struct batch *batch = &self->loop.batch;
  uint64_t size = batch->cursor.size = MIN(self->loop.chunk_size, end - low);
  batch->cursor.low = low;
  batch->cursor.limit = self->seat.depth < 0 ? 0 : end - size + 1;
  batch->end = end;
}

bool batch_resume(struct member *self) {
  struct batch *batch = &self->loop.batch;
  if (likely(batch->cursor.low >= batch->end))
    return false;
  batch_set(self, batch->cursor.low, batch->end);
  return true;
}

static struct chunk chunk_numbered(const struct loop *loop, uint64_t number) {
  uint64_t low = number * loop->chunk_size;
  return (struct chunk){low, low + MIN(loop->chunk_size, loop->iterations.count - low)};
}

// The counter is never taken past the end of the loop's stretch, where the next loop's begins.
static struct chunk next_counted(struct member *self) {
  enum { FIRST_GAP = 12, LONGEST_GAP = 100 };
  struct loop *loop = &self->loop;
  for (unsigned gap = FIRST_GAP;; gap = MIN(2 * gap, LONGEST_GAP)) {
    uint64_t counter = load_relaxed(&self->team->counter), low = counter - loop->counter_base;
    if (low >= loop->iterations.count)
      return (struct chunk){0};
    uint64_t length = loop->chunk_size, left = loop->iterations.count - low;
    if (loop->method == LOOP_GUIDED)
      length = MAX(length, divide_up(left, 2 * self->size));
    length = MIN(length, left);
    if (atomic_compare_exchange_strong(&self->team->counter, &counter, counter + length))
      return (struct chunk){low, low + length};
    // Chunks so short that members collide go fastest if the winner keeps the line for a while.
    for (unsigned pauses = gap; pauses; pauses--)
      cpu_relax();
  }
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
  if (loop->ordered)
    ordered_pass(self);
  struct chunk chunk = loop->method >= LOOP_COUNTER ? next_counted(self) : next_static(self);
  if (loop->ordered) {
    loop->held = chunk;
    loop->ordered_left = chunk.high - chunk.low;
  }
  return chunk;
}

static bool is_batched(const struct loop *loop) {
  return loop->method == LOOP_STEALING || loop->method == LOOP_DONE;
}

static NOINLINE bool next_of_batches(struct member *self) {
  return self->loop.method == LOOP_STEALING ? stealing_next(self) : batch_resume(self);
}

struct chunk loop_next(struct member *self) {
  if (!is_batched(&self->loop))
    return next_in_order(self);
  struct omp_lite_loop *cursor = &self->loop.batch.cursor;
  uint64_t low = cursor->low + cursor->size;
  OMP_LITE_STORE(cursor->low, low);
  if (unlikely(low >= OMP_LITE_LOAD(cursor->limit))) {
    if (!next_of_batches(self))
      return (struct chunk){0};
    low = cursor->low;
  }
  return (struct chunk){low, low + cursor->size};
}

bool loop_next_batch(struct member *self) {
  if (is_batched(&self->loop))
    return next_of_batches(self);
  struct chunk chunk = next_in_order(self);
  self->loop.batch.cursor = (struct omp_lite_loop){chunk.low, 0, chunk.high - chunk.low};
  return chunk.low < chunk.high;
}

static enum loop_method choose_method(const struct member *self, unsigned schedule,
                                      uint64_t *chunk_size) {
  unsigned kind = schedule & ~SCHEDULE_MONOTONIC;
  if (kind == SCHEDULE_RUNTIME || kind == SCHEDULE_AUTO) {
    const struct icvs *icvs = &self->task->icvs;
    schedule |= kind == SCHEDULE_RUNTIME ? icvs->schedule : 0;
    kind = icvs->schedule & ~SCHEDULE_MONOTONIC;
    *chunk_size = kind == SCHEDULE_AUTO ? 0 : icvs->chunk;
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

static inline void begin(struct member *self, struct iterations iterations, unsigned schedule,
                         uint64_t chunk_size, bool ordered, const void *code) {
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
  loop->batch = (struct batch){0};
  if (loop->ordered) {
    loop->turn_base = loop->turn_end;
    loop->turn_end += count;
  }
  if (!count) {
    loop->method = LOOP_DONE;
  } else if (loop->method == LOOP_STEALING) {
    stealing_begin(self, code);
  } else if (loop->method >= LOOP_COUNTER) {
    loop->counter_base = loop->counter_end;
    loop->counter_end += count;
  } else if (loop->method == LOOP_CYCLIC && self->size == 1 && code) {
    loop->method = LOOP_DONE; // All its chunks are one batch.
    loop->batch.end = count;
  }
}

void loop_begin(struct member *self, struct iterations iterations, unsigned schedule,
                uint64_t chunk_size, bool ordered) {
  begin(self, iterations, schedule, chunk_size, ordered, NULL);
}

bool loop_first_batch(struct member *self, uint64_t count, unsigned schedule, uint64_t chunk_size,
                      const void *code) {
  begin(self, (struct iterations){0, 1, count, count}, schedule, chunk_size, false, code);
  return loop_next_batch(self);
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
    store_relaxed(&member->runs.range, 0);
    store_relaxed(&member->runs.loops_reached, 0);
    memset(member->runs.subtrees, 0, sizeof member->runs.subtrees);
  }
}
