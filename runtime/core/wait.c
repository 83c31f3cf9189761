// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Sleeping and waking. wait.h explains the protocol.
#include "core/hooks.h"
#include "core/pool.h"
#include "core/wait.h"

static struct sleepers *sleepers_around(const struct member *member) {
  return &member->team->sleepers[member->index / SLEEPERS_PER_WORD];
}

static uint64_t sleeper_bit(const struct member *member) {
  return UINT64_C(1) << member->index % SLEEPERS_PER_WORD;
}

static void set_asleep(struct member *self, const struct wait *wait) {
  if (unlikely(is_guest(self))) { // It has no bit, and is found only as the runner of a job.
    atomic_fetch_add(&load_relaxed(&self->team->pool)->asleep, 1);
    return;
  }
  atomic_fetch_or(&sleepers_around(self)->sets[ALL_SLEEPERS], sleeper_bit(self));
  if (wait->runnable != NO_TASKS)
    atomic_fetch_or(&sleepers_around(self)->sets[wait->runnable], sleeper_bit(self));
}

static void set_awake(struct member *self, const struct wait *wait) {
  if (unlikely(is_guest(self))) {
    atomic_fetch_sub(&load_relaxed(&self->team->pool)->asleep, 1);
    return;
  }
  atomic_fetch_and(&sleepers_around(self)->sets[ALL_SLEEPERS], ~sleeper_bit(self));
  if (wait->runnable != NO_TASKS)
    atomic_fetch_and(&sleepers_around(self)->sets[wait->runnable], ~sleeper_bit(self));
}

static void retract(struct member *self, struct wait *wait) {
  ASSERT(wait->announced);
  wait->owes_job |= atomic_exchange(&self->sleeper.state, AWAKE) == WOKEN_FOR_JOB;
  set_awake(self, wait);
  wait->announced = false;
}

static void announce(struct member *self, struct wait *wait) {
  ASSERT(load_relaxed(&self->sleeper.state) == AWAKE);
  ASSERT(!wait->successor);
  bool in_task = wait->runnable == DESCENDANT_TASKS;
  store_relaxed(&self->sleeper.awaited, in_task ? (uintptr_t)self->task->scope.job : wait->key);
  store_relaxed(&self->sleeper.epoch, self->epoch);
  atomic_store(&self->sleeper.state, ASLEEP);
  set_asleep(self, wait);
  if (wait->alarm)
    atomic_raise(wait->alarm, wait->urgency);
  full_fence();
  wait->announced = true;
  if (wait->unfenced_waker && !fence_all_threads()) { // Then it is not safe to sleep for good.
    retract(self, wait);
    nap();
  }
}

static void wake_one_idle(struct team *team, unsigned size, uint64_t epoch);

NOINLINE void wait_clean_up(struct member *self, struct wait *wait) {
  if (wait->announced)
    retract(self, wait);
  if (wait->owes_job)
    wake_one_idle(self->team, self->team->shape.size, self->epoch);
  wait->owes_job = false;
  if (wait->successor)
    schedule(self, wait->successor);
  wait->successor = NULL;
}

static bool gives_up(const struct wait *wait, unsigned state) {
  return state & TEAM_FORKED || (state & TEAM_BROKEN && !wait->outlasts_broken_team) ||
         (state & TEAM_CANCELLED && wait->cancellable);
}

static void block(struct member *self, struct wait *wait) {
  wait->owes_job = false; // It has just searched everywhere.
  while (load_acquire(&self->sleeper.state) == ASLEEP)
    futex_wait(&self->sleeper.state, ASLEEP);
  retract(self, wait);
  spin_woken(&wait->spin);
}

NOINLINE bool wait_step(struct member *self, struct wait *wait) {
  unsigned state = load_acquire(&self->team->state);
  wait->spin.cpu_sharers = self->cpu_sharers;
  if (unlikely(state) && gives_up(wait, state))
    return false;
  if (wait->runnable != NO_TASKS && expects_tasks(self) && run_a_job(self, wait)) {
    wait->spin = (struct spin){.idle = wait->spin.idle};
    return true;
  }
  if (watched(WATCH_ANY))
    tool_hooks->idle();
  if (unlikely(wait->announced)) {
    block(self, wait);
    wait->spin = (struct spin){.idle = wait->spin.idle};
  } else if (unlikely(!spin_again(&wait->spin))) {
    announce(self, wait);
  }
  return true;
}

NOINLINE bool wake_sleeper(struct member *member, enum sleep_state reason) {
  if (!atomic_compare_exchange_strong(&member->sleeper.state, &(unsigned){ASLEEP}, reason))
    return false;
  futex_wake_one(&member->sleeper.state);
  return true;
}

// The first member of a set from `index` on, or `size` if there is none.
static unsigned next_sleeper(const struct team *team, unsigned set, unsigned index, unsigned size) {
  for (; index < size; index = (index | (SLEEPERS_PER_WORD - 1)) + 1) {
    uint64_t bits = atomic_load(&team->sleepers[index / SLEEPERS_PER_WORD].sets[set]) >>
                    index % SLEEPERS_PER_WORD;
    if (unlikely(bits))
      return MIN(index + __builtin_ctzl(bits), size);
  }
  return size;
}

#define FOR_EACH_SLEEPER(index, team, set, size)                                                   \
  for (unsigned(index) = next_sleeper(team, set, 0, size); (index) < (size);                       \
       (index) = next_sleeper(team, set, (index) + 1, size))

void wake_waiting_for(const struct member *self, uint64_t key) {
  struct team *team = self->team;
  FOR_EACH_SLEEPER (index, team, ALL_SLEEPERS, self->size)
    if (load_relaxed(&team->members[index]->sleeper.awaited) == key)
      wake(team->members[index]);
}

void wake_all(struct team *team, unsigned size) {
  FOR_EACH_SLEEPER (index, team, ALL_SLEEPERS, size)
    wake(team->members[index]);
}

// A member that has yet to hear of the fork, or of a barrier's end, would waste the wake-up.
static void wake_one_idle(struct team *team, unsigned size, uint64_t epoch) {
  FOR_EACH_SLEEPER (index, team, ANY_TASKS, size)
    if (atomic_load(&team->members[index]->sleeper.state) == ASLEEP &&
        load_relaxed(&team->members[index]->sleeper.epoch) == epoch &&
        wake_sleeper(team->members[index], WOKEN_FOR_JOB))
      return;
}

static void wake_if_waiting_in(const struct job *ancestor) {
  struct member *runner = load_relaxed(&ancestor->runner);
  if (runner && load_relaxed(&runner->sleeper.awaited) == (uintptr_t)ancestor)
    wake(runner);
}

// The job may have been run and recycled meanwhile. Then nobody needs waking, and the walk may lead
// anywhere.
NOINLINE void wake_ancestors(struct team *team, unsigned size, const struct job *job) {
  enum { LONGEST_WALK = 64 };
  const struct team_pool *pool = load_acquire(&team->pool);
  if (next_sleeper(team, DESCENDANT_TASKS, 0, size) == size &&
      !(pool && atomic_load(&pool->asleep)))
    return;
  const struct job *parent = load_acquire(&job->parent);
  if (parent)
    wake_if_waiting_in(parent);
  for (int steps = 0; steps < LONGEST_WALK; steps++) {
    if (!(job = load_acquire(&job->up)))
      return;
    wake_if_waiting_in(job);
  }
  FOR_EACH_SLEEPER (index, team, DESCENDANT_TASKS, size)
    wake(team->members[index]);
}

NOINLINE void wake_for_job(struct team *team, unsigned size, uint64_t epoch,
                           const struct job *exposed) {
  wake_one_idle(team, size, epoch);
  if (exposed)
    wake_ancestors(team, size, exposed);
}
