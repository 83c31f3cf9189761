// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The teams of a league: which block runs each, and how their results meet.
#include "state.h"

// Tells the linker that the kernel needs a struct gpu_league.
static inline struct gpu_league *need_league(void) {
  __asm__ volatile("/* omp-lite: league */");
  return (struct gpu_league *)omp_lite_shared_launch->league;
}

// ---- The device's ICVs. What a region sets outlasts it, and overrides the launch's. ----

__attribute__((used)) struct { int num_teams, thread_limit; } omp_lite_teams_icvs;

void omp_set_num_teams(int count) {
  if (count >= 0)
    omp_lite_teams_icvs.num_teams = count;
}

int omp_get_max_teams(void) {
  return omp_lite_teams_icvs.num_teams ?: omp_lite_shared_launch->num_teams;
}

void omp_set_teams_thread_limit(int limit) {
  if (limit >= 0)
    omp_lite_teams_icvs.thread_limit = limit;
}

int omp_get_teams_thread_limit(void) {
  return omp_lite_teams_icvs.thread_limit ?: omp_lite_shared_launch->teams_thread_limit;
}

// ---- Taking turns at the teams ----

static inline unsigned league_size(unsigned fewest, unsigned most) {
  unsigned launched = omp_lite_shared_launch->teams;
  if (!most)
    return (unsigned)omp_lite_teams_icvs.num_teams ?: launched;
  return fewest ? MAX(MIN(launched, most), fewest) : most;
}

static inline void limit_threads(unsigned limit) {
  limit = limit ?: (unsigned)omp_get_teams_thread_limit();
  if (limit && limit < TEAM(icvs.thread_limit)) {
    SET_TEAM(icvs.thread_limit, limit);
    SET_TEAM(icvs.threads, limit);
  }
}

// With tickets, every team before a running one has started. So none waits for its turn behind a
// team whose block the GPU has no room for.
inline bool GOMP_teams4(unsigned fewest, unsigned most, unsigned thread_limit, bool is_first) {
  if (is_first) {
    SET_TEAM(count, league_size(fewest, most));
    limit_threads(thread_limit);
  }
  struct gpu_league *league = (struct gpu_league *)omp_lite_shared_launch->league;
  unsigned number = league     ? ATOM(relaxed, gpu, "add.u", &league->tickets, 1)
                    : is_first ? ctaid()
                               : TEAM(number) + nctaid();
  SET_TEAM(number, number);
  return number < TEAM(count);
}

inline int omp_get_team_num(void) {
  return TEAM(number);
}

inline int omp_get_num_teams(void) {
  return TEAM(count);
}

// ---- Results ----

inline void *omp_lite_gpu_partials(unsigned teams) {
  char *league = (char *)need_league();
  return teams <= omp_lite_shared_launch->partial_count ? league + GPU_PARTIALS_OFFSET : NULL;
}

SHARED struct { unsigned is_last; } omp_lite_shared_arrival;

// The barriers extend the one thread's release and acquire to its whole team.
inline unsigned omp_lite_gpu_arrive(unsigned teams, unsigned thread, unsigned threads,
                                    unsigned is_block) {
  wait_for_team(threads, is_block);
  if (thread == 0) {
    unsigned earlier = ATOM(acq_rel, gpu, "inc.u", &need_league()->arrivals, teams - 1);
    STORE_SHARED(omp_lite_shared_arrival, is_last, earlier == teams - 1);
  }
  wait_for_team(threads, is_block);
  return LOAD_SHARED(omp_lite_shared_arrival, is_last);
}

// Few threads wait here, and each delays all that follow it, so the sleeps are kept short.
inline void omp_lite_gpu_begin_turn(unsigned team) {
  uint32_t *turn = &need_league()->turn;
  WAIT_UNTIL(BLOCK, LOAD(acquire, gpu, turn) == team);
}

inline void omp_lite_gpu_end_turn(unsigned team) {
  STORE(release, gpu, &need_league()->turn, team + 1);
}
