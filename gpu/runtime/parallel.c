// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Parallel regions. In a generic kernel, one barrier of the whole block starts each region and
// another ends it. The initial thread only waits between them.
#include "state.h"

SHARED void *omp_lite_shared_argument;

static inline unsigned team_size(unsigned threads) {
  unsigned wanted = TEAM(icvs.threads), limit = TEAM(icvs.thread_limit);
  wanted = threads ?: wanted;
  return TEAM(icvs.max_active_levels) ? MIN(wanted, limit) : 1;
}

NAMED void omp_lite_gpu_fork(void (*fn)(void *), void *data, unsigned threads) {
  if (unlikely(TEAM(is_used))) {
    SET_TEAM(epoch, TEAM(epoch) + 1);
    reset_counters();
  }
  SET_TEAM(size, team_size(threads));
  SET_TEAM(function, fn);
  ORDERED("st.shared.u64 [omp_lite_shared_argument], %0;" : : "r"(data));
  sync_block();
  sync_block();
}

inline unsigned omp_lite_gpu_forked(void) {
  return TEAM(size);
}

void (*omp_lite_gpu_await(void))(void *) {
  for (sync_block(); tid() >= TEAM(size); sync_block())
    sync_block();
  return TEAM(function);
}

void omp_lite_gpu_join(void) {
  omp_lite_gpu_finish_tasks();
  sync_block();
}

void omp_lite_gpu_finish(void) {
  omp_lite_gpu_finish_tasks();
  SET_TEAM(size, ntid());
  SET_TEAM(function, NULL);
  sync_block();
}

// ---- A region of one thread ----

struct lone_region {
  struct member member;
  struct member *outer;
  struct icvs outer_icvs;
};

static NOINLINE void begin_alone(struct lone_region *region) {
  struct icvs *current = icvs();
  COPY(&region->outer_icvs, current);
  current->level++;
  begin_member(&region->member, 0, 1);
  region->outer = this_thread()->alone;
  this_thread()->alone = &region->member;
}

static NOINLINE void end_alone(const struct lone_region *region) {
  omp_lite_gpu_finish_tasks();
  COPY(icvs(), &region->outer_icvs);
  this_thread()->alone = region->outer;
}

// The initial thread keeps a region of one to itself, and so can still fork inside it.
static inline unsigned region_size(unsigned threads) {
  return is_initial_thread() ? team_size(threads) : 1;
}

inline void GOMP_parallel(void (*fn)(void *), void *data, unsigned num_threads, unsigned flags) {
  (void)flags;
  if (region_size(num_threads) > 1) {
    omp_lite_gpu_fork(fn, data, num_threads);
  } else {
    struct lone_region region;
    begin_alone(&region);
    fn(data);
    end_alone(&region);
  }
}

// ---- Levels ----

// That of the team's region. No region has it if this thread is not in the team.
static inline int team_level(void) {
  return is_initial_thread() ? -1 : (int)TEAM(icvs.level) + 1;
}

int omp_get_level(void) {
  return icvs()->level;
}

int omp_get_active_level(void) {
  return !is_initial_thread() && TEAM(size) > 1;
}

int omp_in_parallel(void) {
  return omp_get_active_level();
}

int omp_get_ancestor_thread_num(int level) {
  return level < 0 || level > omp_get_level() ? -1 : level == team_level() ? (int)tid() : 0;
}

int omp_get_team_size(int level) {
  return level < 0 || level > omp_get_level() ? -1 : level == team_level() ? (int)TEAM(size) : 1;
}
