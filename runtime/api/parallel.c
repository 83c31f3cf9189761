// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Parallel regions, teams, barriers and cancellation.
#include "api/api.h"

__attribute__((flatten)) void GOMP_parallel(void (*fn)(void *), void *data, unsigned num_threads,
                                            unsigned flags) {
  parallel((struct region_request){as_region_fn(fn), data, .threads = num_threads,
                                   proc_bind_clause(flags)});
}

void GOMP_parallel_start(void (*fn)(void *), void *data, unsigned num_threads) {
  parallel_start((struct region_request){as_region_fn(fn), data, .threads = num_threads});
}

void GOMP_parallel_end(void) {
  if (watched(WATCH_ANY))
    tool_parallel_end(this_member(), CALL_SITE);
  else
    region_end(this_member());
}

struct reducing_region {
  void (*fn)(void *);
  uintptr_t **data; // It starts with the description of the reductions.
};

static void run_with_reductions(void *argument) {
  const struct reducing_region *region = argument;
  struct member *self = this_member();
  reductions_begin_group(self, *region->data);
  region->fn(region->data);
  sanitizer_hide(); // Looking for tasks allocates.
  task_wait_for_descendants(self);
  taskgroup_end(self);
}

unsigned GOMP_parallel_reductions(void (*fn)(void *), void *data, unsigned num_threads,
                                  unsigned flags) {
  struct reducing_region region = {fn, data};
  struct member *outer = this_member();
  if (watched(WATCH_ANY))
    return tool_parallel(outer,
                         (struct region_request){as_region_fn(run_with_reductions), &region,
                                                 sizeof region, fn, num_threads,
                                                 proc_bind_clause(flags), *region.data},
                         CALL_SITE);
  struct member *self = region_prepare(outer, num_threads, proc_bind_clause(flags));
  unsigned size = self->size;
  reductions_allocate(*region.data, size);
  region_run(self, as_region_fn(run_with_reductions), &region, sizeof region);
  return size;
}

void GOMP_teams_reg(void (*fn)(void *), void *data, unsigned num_teams, unsigned thread_limit,
                    unsigned flags) {
  struct member *self = this_member();
  num_teams = league_size(self, num_teams, thread_limit, flags & OMP_LITE_TEAMS_ONLY_FORK);
  if (watched(WATCH_ANY))
    tool_teams(self, fn, data, num_teams, thread_limit, CALL_SITE);
  else
    league_run(self, fn, data, num_teams, thread_limit);
}

// Stock GCC's teams construct inside a target region has no function of its own. So it has one team
// in the older form, and in the newer its teams are the iterations of a loop.
void GOMP_teams(unsigned num_teams, unsigned thread_limit) {
  (void)num_teams;
  thread_limit = thread_limit ? thread_limit : (unsigned)omp_get_teams_thread_limit();
  if (thread_limit)
    current_task(this_member())->icvs.thread_limit = MIN(thread_limit, INT_MAX);
}

bool GOMP_teams4(unsigned num_teams_low, unsigned num_teams_high, unsigned thread_limit,
                 bool first) {
  struct team *team = this_member()->team->shape.initial;
  if (first) {
    GOMP_teams(num_teams_high, thread_limit);
    team->team_number = 0;
    team->team_count = MAX(num_teams_low, 1);
    return true;
  }
  if (++team->team_number < team->team_count)
    return true;
  team->team_number = 0;
  team->team_count = 1;
  return false;
}

void GOMP_barrier(void) {
  barrier(0);
}

bool GOMP_barrier_cancel(void) {
  return barrier_is_cancelled(0);
}

static bool is_cancelled(const struct member *self, int which) {
  if (which & (CANCEL_LOOP | CANCEL_SECTIONS))
    return self->size > 1 && load_relaxed(&self->team->cancelled_loop) == self->epoch;
  return task_cancelled(self, which & CANCEL_TASKGROUP ? self->task->group : NULL);
}

bool GOMP_cancellation_point(int which) {
  const struct member *self = this_member();
  bool cancelled = settings.cancellation && is_cancelled(self, which);
  if (cancelled && watched(WATCH_ANY))
    tool_cancel(which, ompt_cancel_detected, CALL_SITE);
  return cancelled;
}

bool GOMP_cancel(int which, bool do_cancel) {
  struct member *self = this_member();
  if (!settings.cancellation || !do_cancel)
    return GOMP_cancellation_point(which);
  if (watched(WATCH_ANY))
    tool_cancel(which, ompt_cancel_activated, CALL_SITE);
  if (which & (CANCEL_LOOP | CANCEL_SECTIONS)) {
    loop_cancel(self);
  } else if (which & CANCEL_TASKGROUP) {
    struct taskgroup *group = self->task->group;
    while (group && group->implicit && group->outer)
      group = group->outer;
    if (group)
      store_relaxed(&group->cancelled, true);
  } else if (self->size > 1) {
    team_set_state(self->team, TEAM_CANCELLED);
  }
  return true;
}
