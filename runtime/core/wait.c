// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Sleeping and waking. wait.h explains the protocol.
#include "core/wait.h"
#include "tool/tool.h"

static void retract(struct member *self, struct wait *wait) {
  store_relaxed(&self->asleep, false);
  atomic_fetch_and(&self->team->sleepers[self->index / SLEEPERS_PER_WORD],
                   ~(UINT64_C(1) << self->index % SLEEPERS_PER_WORD));
  wait->announced = false;
}

static void announce(struct member *self, struct wait *wait) {
  store_relaxed(&self->appetite, wait->appetite);
  store_relaxed(&self->awaited, wait->key);
  atomic_store(&self->asleep, true);
  atomic_fetch_or(&self->team->sleepers[self->index / SLEEPERS_PER_WORD],
                  UINT64_C(1) << self->index % SLEEPERS_PER_WORD);
  full_fence();
  wait->announced = true;
  if (wait->unfenced_waker && !fence_all_threads()) { // Then it is not safe to sleep for good.
    retract(self, wait);
    nap();
  }
}

NOINLINE void wait_clean_up(struct member *self, struct wait *wait) {
  if (wait->announced)
    retract(self, wait);
  if (wait->successor)
    schedule(self, wait->successor);
  wait->successor = NULL;
}

static bool gives_up(const struct wait *wait, unsigned state) {
  return state & TEAM_FORKED || (state & TEAM_BROKEN && !wait->steadfast) ||
         (state & TEAM_CANCELLED && wait->cancellable);
}

NOINLINE bool wait_step(struct member *self, struct wait *wait) {
  unsigned state = load_acquire(&self->team->state);
  wait->spin.rivals = self->rivals;
  if (unlikely(state) && gives_up(wait, state))
    return false;
  if (wait->appetite != NO_TASKS && load_relaxed(&self->team->has_tasks) &&
      run_a_job(self, wait, wait->announced)) {
    wait->spin = (struct spin){.idle = wait->spin.idle};
    return true;
  }
  if (watched(WATCH_ANY))
    tool_idle();
  if (unlikely(wait->announced)) {
    while (load_acquire(&self->asleep))
      futex_wait(&self->asleep, true);
    retract(self, wait);
    spin_woken(&wait->spin);
    wait->spin = (struct spin){.idle = wait->spin.idle};
  } else if (unlikely(!spin_again(&wait->spin))) {
    announce(self, wait);
  }
  return true;
}

NOINLINE bool wake_sleeper(struct member *member) {
  if (!atomic_exchange(&member->asleep, false))
    return false;
  futex_wake_one(&member->asleep);
  return true;
}

// The first announced member from `index` on, or `size` if there is none.
static unsigned next_sleeper(const struct team *team, unsigned index, unsigned size) {
  for (; index < size; index = (index | (SLEEPERS_PER_WORD - 1)) + 1) {
    uint64_t bits =
        atomic_load(&team->sleepers[index / SLEEPERS_PER_WORD]) >> index % SLEEPERS_PER_WORD;
    if (unlikely(bits))
      return MIN(index + __builtin_ctzl(bits), size);
  }
  return size;
}

#define FOR_EACH_SLEEPER(index, team, size)                                                        \
  for (unsigned(index) = next_sleeper(team, 0, size); (index) < (size);                            \
       (index) = next_sleeper(team, (index) + 1, size))

void wake_waiting_for(const struct member *self, uint64_t key) {
  struct team *team = self->team;
  FOR_EACH_SLEEPER (index, team, self->size)
    if (load_relaxed(&team->members[index]->awaited) == key)
      wake(team->members[index]);
}

void wake_all(struct team *team, unsigned size) {
  FOR_EACH_SLEEPER (index, team, size)
    wake(team->members[index]);
}

static bool wake_with_appetite(struct member *member, enum appetite appetite) {
  return load_relaxed(&member->appetite) == appetite && atomic_load(&member->asleep) &&
         wake_sleeper(member);
}

NOINLINE void wake_for_job(struct team *team, unsigned size, bool widely) {
  FOR_EACH_SLEEPER (index, team, size)
    if (wake_with_appetite(team->members[index], ANY_TASKS)) {
      if (!widely)
        return;
      break;
    }
  // There is no telling which of these the job descends from.
  FOR_EACH_SLEEPER (index, team, size)
    wake_with_appetite(team->members[index], DESCENDANT_TASKS);
}
