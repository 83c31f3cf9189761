// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Teams on the host. An ordinary team of runners, one for each CPU at most, works through the
// league's teams in order, and the threads that are left over are divided among them.
#include "core/wait.h"

struct league {
  void (*fn)(void *);
  void *data;
  unsigned count;
  struct icvs icvs;
  OWN_LINE atomic_u64 started; // Beyond each runner's first.
  OWN_LINE atomic_uint turn;
};

static void run_teams(void *data, unsigned index, unsigned runners) {
  struct league *league = data;
  struct member *runner = current_member();
  struct icvs icvs = league->icvs;
  unsigned threads = icvs.threads;
  icvs.threads =
      MAX(part_start(threads, runners, index + 1) - part_start(threads, runners, index), 1);
  for (uint64_t number = index; number < league->count;
       number = runners + atomic_fetch_add(&league->started, 1)) {
    struct member *self = region_begin_initial(runner->thread, runner, &icvs);
    self->placement = runner->placement;
    self->team->league = league;
    self->team->team_number = number;
    self->team->team_count = league->count;
    league->fn(league->data);
    region_end(self);
  }
}

static unsigned threads_for_league(const struct member *self) {
  return MIN(self->task->icvs.threads, settings_for(&self->task->icvs)->initial.thread_limit);
}

static unsigned limit_for_team(const struct member *self, unsigned clause) {
  const struct icvs *icvs = &self->task->icvs;
  unsigned limit = clause ? clause : load_relaxed(&settings_for(icvs)->teams_thread_limit);
  const struct team_launch *launch = self->team->shape.initial->launch;
  unsigned most = launch && launch->most_threads ? launch->most_threads : INT_MAX;
  return limit ? MIN(limit, most) : icvs->thread_limit;
}

// Teams that fork are as few as can hold the threads, so that a schedule can balance their work.
unsigned league_size(const struct member *self, unsigned teams, unsigned thread_limit,
                     bool teams_only_fork) {
  teams = teams ? teams : load_relaxed(&settings_for(&self->task->icvs)->teams);
  if (teams)
    return teams;
  unsigned width = teams_only_fork ? limit_for_team(self, thread_limit) : 1;
  return (threads_for_league(self) - 1) / width + 1;
}

void league_run(struct member *self, void (*fn)(void *), void *data, unsigned teams,
                unsigned thread_limit) {
  struct league league = {.fn = fn, .data = data, .count = teams, .icvs = self->task->icvs};
  unsigned threads = threads_for_league(self);
  league.icvs.threads = threads;
  league.icvs.thread_limit = limit_for_team(self, thread_limit);
  struct member *runner = region_prepare_exactly(self, MIN(league.count, threads), BIND_SPREAD);
  region_run(runner, run_teams, &league, 0);
}

// For leagues that another runtime started, whose order is not ours to know.
static struct mutex other_leagues;

void league_turn_begin(struct member *self) {
  struct team *team = self->team->shape.initial;
  if (!team->league) {
    mutex_lock(&other_leagues);
    return;
  }
  WAIT_UNTIL(team->shape.outer, load_acquire(&team->league->turn) == team->team_number, NO_TASKS,
             .key = team->team_number);
}

void league_turn_end(struct member *self) {
  struct team *team = self->team->shape.initial;
  if (!team->league) {
    mutex_unlock(&other_leagues);
    return;
  }
  atomic_store(&team->league->turn, team->team_number + 1);
  wake_waiting_for(team->shape.outer, team->team_number + 1);
}
