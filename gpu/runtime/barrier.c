// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Barriers. The hardware's count whole warps, so a team that ends within a warp whose other lanes
// wait for the next region has one in software.
#include "state.h"

SHARED struct { unsigned arrivals, generation; } omp_lite_shared_barrier;

static inline void reset_barrier(void) {
  STORE_SHARED(omp_lite_shared_barrier, arrivals, 0);
  STORE_SHARED(omp_lite_shared_barrier, generation, 0);
}

static inline unsigned lane_mask(unsigned thread, unsigned threads) {
  unsigned lanes = MIN(threads - (thread & -GPU_WARP), GPU_WARP);
  return ~0U >> (GPU_WARP - lanes);
}

static inline void wait_for_warps(unsigned last_warp) {
  unsigned *generation = &omp_lite_shared_barrier.generation;
  unsigned current = LOAD(relaxed, cta, generation);
  if (ATOM(acq_rel, cta, "inc.u", &omp_lite_shared_barrier.arrivals, last_warp) == last_warp)
    STORE(release, cta, generation, current + 1);
  else
    WAIT_UNTIL(BLOCK, LOAD(acquire, cta, generation) != current);
}

static NOINLINE void wait_in_software(unsigned threads) {
  if (threads == 1)
    return;
  unsigned mask = lane_mask(tid(), threads);
  sync_lanes(mask);
  if (threads < GPU_WARP)
    return;
  if (tid() % GPU_WARP == 0)
    wait_for_warps(threads / GPU_WARP);
  sync_lanes(mask);
}

inline void omp_lite_gpu_wait(unsigned threads) {
  if (threads == ntid())
    sync_block();
  else if (threads % GPU_WARP == 0)
    sync_warps(threads);
  else
    wait_in_software(threads);
}

static inline void wait_for_team(unsigned threads, bool is_block) {
  if (is_block)
    sync_block();
  else if (threads > 1)
    omp_lite_gpu_wait(threads);
}

void GOMP_barrier(void) {
  omp_lite_gpu_finish_tasks();
  omp_lite_gpu_wait(omp_get_num_threads());
}

// ---- Cancellation is off ----

bool GOMP_barrier_cancel(void) {
  GOMP_barrier();
  return false;
}

bool GOMP_cancel(int which, bool do_cancel) {
  (void)which, (void)do_cancel;
  return false;
}

bool GOMP_cancellation_point(int which) {
  (void)which;
  return false;
}
