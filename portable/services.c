// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The stubs for regions, reductions and tasks.
#include <stdio.h>

#include "portable.h"

#include "api/forward.c" // NOLINT(bugprone-suspicious-include)

// A module that is not attached never looks at a seat.
void forward_all_tasks(void) {}

// ---- Regions ----

void omp_lite_parallel_stub(region_fn *fn, void *data, size_t size, unsigned num_threads,
                            unsigned flags, unsigned long trips) {
  if (is_attached())
    omp_lite_parallel(fn, data, size, num_threads, flags, trips);
  else
    forward_parallel(NULL, fn, data, num_threads, flags & ~OMP_LITE_REGION_FLAGS);
}

// libgomp runs teams one after another, so there a lock keeps them in order too.
SHARED void *omp_lite_teams_lock;

void omp_lite_teams_turn_begin_stub(void) {
  if (is_attached())
    omp_lite_teams_turn_begin();
  else
    GOMP_critical_name_start(&omp_lite_teams_lock);
}

void omp_lite_teams_turn_end_stub(void) {
  if (is_attached())
    omp_lite_teams_turn_end();
  else
    GOMP_critical_name_end(&omp_lite_teams_lock);
}

// ---- Reductions ----

void *omp_lite_reduce_stub(void *mine, size_t size, unsigned flags, void *previous) {
  return is_attached() ? omp_lite_reduce(mine, size, flags, previous)
                       : forward_reduce(NULL, mine, size, flags, previous);
}

void **omp_lite_gather_stub(const void *mine, size_t size) {
  return is_attached() ? omp_lite_gather(mine, size) : forward_gather(NULL, mine);
}

void omp_lite_gather_end_stub(void **all, unsigned flags) {
  if (is_attached())
    omp_lite_gather_end(all, flags);
  else
    forward_gather_end(all);
}

// Other modules may reduce into the same array, and this is the one lock that all of them share.
void omp_lite_block_lock_stub(void *address) {
  if (is_attached())
    omp_lite_block_lock(address);
  else
    GOMP_atomic_start();
}

void omp_lite_block_unlock_stub(void *address) {
  if (is_attached())
    omp_lite_block_unlock(address);
  else
    GOMP_atomic_end();
}

static NOINLINE void *heap_scratch(size_t size, size_t alignment) {
  void *memory;
  if (posix_memalign(&memory, MAX(alignment, sizeof memory), size) == 0)
    return memory;
  dprintf(2, "omp-lite: out of memory: could not allocate %zu bytes for private variables\n", size);
  exit(EXIT_FAILURE);
}

void *omp_lite_scratch_stub(size_t size, size_t alignment) {
  return is_attached() ? omp_lite_scratch(size, alignment) : heap_scratch(size, alignment);
}

void omp_lite_scratch_free_stub(void *memory) {
  if (is_attached())
    omp_lite_scratch_free(memory);
  else
    free(memory);
}

// ---- Tasks ----

static NOINLINE void standard_task(void (*fn)(void *), void *data, size_t size) {
  enum { ALIGNMENT = 16 };
  GOMP_task(fn, data, NULL, size, ALIGNMENT, true, 0, NULL, 0, NULL);
}

void omp_lite_task_stub(void (*fn)(void *), void *data, size_t size) {
  if (is_attached())
    omp_lite_task(fn, data, size);
  else
    standard_task(fn, data, size);
}
