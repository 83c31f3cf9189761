// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// A block of a bare kernel on the host. One thread runs all of the block's, by turns.
#ifndef OMP_LITE_CORE_THREAD_BLOCK_H
#define OMP_LITE_CORE_THREAD_BLOCK_H

#include <stdint.h>

enum { MOST_BLOCK_THREADS = 1024, WARP_SIZE = 32, DIMENSIONS = 3 };

struct grid {
  void (*fn)(void *);
  void *data;
  unsigned blocks[DIMENSIONS], threads[DIMENSIONS];
};

struct block_position {
  const struct grid *grid;
  unsigned block[DIMENSIONS];
  unsigned thread; // Counted with the first dimension fastest.
};

// Of the kernel's thread that is running. Null outside a bare kernel.
const struct block_position *block_position(void);

// Room to run one block after another.
struct thread_block *thread_block_take(void);
void thread_block_give(struct thread_block *block);
// Runs every thread of the block with this number to its end.
void thread_block_run(struct thread_block *block, const struct grid *grid, uint64_t number);

// These are for a kernel's threads.
void block_barrier(void);
// Waits for the lanes of `mask`. Returns the word of the lane `source` if that is among them, and
// otherwise the caller's.
uint64_t warp_shuffle(uint32_t mask, uint64_t word, unsigned source);
// Likewise, but returns those whose word is not zero.
uint32_t warp_ballot(uint32_t mask, uint64_t word);

#endif
