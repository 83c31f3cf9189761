// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Memory for the runtime's own use. The device's heap is small and slow, so a block of threads
// also has room for one allocation in its shared memory.
#include "state.h"

// A hundred thousand threads may each want a little for a moment.
static NOINLINE void *try_allocate(size_t size) {
  enum { ATTEMPTS = 256, SMALL = 1 << 16 };
  unsigned attempts = size < SMALL ? ATTEMPTS : 1;
  void *memory;
  WAIT_UNTIL(DEVICE, (memory = __builtin_malloc(size)) || !--attempts);
  return memory;
}

static inline void *clear(void *memory, size_t size) {
  for (size_t at = 0; at < size; at += sizeof(uint64_t))
    *(any_word *)((char *)memory + at) = 0;
  return memory;
}

static NOINLINE void *allocate(size_t size) {
  void *memory = try_allocate(align_up(size, sizeof(uint64_t)));
  if (!memory)
    stop("out of memory: the device's heap is full");
  return clear(memory, size);
}

// ---- Blocks with several users ----

// Just before the users' memory.
struct block {
  void *allocation;
  unsigned users;
};

// Enough for two words for each of 128 threads.
enum { SCRATCH_SIZE = 2048 + 128 };
SHARED uint64_t omp_lite_shared_scratch[SCRATCH_SIZE / sizeof(uint64_t)];

static NOINLINE void *new_block(size_t size, size_t alignment, unsigned users) {
  alignment = MAX(alignment, sizeof(struct block));
  size += alignment + sizeof(struct block);
  bool fits = size <= SCRATCH_SIZE &&
              !ATOM(acquire, cta, "exch.b", &omp_lite_shared_team.is_scratch_taken, true);
  void *allocation = fits ? clear(omp_lite_shared_scratch, size) : allocate(size);
  struct block *memory = (void *)align_up((uintptr_t)allocation + sizeof *memory, alignment);
  memory[-1] = (struct block){allocation, users};
  return memory;
}

static NOINLINE void release_block(void *memory) {
  struct block *block = (struct block *)memory - 1;
  if (ATOM(acq_rel, cta, "add.u", &block->users, -1) > 1)
    return;
  if (block->allocation == omp_lite_shared_scratch)
    STORE(release, cta, &omp_lite_shared_team.is_scratch_taken, false);
  else
    __builtin_free(block->allocation);
}

// The first member to ask allocates it, once all have taken the block before.
static NOINLINE void *share_block(struct member *self, size_t size, size_t alignment) {
  if (self->size == 1)
    return new_block(size, alignment, 1);
  struct team *team = &omp_lite_shared_team;
  unsigned before = self->blocks_taken++;
  if (compare_and_swap(&team->counters.blocks_claimed, before, before + 1) == before) {
    WAIT_UNTIL(BLOCK, LOAD(acquire, cta, &team->takers) == 0);
    team->offer = new_block(size, alignment, self->size);
    STORE(relaxed, cta, &team->takers, self->size);
    STORE(release, cta, &team->counters.blocks_offered, before + 1);
  }
  WAIT_UNTIL(BLOCK, LOAD(acquire, cta, &team->counters.blocks_offered) == before + 1);
  void *memory = team->offer;
  ATOM(release, cta, "add.u", &team->takers, -1);
  return memory;
}
