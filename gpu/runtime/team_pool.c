// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The memory of omp_cgroup_mem_alloc and omp_pteam_mem_alloc: a pool in the block's shared memory,
// with a bit for each granule that is in use.
#include "state.h"

enum { POOL_GRANULES = 32, POOL_GRANULE = 256 };
SHARED _Alignas(16) char omp_lite_shared_pool[POOL_GRANULES * POOL_GRANULE];

static inline uint32_t granule_run(size_t size) {
  return (1UL << divide_up(size, POOL_GRANULE)) - 1;
}

// Null if there is no room.
static NOINLINE void *take_from_team_pool(size_t size) {
  uint32_t *used = &omp_lite_shared_team.pool_granules;
  uint64_t run = size <= sizeof omp_lite_shared_pool ? granule_run(size) : UINT64_MAX;
  for (unsigned first = 0; run << first <= UINT32_MAX;) {
    uint32_t seen = LOAD(relaxed, cta, used);
    if (seen & run << first) {
      first++;
    } else if (compare_and_swap(used, seen, seen | run << first) == seen) {
      ORDERED("fence.acq_rel.cta;" : :);
      return omp_lite_shared_pool + first * POOL_GRANULE;
    }
  }
  return NULL;
}

// Returns false if the memory is not the pool's.
static inline bool give_to_team_pool(void *memory, size_t size) {
  size_t offset = (uintptr_t)memory - (uintptr_t)omp_lite_shared_pool;
  if (offset >= sizeof omp_lite_shared_pool)
    return false;
  ATOM(release, cta, "and.b", &omp_lite_shared_team.pool_granules,
       ~(granule_run(size) << offset / POOL_GRANULE));
  return true;
}
