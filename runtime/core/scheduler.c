// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Which job runs next, and on which thread.
//
// A waiting member takes from its own deque, then from the team's shared queue, which is nearly
// always empty, then from another's deque. With priorities the shared queue comes first. Inside a
// task it takes only that task's descendants, as the specification requires of tied tasks; untied
// ones are treated as tied. Last come the deques of pool jobs, which pool.h explains.
//
// Deferring a task pays only if the task is long, which shows when it has run. A member that takes
// back tiny jobs of its own queues fewer, and one that loses time by stealing steals less often. A
// long job, or a thief that finds nothing, undoes that. So do frequent thefts: the jobs at the top
// of a longer queue are older and larger, and a theft costs as much as many deferrals.
#include "core/family.h"
#include "core/hooks.h"
#include "core/inline_task.h"
#include "core/pool.h"
#include "core/wait.h"

enum {
  SHORTEST_QUEUE = 2,
  TINY_JOB_NS = MICROSECOND,
  LONG_JOB_NS = 20 * MICROSECOND,
  LONGEST_STEAL_DELAY_NS = 16 * MICROSECOND,
  STARVING_NS = 2 * MICROSECOND,
  MOST_PROFIT_NS = 100 * MICROSECOND,
  JOBS_PER_THEFT = 128,
  FREQUENT_THEFTS = 8,
  MOST_ALLOWANCE = 64 * JOBS_PER_THEFT,
};

static bool hangs_under(const struct job *job, const struct job *ancestor) {
  unsigned floor = load_relaxed(&ancestor->level);
  for (unsigned level = load_relaxed(&job->level); job && level > floor; level--)
    job = load_acquire(&job->up);
  return job == ancestor;
}

// The answer is right if `job` stays queued throughout, and otherwise harmless.
static bool may_run(const struct member *self, const struct wait *wait, struct job *job) {
  if (wait->runnable == ANY_TASKS)
    return load_relaxed(&job->epoch) == self->epoch || is_guest(self);
  const struct task *task = self->task;
  ASSERT(wait->runnable == DESCENDANT_TASKS && task->scope.job);
  bool is_child = load_relaxed(&job->parent) == task->scope.job;
  if (likely(wait->needed == ALL_DESCENDANTS))
    return is_child || hangs_under(job, task->scope.job);
  if (is_child && (wait->needed == CHILDREN || OMP_LITE_LOAD(job->has_dependences)))
    return true;
  return wait->needed == TASKGROUP_MEMBERS && hangs_under(job, task->group->scope.job);
}

// ---- The shared queue: jobs with a priority, jobs released by an event, and any overflow ----

// A guest cannot run the team's jobs, so a member that waits for a guest must run any that the
// guest may be waiting for. If a lineage has been cut, there is no telling which those are.
static bool may_hold_up_guest(const struct member *self, const struct team_pool *pool,
                              const struct job *job) {
  if (load_relaxed(&pool->has_cut_lineage) && load_relaxed(&pool->present))
    return load_relaxed(&job->epoch) == self->epoch;
  const struct job *own = self->task->scope.job;
  bool has_passed_guest = false;
  while ((job = load_acquire(&job->up)) && job != own)
    has_passed_guest |= is_guest(load_relaxed(&job->runner));
  return job && has_passed_guest;
}

// A task that imports dependences may have to wait for tasks that came before it. They cannot be
// waiting for it.
static bool may_take_shared(const struct member *self, struct wait *wait, struct job *job) {
  if (job->in_pool ? wait->spares_pool_jobs : is_guest(self))
    return false;
  if (may_run(self, wait, job))
    return true;
  const struct household *household = wait->runnable == ANY_TASKS ? NULL : household_of(self->task);
  if (household && household_may_need(household, job))
    return wait->has_taken_relative = true;
  const struct team_pool *pool = load_acquire(&self->team->pool);
  return (pool && !job->in_pool && may_hold_up_guest(self, pool, job));
}

// A job that overflows a deque goes before its equals, where a taskwait for it will look first.
NOINLINE void share_job(struct job *job, bool goes_first) {
  struct team *team = job->home->team;
  struct team_pool *pool = load_acquire(&team->pool);
  job->in_pool &= pool != NULL; // A fork may have taken it away.
  unsigned size = team->shape.size;
  uint64_t epoch = load_relaxed(&job->epoch);
  mutex_lock(&team->lock);
  struct job **link = &team->first_job;
  int64_t least_ahead = (int64_t)job->priority + goes_first;
  if (team->first_job && team->last_job->priority >= least_ahead)
    link = &team->last_job->next;
  while (*link && (*link)->priority >= least_ahead)
    link = &(*link)->next;
  job->next = *link;
  *link = job;
  if (!job->next)
    team->last_job = job;
  atomic_fetch_add(&team->ever_shared, 1);
  atomic_fetch_add(&team->shared_jobs, 1);
  if (job->in_pool)
    atomic_fetch_add(&pool->shared, 1);
  mutex_unlock(&team->lock);
  // In these two cases it is not only the job's ancestors that may need it.
  if (load_relaxed(&team->has_had_family) || (pool && load_relaxed(&pool->has_cut_lineage)))
    wake_all(team, size);
  if (load_relaxed(&team->has_had_family) && pool && atomic_load(&pool->asleep))
    pool_wake_guests(pool);
  wake_for_job(team, size, epoch, job);
}

static NOINLINE struct job *take_shared(struct member *self, struct wait *wait) {
  struct team *team = self->team;
  if (atomic_load(&team->ever_shared) == wait->shared_when_scanned)
    return NULL;
  mutex_lock(&team->lock);
  struct job *before = NULL, *job = team->first_job;
  for (; job && !may_take_shared(self, wait, job); job = job->next)
    before = job;
  if (job) {
    *(before ? &before->next : &team->first_job) = job->next;
    if (!job->next)
      team->last_job = before;
    atomic_fetch_sub(&team->shared_jobs, 1);
    if (job->in_pool)
      atomic_fetch_sub(&load_relaxed(&team->pool)->shared, 1);
  } else {
    wait->shared_when_scanned = load_relaxed(&team->ever_shared);
  }
  mutex_unlock(&team->lock);
  return job;
}

// For any job but one that a member puts in its own deque.
static NOINLINE void schedule_elsewhere(struct member *self, struct job *job) {
  struct team *team = job->home->team;
  struct team_pool *pool = job->in_pool ? load_acquire(&team->pool) : NULL;
  struct deque *deque = pool && self && !job->priority ? pool_own_deque(self) : NULL;
  if (deque && deque_push(deque, job)) {
    full_fence();
    if (may_have_sleepers(self) || atomic_load(&pool->asleep))
      wake_for_job(team, self->size, self->epoch, deque_size(deque) == 1 ? job : NULL);
    pool_summon(pool, deque_size(deque));
    return;
  }
  share_job(job, self && !job->priority && (pool || !is_guest(self)));
  if (pool)
    pool_summon(pool, load_relaxed(&pool->shared));
}

void schedule(struct member *self, struct job *job) {
  ASSERT(job->fn && (!job->has_dependences || !load_relaxed(&job->blockers)));
  if (unlikely(!self || job->priority || job->in_pool || is_guest(self) ||
               !deque_push(&self->queue.deque, job))) {
    schedule_elsewhere(self, job);
    return;
  }
  full_fence();
  if (unlikely(may_have_sleepers(self)))
    wake_for_job(self->team, self->size, self->epoch,
                 deque_size(&self->queue.deque) == 1 ? job : NULL);
}

// ---- Deques ----

// A member that is about to sleep tries again if it loses a race, as more jobs may lie behind.
static struct job *take_oldest(struct member *self, const struct wait *wait, struct deque *deque,
                               uint64_t *start) {
  int64_t position;
  for (struct job *job; (job = deque_peek(deque, &position));) {
    *start = rough_ns();
    if (may_run(self, wait, job) && deque_take(deque, position))
      return job;
    if (!wait->announced || atomic_load(&deque->top) == position)
      break;
  }
  return NULL;
}

static struct job *steal_from(struct member *self, struct wait *wait, struct member *victim) {
  uint64_t start = 0;
  struct job *job = take_oldest(self, wait, &victim->queue.deque, &start), *exposed;
  if (!start && (wait->spin.waited > STARVING_NS || wait->announced))
    set_queue_limit(&victim->queue, self->queue.max);
  if (!job)
    return NULL;
  if (unlikely(may_have_sleepers(self)) &&
      (exposed = deque_peek(&victim->queue.deque, &(int64_t){0})))
    wake_ancestors(self->team, self->size, exposed);
  if (deque_size(&victim->queue.deque) <= load_relaxed(&victim->queue.limit) / 2)
    stop_plain_calls(victim); // Pairs with allow_plain_calls.
  if (victim != self) {
    wait->stolen_at = rough_ns();
    // This follows the median, which a lost time slice does not upset.
    unsigned step = self->thief.taking_ns / 8 + 1;
    self->thief.taking_ns += wait->stolen_at - start >= self->thief.taking_ns ? step : -step;
  }
  return job;
}

// Judges the last theft by how long it, and all that came of it, kept this member busy. Where a few
// jobs hold most of the work, one good theft pays for many bad ones.
static void judge_theft(struct member *self, struct wait *wait) {
  uint64_t now = rough_ns();
  int64_t gain = (int64_t)(now - wait->stolen_at) - theft_ns(&self->thief);
  self->thief.profit = MAX(MIN(self->thief.profit + gain, MOST_PROFIT_NS), 0);
  bool losing = gain < 0 && !self->thief.profit;
  self->thief.delay = losing ? MIN(2 * self->thief.delay + TINY_JOB_NS / 4, LONGEST_STEAL_DELAY_NS)
                             : self->thief.delay / 4;
  wait->steal_after = losing ? now + self->thief.delay : 0;
  wait->stolen_at = 0;
}

static struct member *next_victim(struct member *self, struct wait *wait) {
  struct neighbours *neighbours = &self->thief.neighbours;
  if (!wait->searching || neighbours->next == neighbours->count)
    neighbours_restart(self);
  wait->searching = true;
  const uint16_t *order = neighbours->order.memory;
  return self->team->members[order[neighbours->next++]];
}

// A member stays with a victim for as long as that has jobs, and then starts again from the
// nearest.
static NOINLINE struct job *steal(struct member *self, struct wait *wait) {
  if (self->size < 2 || is_guest(self)) // The size is 0 before a worker's first region.
    return NULL;
  if (wait->stolen_at)
    judge_theft(self, wait);
  if (wait->steal_after && !wait->announced && rough_ns() < wait->steal_after)
    return NULL;
  wait->steal_after = 0;
  bool everyone = wait->announced || self->cpu_sharers;
  wait->searching &= !everyone;
  for (unsigned tries = MIN(self->size - 1, everyone ? UINT_MAX : 2) + !!self->thief.victim; tries;
       tries--) {
    struct member *victim = self->thief.victim ? self->thief.victim : next_victim(self, wait);
    struct job *job = steal_from(self, wait, victim);
    self->thief.victim = job ? victim : NULL;
    if (job) {
      set_queue_limit(&self->queue, self->queue.max);
      wait->searching = false;
      return job;
    }
  }
  return NULL;
}

static NOINLINE void count_thefts(struct member *self, int64_t thefts) {
  self->queue.allowance = MIN(self->queue.allowance + thefts * JOBS_PER_THEFT, MOST_ALLOWANCE);
  if (self->queue.allowance > FREQUENT_THEFTS * JOBS_PER_THEFT)
    set_queue_limit(&self->queue, MIN(2 * load_relaxed(&self->queue.limit), self->queue.max));
}

// Newest first would never get to the old jobs of a task that keeps starting its successor. And
// where no thief will take the oldest, a task may be polling for one that was made before it.
static bool takes_oldest_first(struct member *self, const struct wait *wait) {
  if (self->size == 1 && self->task == &self->implicit &&
      (wait->runnable == ANY_TASKS || !self->queue.max))
    return true;
  return deque_size(&self->queue.deque) > DEQUE_CAPACITY * 7 / 8;
}

static struct job *take_own(struct member *self, struct wait *wait) {
  struct job *job = unlikely(takes_oldest_first(self, wait)) ? steal_from(self, wait, self) : NULL;
  if (job)
    return job;
  int64_t thefts = load_relaxed(&self->queue.deque.top) - self->queue.seen_top;
  int64_t mark = wait->runnable == ANY_TASKS ? 0 : self->task->mark;
  while ((job = deque_pop(&self->queue.deque, mark)) && unlikely(wait->needed != ALL_DESCENDANTS) &&
         !may_run(self, wait, job))
    share_job(job, false);
  self->queue.seen_top = load_relaxed(&self->queue.deque.top);
  if (unlikely(thefts))
    count_thefts(self, thefts);
  return job;
}

// ---- The pool's deques ----

void share_pool_deque(struct member *self) {
  for (struct job *job; self->pool_deque && (job = deque_pop(self->pool_deque, 0));)
    share_job(job, true);
}

// It takes from the top, so that the marks of its tasks stay true.
void share_own_jobs(struct member *self) {
  int64_t position;
  for (struct job *job; (job = deque_peek(&self->queue.deque, &position));)
    if (deque_take(&self->queue.deque, position))
      share_job(job, false);
  share_pool_deque(self);
}

// In a long wait, the member moves aside any that might hide one which is waited for.
static struct job *take_own_pool_job(struct member *self, const struct wait *wait) {
  struct deque *deque = self->pool_deque;
  struct job *job = NULL;
  bool is_long = wait->announced || wait->spin.waited > MILLISECOND;
  if (deque_size(deque) > DEQUE_CAPACITY * 7 / 8) // As for takes_oldest_first.
    job = take_oldest(self, wait, deque, &(uint64_t){0});
  while (!job && (job = deque_newest(deque))) {
    bool is_allowed = may_run(self, wait, job);
    if ((!is_allowed && !is_long) || !deque_pop(deque, 0))
      return NULL;
    if (!is_allowed) {
      share_job(job, true);
      job = NULL;
    }
  }
  return job;
}

static struct job *steal_pool_job(struct member *self, const struct wait *wait,
                                  struct team_pool *pool) {
  unsigned count = atomic_load(&pool->deque_count);
  for (unsigned step = 0; step < count; step++) {
    unsigned victim = (self->pool_victim + step) % count;
    struct deque *deque = atomic_load(&pool->deques[victim]);
    struct job *job = deque ? take_oldest(self, wait, deque, &(uint64_t){0}) : NULL;
    if (!job)
      continue;
    self->pool_victim = victim;
    const struct job *exposed = deque_peek(deque, &(int64_t){0});
    if (exposed) {
      wake_ancestors(self->team, self->team->shape.size, exposed);
      pool_summon(pool, deque_size(deque));
    }
    return job;
  }
  return NULL;
}

NOINLINE struct job *take_pool_job(struct member *self, struct wait *wait) {
  struct team_pool *pool = load_acquire(&self->team->pool);
  struct job *job = is_guest(self) && load_relaxed(&pool->shared) ? take_shared(self, wait) : NULL;
  if (!job && self->pool_deque)
    job = take_own_pool_job(self, wait);
  return job ? job : steal_pool_job(self, wait, pool);
}

// ---- Running ----

static inline struct job *run(struct member *self, struct job *job) {
  ASSERT(job->home->team == self->team);
  ASSERT(load_relaxed(&self->sleeper.state) == AWAKE);
  return watched(WATCH_ANY) ? tool_hooks->run_job(self, job) : job_run(self, job);
}

static struct job *run_own(struct member *self, struct job *job) {
  // Reading the clock costs as much as a tiny job, and is no use once the queue is short.
  if (self->queue.allowance || load_relaxed(&self->queue.limit) <= SHORTEST_QUEUE) {
    self->queue.allowance -= self->queue.allowance > 0;
    return run(self, job);
  }
  uint64_t start = rough_ns();
  struct job *successor = run(self, job);
  uint64_t took = rough_ns() - start;
  if (took < TINY_JOB_NS)
    set_queue_limit(&self->queue, MAX(load_relaxed(&self->queue.limit) / 4, SHORTEST_QUEUE));
  else if (took > LONG_JOB_NS)
    set_queue_limit(&self->queue, self->queue.max);
  return successor;
}

// What it makes ready may be waiting for the current task, so must not run on top of that.
static NOINLINE void run_relative(struct member *self, struct wait *wait, struct job *job) {
  wait->has_taken_relative = false;
  struct job *successor = run(self, job);
  if (successor)
    schedule(NULL, successor);
  share_own_jobs(self);
}

bool run_a_job(struct member *self, struct wait *wait) {
  struct job *job = NULL;
  bool own = false;
  const atomic_int *shared_jobs = &self->team->shared_jobs;
  if (unlikely(load_relaxed(shared_jobs)) && settings.max_task_priority)
    job = take_shared(self, wait);
  if (!job && wait->successor) {
    job = wait->successor;
    wait->successor = NULL;
  }
  if (!job)
    own = (job = take_own(self, wait));
  if (!job && unlikely(load_relaxed(shared_jobs)))
    job = take_shared(self, wait);
  if (!job)
    job = steal(self, wait);
  if (!job && unlikely(load_relaxed(&self->team->pool)) && !wait->spares_pool_jobs)
    job = take_pool_job(self, wait);
  if (!job)
    return false;
  wait->owes_job = false;
  if (unlikely(wait->announced || wait->successor))
    wait_clean_up(self, wait);
  if (own)
    wait->successor = run_own(self, job);
  else if (likely(!wait->has_taken_relative))
    wait->successor = run(self, job);
  else
    run_relative(self, wait, job);
  return true;
}

static bool run_one(struct member *self, bool spares_pool_jobs) {
  struct wait wait = {.runnable = DESCENDANT_TASKS, .spares_pool_jobs = spares_pool_jobs};
  bool ran = self->seat.depth <= 0 && self->task->scope.job && run_a_job(self, &wait);
  wait_clean_up(self, &wait);
  return ran;
}

bool run_a_descendant(struct member *self) {
  return run_one(self, false);
}

bool run_a_leftover(struct member *self) {
  return run_one(self, true);
}
