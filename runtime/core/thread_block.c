// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// A block's thread runs on a fibre until it ends or has to wait. One that ends leaves its fibre to
// the next, so a kernel that never waits needs only one, and never switches. As on a GPU, nobody
// waits for a thread that has ended.
#include "core/thread_block.h"
#include "base/base.h"
#include "os/fibre.h"

enum { BALLOT = WARP_SIZE }; // In the place of a source lane.

struct lane {
  struct fibre *fibre; // While it waits.
  uint64_t word;       // What it brings to its warp.
  uint64_t result;
  uint32_t mask;
  unsigned source;
};

struct warp {
  uint32_t alive, waiting;
};

// Of threads, first in and first out.
struct line {
  unsigned first, count;
  uint16_t threads[MOST_BLOCK_THREADS];
};

struct thread_block {
  struct block_position position;
  unsigned size, started, alive;
  struct line ready, at_barrier;
  struct warp warps[MOST_BLOCK_THREADS / WARP_SIZE];
  struct lane lanes[MOST_BLOCK_THREADS];

  struct fibre *running, caller;
  unsigned fibre_count, idle_count;
  struct fibre *idle[MOST_BLOCK_THREADS];
  struct fibre fibres[MOST_BLOCK_THREADS];
};

static _Thread_local struct thread_block *current_block;

const struct block_position *block_position(void) {
  return current_block ? &current_block->position : NULL;
}

static void join_line(struct line *line, unsigned thread) {
  line->threads[(line->first + line->count++) % MOST_BLOCK_THREADS] = thread;
}

static unsigned leave_line(struct line *line) {
  line->count--;
  return line->threads[line->first++ % MOST_BLOCK_THREADS];
}

// ---- Taking turns ----

static void run_threads(void);

static struct fibre *idle_fibre(struct thread_block *block) {
  if (block->idle_count)
    return block->idle[--block->idle_count];
  struct fibre *fibre = &block->fibres[block->fibre_count++];
  if (!fibre_create(fibre, run_threads))
    fatal("out of memory: could not make a stack for each of a bare kernel's %u threads",
          block->size);
  return fibre;
}

static struct fibre *next_fibre(struct thread_block *block) {
  if (block->ready.count) {
    block->position.thread = leave_line(&block->ready);
    return block->lanes[block->position.thread].fibre;
  }
  if (block->started < block->size)
    return idle_fibre(block);
  const unsigned *at = block->position.block;
  if (block->alive)
    fatal("block (%u, %u, %u) of a bare kernel cannot go on: %u of its threads wait at a barrier, "
          "and %u for other lanes of their warps",
          at[0], at[1], at[2], block->at_barrier.count, block->alive - block->at_barrier.count);
  return &block->caller;
}

static void pass_turn(struct thread_block *block) {
  struct fibre *self = block->running;
  block->running = next_fibre(block);
  if (block->running != self)
    fibre_switch(self, block->running);
}

static void wait_for_turn(struct thread_block *block) {
  block->lanes[block->position.thread].fibre = block->running;
  pass_turn(block);
}

// ---- Waiting ----

static void try_barrier(struct thread_block *block) {
  if (block->at_barrier.count == block->alive)
    while (block->at_barrier.count)
      join_line(&block->ready, leave_line(&block->at_barrier));
}

void block_barrier(void) {
  struct thread_block *block = current_block;
  join_line(&block->at_barrier, block->position.thread);
  try_barrier(block);
  wait_for_turn(block);
}

#define FOR_EACH_LANE(lane, mask)                                                                  \
  for (uint32_t rest = (mask), lane; rest && ((lane) = __builtin_ctz(rest), true); rest &= rest - 1)

// `first` is the warp's first thread.
static void try_exchange(struct thread_block *block, unsigned first, uint32_t mask) {
  struct warp *warp = &block->warps[first / WARP_SIZE];
  struct lane *lanes = &block->lanes[first];
  uint32_t group = mask & warp->alive, votes = 0;
  if (group & ~warp->waiting)
    return;
  FOR_EACH_LANE(i, group) {
    if (lanes[i].mask != mask) // It has yet to finish with other lanes.
      return;
    votes |= (uint32_t)(lanes[i].word != 0) << i;
  }
  FOR_EACH_LANE(i, group) {
    unsigned source = lanes[i].source;
    lanes[i].result = source == BALLOT ? votes : lanes[group >> source & 1 ? source : i].word;
    join_line(&block->ready, first + i);
  }
  warp->waiting &= ~group;
}

uint64_t warp_shuffle(uint32_t mask, uint64_t word, unsigned source) {
  struct thread_block *block = current_block;
  unsigned thread = block->position.thread, lane = thread % WARP_SIZE;
  if (!(mask >> lane & 1))
    fatal("lane %u of a warp is in a shuffle or a ballot whose mask, %#x, leaves it out", lane,
          mask);
  block->lanes[thread] = (struct lane){.word = word, .mask = mask, .source = source};
  block->warps[thread / WARP_SIZE].waiting |= 1U << lane;
  try_exchange(block, thread - lane, mask);
  wait_for_turn(block);
  return block->lanes[thread].result;
}

uint32_t warp_ballot(uint32_t mask, uint64_t word) {
  return warp_shuffle(mask, word, BALLOT);
}

// ---- Running ----

static void end_thread(struct thread_block *block, unsigned thread) {
  struct warp *warp = &block->warps[thread / WARP_SIZE];
  unsigned first = thread & -WARP_SIZE;
  block->alive--;
  warp->alive &= ~(1U << (thread - first));
  FOR_EACH_LANE(i, warp->waiting)
  if (warp->waiting >> i & 1)
    try_exchange(block, first, block->lanes[first + i].mask);
  try_barrier(block);
}

// A fibre stays with its block, but that may go to another of the host's threads while it is idle.
// So this must not keep the address of anything thread-local.
static void run_threads(void) {
  for (struct thread_block *block = current_block;; pass_turn(block)) {
    const struct grid *grid = block->position.grid;
    while (!block->ready.count && block->started < block->size) {
      unsigned thread = block->position.thread = block->started++;
      grid->fn(grid->data);
      end_thread(block, thread);
    }
    block->idle[block->idle_count++] = block->running;
  }
}

void thread_block_run(struct thread_block *block, const struct grid *grid, uint64_t number) {
  block->position.grid = grid;
  for (int i = 0; i < DIMENSIONS; number /= grid->blocks[i++])
    block->position.block[i] = number % grid->blocks[i];
  block->size = block->alive = grid->threads[0] * grid->threads[1] * grid->threads[2];
  block->started = 0;
  for (unsigned first = 0; first < block->size; first += WARP_SIZE)
    block->warps[first / WARP_SIZE].alive = (1UL << MIN(block->size - first, WARP_SIZE)) - 1;
  struct thread_block *outer = current_block;
  current_block = block;
  block->running = &block->caller;
  pass_turn(block);
  current_block = outer;
}

// ---- Keeping the stacks from one kernel to the next ----

static struct thread_block *_Atomic spare_blocks[32];

struct thread_block *thread_block_take(void) {
  for (size_t i = 0; i < COUNT_OF(spare_blocks); i++) {
    struct thread_block *block = atomic_exchange(&spare_blocks[i], NULL);
    if (block)
      return block;
  }
  return allocate_zeroed(sizeof(struct thread_block), _Alignof(struct thread_block),
                         "a bare kernel's threads");
}

void thread_block_give(struct thread_block *block) {
  for (size_t i = 0; i < COUNT_OF(spare_blocks); i++)
    if (atomic_compare_exchange_strong(&spare_blocks[i], &(struct thread_block *){NULL}, block))
      return;
  for (unsigned i = 0; i < block->fibre_count; i++)
    fibre_destroy(&block->fibres[i]);
  free(block);
}
