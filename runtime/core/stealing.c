// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Nonmonotonic dynamic loops. testsuite/model/batch.pml models the recall of a batch.
//
// Each member starts with an equal run of chunks, in a word of its own, and one that runs out
// steals half of another's. The word is tagged with the number of the loop, and one still tagged
// for the loop before stands for its owner's whole first run: so a late member can be robbed.
//
// The owner takes about two microseconds' worth of chunks at a time, and works through this batch
// with no fence, as lite.h shows. If it is still at it well after that, a thief recalls the chunks
// that it has not started, by making all the process's threads fence.
//
// Programs sort their items largest first and count on `dynamic` to start them in that order. So a
// member whose chunks are long, or that sees the earliest run moving much more slowly than its own,
// takes its next chunk from the front of that run.
//
// Thieves search the team's tree from their own subtree outwards, and mark the subtrees that they
// find empty, so that the end of a loop costs a few transfers for each level. The marks are only
// hints: a chunk that no thief finds is run by the member whose word it is in.
#include "core/wait.h"

enum {
  BATCH_NS = 2 * MICROSECOND,
  RECALL_AFTER_NS = 8 * MICROSECOND,
  LATE_AFTER_NS = 400, // Until then, a member that has not begun is about to.
  TIMED_EVERY = 8,     // Of the loops whose first run fits in a batch.
  BATCH_GROWTH = 8,
  LONGEST_LEAD = 4096,
  LONG_CHUNK_NS = 200 * MICROSECOND, // Such chunks go in order, as contention is then no matter.
  FRONT_INTERVAL_NS = 30 * MICROSECOND,
  FRONT_NS_PER_MEMBER = 250,
  MUCH_SLOWER = 4,
};

// ---- Runs of chunks: tag << 48 | state | low << 23 | high ----

enum { RUN_BITS = 23, MOST_CHUNKS = (1 << RUN_BITS) - 1, TAG_SHIFT = 48 };

#define BUSY (UINT64_C(1) << 46)   // The owner has a batch that ends at `low`, and may be recalled.
#define LOCKED (UINT64_C(1) << 47) // For a moment: by a recall, or by an owner that is stealing.

static uint64_t make_run(const struct member *self, uint64_t low, uint64_t high) {
  ASSERT(low <= high && high <= MOST_CHUNKS);
  return (uint64_t)self->loop.stealing_loops << TAG_SHIFT | low << RUN_BITS | high;
}

static unsigned run_low(uint64_t run) {
  return run >> RUN_BITS & MOST_CHUNKS;
}

static unsigned run_high(uint64_t run) {
  return run & MOST_CHUNKS;
}

// By how many loops the run is behind the member's current one.
static int run_age(const struct member *self, uint64_t run) {
  return (int16_t)(self->loop.stealing_loops - (run >> TAG_SHIFT));
}

static bool is_spent(uint64_t run) {
  return !(run & (BUSY | LOCKED)) && run_low(run) == run_high(run);
}

static uint64_t first_run(const struct member *self, unsigned owner) {
  uint64_t chunks = self->loop.chunks - self->loop.last_apart;
  return make_run(self, part_start(chunks, self->size, owner),
                  part_start(chunks, self->size, owner + 1));
}

static void set_chunks(struct member *self, unsigned low, unsigned count) {
  struct loop *loop = &self->loop;
  loop->batch_chunks = count;
  ASSERT(count && low + count <= loop->chunks);
  batch_set(self, low * loop->unit,
            low + count == loop->chunks ? loop->iterations.count : (low + count) * loop->unit);
}

// Waits about `patience` nanoseconds at most for the word to change, and returns what it holds.
static uint64_t await_change(const atomic_u64 *range, uint64_t seen, unsigned patience) {
  uint64_t run, deadline = 0;
  for (unsigned polls = 1; cpu_relax(), (run = load_acquire(range)) == seen; polls++) {
    if (polls % POLLS_PER_CHECK)
      continue;
    uint64_t now = rough_ns();
    if (deadline && now >= deadline)
      break;
    deadline = deadline ? deadline : now + patience;
  }
  return run;
}

// In the child of a fork the holder does not exist, and the run is lost with it.
static NOINLINE uint64_t await_unlock(struct member *self, atomic_u64 *range, uint64_t run) {
  while (run & LOCKED) {
    uint64_t seen = run;
    run = await_change(range, seen, RECALL_AFTER_NS);
    if (run == seen && load_relaxed(&self->team->state) & TEAM_FORKED)
      atomic_store(range, run = make_run(self, 0, 0));
    else if (run == seen)
      nap();
  }
  return run;
}

// ---- Thieves ----

// The victim's word is locked. It keeps the chunk that its cursor shows, started or not.
static NOINLINE uint64_t recall(struct member *self, struct member *victim, uint64_t run) {
  ASSERT(load_relaxed(&victim->runs.range) == (run | LOCKED) && run & BUSY);
  struct batch *batch = &victim->loop.batch;
  uint64_t unit = self->loop.unit, kept = OMP_LITE_LOAD(batch->cursor.low) / unit + 1;
  if (kept < run_low(run)) {
    OMP_LITE_STORE(batch->cursor.limit, 0);
    if (fence_all_threads()) // Either the victim sees the limit, or we see how far it has got.
      kept = OMP_LITE_LOAD(batch->cursor.low) / unit + 1;
    else
      kept = run_low(run);
  }
  if (kept < run_low(run))
    batch->end = kept * unit;
  run = make_run(self, MIN(kept, run_low(run)), run_high(run));
  store_release(&victim->runs.range, run);
  return run;
}

// The team's tree has this many levels below its root.
static unsigned top_level(const struct member *self) {
  return (31 - __builtin_clz(self->size - 1)) / RADIX_BITS;
}

// Waits until the victim's word either has chunks to steal, which it returns, or is spent.
static uint64_t find_chunks(struct member *self, struct member *victim, uint64_t *seen) {
  atomic_u64 *range = &victim->runs.range;
  for (uint64_t run = atomic_load(range);;) {
    *seen = run;
    int age = run_age(self, run);
    if (age == 1 && is_spent(run)) {
      uint64_t first = first_run(self, victim->index);
      if (is_spent(first) || self->cpu_sharers || self->loop.has_stolen ||
          (run = await_change(range, run, LATE_AFTER_NS << 2 * top_level(self))) == *seen)
        return first;
    } else if (age != 0 || is_spent(run)) {
      return 0;
    } else if (run & LOCKED) {
      run = await_unlock(self, range, run);
    } else if (run_low(run) < run_high(run)) {
      return run;
    } else if ((run = await_change(range, run, RECALL_AFTER_NS)) == *seen &&
               atomic_compare_exchange_strong(range, &run, run | LOCKED)) {
      run = recall(self, victim, run);
    }
  }
}

// The first member of the subtree that has `member` in it. At level 0 that is a run of RADIX.
static struct member *head_of(const struct member *member, unsigned level) {
  return member->team->members[member->index & -(RADIX << level * RADIX_BITS)];
}

static atomic_uint *spent_mark(const struct member *member, unsigned level) {
  return &head_of(member, level)->runs.subtrees[level].spent;
}

static bool is_marked(const struct member *self, const atomic_uint *mark) {
  return (int)(atomic_load(mark) - self->loop.stealing_loops) >= 0;
}

// Its own word is locked while it steals, so that other thieves can always find the stolen chunks.
static void steal(struct member *self, struct member *victim, uint64_t seen, uint64_t run) {
  uint64_t mine = load_relaxed(&self->runs.range);
  if (run_age(self, mine) ||
      !atomic_compare_exchange_strong(&self->runs.range, &mine, mine | LOCKED))
    return;
  for (unsigned level = 0; level < top_level(self); level++)
    if (is_marked(self, spent_mark(self, level)))
      atomic_store(spent_mark(self, level), self->loop.stealing_loops - 1);
  unsigned high = run_high(run), middle = run_low(run) + (high - run_low(run)) / 2;
  if (atomic_compare_exchange_strong(&victim->runs.range, &seen, run - (high - middle)))
    mine = make_run(self, middle, high);
  self->loop.run_end = run_high(mine);
  store_release(&self->runs.range, mine);
}

static bool search(struct member *self, unsigned first, unsigned level);

// Tries the parts of a subtree, its own or the one in the same position first.
static bool search_parts(struct member *self, unsigned first, unsigned level) {
  unsigned shift = level * RADIX_BITS;
  for (unsigned i = 0; i < RADIX; i++) {
    unsigned part = first + ((self->index >> shift ^ i) % RADIX << shift);
    if (part >= self->size || (!level && part == self->index))
      continue;
    if (level) {
      if (search(self, part, level - 1))
        return true;
      continue;
    }
    struct member *victim = self->team->members[part];
    uint64_t seen, run = find_chunks(self, victim, &seen);
    self->loop.seen_in_search += seen;
    if (run_low(run) < run_high(run)) {
      steal(self, victim, seen, run);
      return true;
    }
  }
  return false;
}

// Returns true if it tried to steal, and false if the subtree has nothing left.
static NOINLINE bool search(struct member *self, unsigned first, unsigned level) {
  atomic_uint *mark = spent_mark(self->team->members[first], level);
  if (is_marked(self, mark))
    return false;
  if (search_parts(self, first, level))
    return true;
  if (is_marked(self, mark))
    return false;
  // Either a member that is stealing sees the mark and clears it, or we see that member.
  atomic_store(mark, self->loop.stealing_loops);
  if (!search_parts(self, first, level))
    return false;
  atomic_store(mark, self->loop.stealing_loops - 1);
  return true;
}

// Chunks may be stolen into a word that the search has passed. So it ends only when two passes
// in a row have seen the same words.
static bool search_team(struct member *self) {
  uint64_t *seen = &self->loop.seen_in_search, before;
  unsigned passes = 0;
  do {
    before = *seen;
    *seen = 0;
    if (search_parts(self, 0, top_level(self)))
      return true;
  } while (self->size > 2 && (++passes < 2 || *seen != before));
  return false;
}

// Searches its own subtree, and then beyond. Only the first to get that far goes on, and tells the
// others what it found. A member that was robbed looks for itself, as its thief may be stuck.
static bool search_outwards(struct member *self, unsigned level, bool robbed) {
  enum { SEARCHING, FOUND, NOTHING, REPORTS };
  if (level == top_level(self))
    return search_team(self);
  struct member *head = head_of(self, level);
  if (search(self, head->index, level))
    return true;
  if (robbed || self->cpu_sharers)
    return search_outwards(self, level + 1, robbed);
  atomic_u64 *report = &head->runs.subtrees[level].report;
  uint64_t base = (uint64_t)self->loop.stealing_loops * REPORTS, seen = load_relaxed(report);
  if (seen != base + SEARCHING && seen != base + NOTHING &&
      atomic_compare_exchange_strong(report, &seen, base + SEARCHING)) {
    bool found = search_outwards(self, level + 1, robbed);
    store_relaxed(report, base + (found ? FOUND : NOTHING));
    return found;
  }
  if (seen == base + SEARCHING)
    seen = await_change(report, seen, 2 * RECALL_AFTER_NS);
  return seen != base + NOTHING && search_outwards(self, level + 1, robbed);
}

// ---- Keeping the order ----

// Moves `front` on to the first member that has chunks, and returns the run that its word, `*seen`,
// stands for. Returns 0 if there is none.
static uint64_t find_front(struct member *self, uint64_t *seen) {
  for (struct front *front = &self->loop.front; front->member < self->size; front->member++) {
    *seen = atomic_load(&self->team->members[front->member]->runs.range);
    int age = run_age(self, *seen);
    uint64_t run = age == 1 && is_spent(*seen) ? first_run(self, front->member) : *seen;
    if (run_age(self, run) == 0 && !is_spent(run))
      return run;
    front->low = UINT_MAX;
  }
  return 0;
}

// `in_order` takes the front chunk however fast those have been going.
static NOINLINE bool take_from_front(struct member *self, bool in_order) {
  struct loop *loop = &self->loop;
  struct front *front = &loop->front;
  uint64_t seen, run;
  while ((run = find_front(self, &seen)) && front->member != self->index && !(run & LOCKED)) {
    unsigned low = run_low(run), before = front->low;
    front->low = low;
    in_order |= low >= before && (uint64_t)(low - before) * MUCH_SLOWER < front->own_chunks;
    if (!in_order)
      break;
    struct member *owner = self->team->members[front->member];
    if (run & BUSY) {
      if (atomic_compare_exchange_strong(&owner->runs.range, &seen, run | LOCKED))
        recall(self, owner, run);
    } else if (atomic_compare_exchange_strong(&owner->runs.range, &seen, run + (1 << RUN_BITS))) {
      set_chunks(self, low, 1);
      return true;
    }
  }
  return false;
}

// Called as a batch ends. Every look moves a cache line, so larger teams look less often.
static bool keep_order(struct member *self, uint64_t batch_ns) {
  struct loop *loop = &self->loop;
  loop->front.own_chunks += loop->batch_chunks;
  loop->front.own_ns += batch_ns;
  unsigned team_ns = self->size * FRONT_NS_PER_MEMBER;
  if (likely(loop->front.own_ns < FRONT_INTERVAL_NS + team_ns))
    return false;
  bool taken = take_from_front(self, loop->batch_chunks == 1 && batch_ns > LONG_CHUNK_NS + team_ns);
  loop->front.own_chunks = loop->front.own_ns = 0;
  return taken;
}

// ---- Owners ----

// Makes the batch safe from a recall, and returns the member's word.
static uint64_t close_batch(struct member *self) {
  for (uint64_t run = load_acquire(&self->runs.range);;) {
    if (unlikely(run & LOCKED))
      run = await_unlock(self, &self->runs.range, run);
    if (!(run & BUSY) || atomic_compare_exchange_weak(&self->runs.range, &run, run & ~BUSY))
      return run & ~BUSY;
  }
}

// Learns from the batch that has just ended how many chunks fill one. Returns its time.
static uint64_t time_batch(struct loop *loop) {
  uint64_t now = rough_ns(), took = now - loop->batch_began + 1;
  unsigned *size = &loop->pace->batch_size;
  uint64_t fitting = (uint64_t)loop->batch_chunks * BATCH_NS / took;
  *size = MAX(MIN(fitting, MIN(*size * BATCH_GROWTH, MOST_CHUNKS)), 1);
  loop->batch_began = now;
  return took;
}

// Takes a batch from `run`, which is what the member's word stands for while it holds `*seen`.
static bool open_batch(struct member *self, uint64_t *seen, uint64_t run) {
  struct loop *loop = &self->loop;
  unsigned low = run_low(run), left = run_high(run) - low;
  unsigned most = loop->may_batch ? loop->pace->batch_size : 1;
  // The last chunks go singly, unless they take less time than a theft would.
  unsigned taken = left <= most / 2 ? left : MIN(most, (left + 1) / 2);
  set_chunks(self, low, taken);
  run += (uint64_t)taken << RUN_BITS;
  return atomic_compare_exchange_strong(&self->runs.range, seen, taken > 1 ? run | BUSY : run);
}

static bool finish(struct member *self) {
  struct loop *loop = &self->loop;
  loop->method = LOOP_DONE;
  loop->batch.end = 0;
  if (!loop->last_apart || !workshare_claim(self, loop->ticket))
    return false;
  batch_set(self, (loop->chunks - 1) * loop->unit, loop->iterations.count);
  return true;
}

bool stealing_next(struct member *self) {
  struct loop *loop = &self->loop;
  uint64_t seen = close_batch(self);
  if (unlikely(batch_resume(self)))
    return true;
  if (loop->batch_began && loop->batch_chunks && keep_order(self, time_batch(loop)))
    return true;
  for (int age; (age = run_age(self, seen)) >= 0;) {
    uint64_t run = age ? first_run(self, self->index) : seen;
    if (!is_spent(run)) {
      if (open_batch(self, &seen, run))
        return true;
    } else if (age) {
      if (atomic_compare_exchange_strong(&self->runs.range, &seen, run))
        seen = run;
    } else if (search_outwards(self, 0, run_high(seen) != loop->run_end)) {
      seen = load_relaxed(&self->runs.range);
      loop->has_stolen = true;
      loop->batch_began = rough_ns();
    } else {
      break;
    }
  }
  return finish(self);
}

// Keeps a member from getting so many nowait loops ahead of another that tags would be confused.
static NOINLINE void limit_lead(struct member *self) {
  unsigned reached = self->loop.stealing_loops;
  store_release(&self->runs.loops_reached, reached);
  for (unsigned i = 0; i < self->size; i++)
    while ((int)(reached - load_acquire(&self->team->members[i]->runs.loops_reached)) >
               LONGEST_LEAD &&
           !load_relaxed(&self->team->state))
      nap();
}

// A loop that has run here lately starts with batches of the size that suited it then.
static struct pace *find_pace(struct member *self, const void *code) {
  enum { PACE_BITS = __builtin_ctz(COUNT_OF(self->runs.paces)) };
  struct pace *pace = &self->runs.paces[hash_address(code) >> (64 - PACE_BITS)];
  if (pace->code != code || !code)
    *pace = (struct pace){code, 1, 0};
  return pace;
}

void stealing_begin(struct member *self, const void *code) {
  struct loop *loop = &self->loop;
  prefetch_for_write(&self->runs.range);
  loop->unit = loop->chunk_size;
  if (unlikely(loop->chunks > MOST_CHUNKS)) { // Neighbouring chunks then go together.
    loop->unit *= divide_up(loop->chunks, MOST_CHUNKS);
    loop->chunks = divide_up(loop->iterations.count, loop->unit);
  }
  loop->last_apart = !code;
  loop->ticket = ++self->clock;
  loop->pace = find_pace(self, code);
  loop->may_batch = self->seat.depth >= 0 && can_fence_all_threads;
  loop->batch_chunks = 0;
  loop->front = (struct front){.low = UINT_MAX};
  loop->has_stolen = false;
  loop->run_end = run_high(first_run(self, self->index));
  bool timed = loop->chunks > (uint64_t)(loop->pace->batch_size / 2) * self->size ||
               ++loop->pace->uses % TIMED_EVERY == 0;
  loop->batch_began = timed ? rough_ns() : 0;
  if (unlikely(++loop->stealing_loops % LONGEST_LEAD == 0))
    limit_lead(self);
}
