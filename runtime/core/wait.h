// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The one way in which a member waits: poll, run tasks if that is allowed, and in the end sleep.
// testsuite/model/sleep.pml models the protocol.
//
// A sleeper announces itself, fences, tests its condition once more and only then blocks. A waker
// makes the condition true, fences, and looks for announcements. So one of them sees the other, and
// while nobody sleeps, waking costs a read of a line that is already in the waker's cache.
//
// Each new job wakes one member that would run any job. That member then owes the team a job: it
// must take one, or search everywhere in vain, or else pass the wake-up on. A member that waits
// inside a task is woken only when one of that task's descendants can be stolen.
// testsuite/model/jobs.pml models the first.
#ifndef OMP_LITE_CORE_WAIT_H
#define OMP_LITE_CORE_WAIT_H

#include "base/spin.h"
#include "core/team.h"

// A task that holds a lock runs only the descendants that its wait may depend on, as any other may
// need the lock.
enum needed { ALL_DESCENDANTS, CHILDREN, TASKGROUP_MEMBERS, PREDECESSORS };

struct wait {
  enum runnable runnable;
  uint64_t key;              // For wake_waiting_for.
  bool cancellable;          // Give up if the region is cancelled.
  bool outlasts_broken_team; // Do not give up even if the team is broken.
  bool unfenced_waker;       // So the sleeper must make all threads fence.
  bool spares_pool_jobs;     // It is not really waiting, so leaves them to the free agents.
  enum needed needed;
  atomic_u64 *alarm; // If given, a sleeper raises it to `urgency`, for its waker to test.
  uint64_t urgency;
  struct spin spin;

  bool announced, searching, owes_job;
  bool has_taken_relative; // The job that it has taken may not descend from its task.
  struct job *successor;   // Made ready by the last job run here, and so warm in the cache.
  uint64_t stolen_at, steal_after;
  // The team's `ever_shared`, when the shared queue last had no job for this wait.
  uint64_t shared_when_scanned;
};

// Returns false to give up.
bool wait_step(struct member *self, struct wait *wait);
void wait_clean_up(struct member *self, struct wait *wait);

// Whether the team may have jobs that this member could run.
static inline bool expects_tasks(const struct member *self) {
  return load_relaxed(&self->team->tasks_until) >= self->epoch;
}

// Most waits are for one cache line to arrive, and end within these first polls.
static inline int eager_polls(const struct member *self, enum runnable runnable) {
  bool has_work = runnable != NO_TASKS && expects_tasks(self);
  return has_work || self->cpu_sharers ? 0 : POLLS_PER_CHECK;
}

// Any further arguments initialise fields of the struct wait.
#define WAIT_UNTIL(self, condition, tasks, ...)                                                    \
  do {                                                                                             \
    bool met_ = (condition);                                                                       \
    for (int polls_ = met_ ? 0 : eager_polls(self, tasks); polls_ && !met_; polls_--) {            \
      cpu_relax();                                                                                 \
      met_ = (condition);                                                                          \
    }                                                                                              \
    if (!met_) {                                                                                   \
      struct wait wait_ = {                                                                        \
          .runnable = tasks, .spin.polls = eager_polls(self, tasks), __VA_ARGS__};                 \
      while (wait_step(self, &wait_) && !(condition)) {                                            \
      }                                                                                            \
      if (unlikely(wait_.announced || wait_.successor || wait_.owes_job))                          \
        wait_clean_up(self, &wait_);                                                               \
    }                                                                                              \
  } while (0)

// Delays the first poll of a cache line that another member is about to write. Polling too soon
// takes the line away from the writer, which costs two more transfers. `delay`, in cycles, adapts:
// it grows if only the second or third poll succeeds, and otherwise shrinks.
#define DELAY_FIRST_POLL(delay, condition)                                                         \
  do {                                                                                             \
    enum { STEP_ = 3, LONGEST_ = 300 };                                                            \
    delay_cycles(delay);                                                                           \
    if (!(condition) && (cpu_relax(), (condition) || (cpu_relax(), (condition))))                  \
      (delay) = MIN((delay) + STEP_, LONGEST_);                                                    \
    else                                                                                           \
      (delay) -= (delay) > 0;                                                                      \
  } while (0)

// Before any of the following, the caller has fenced or done an atomic read-modify-write.

bool wake_sleeper(struct member *member, enum sleep_state reason);

static inline void wake(struct member *member) {
  if (unlikely(atomic_load(&member->sleeper.state) == ASLEEP))
    wake_sleeper(member, AWAKE);
}

static inline bool may_have_sleepers(const struct member *self) {
  return self->size > SLEEPERS_PER_WORD || atomic_load(&self->team->sleepers->sets[ALL_SLEEPERS]);
}

void wake_waiting_for(const struct member *self, uint64_t key);
void wake_all(struct team *team, unsigned size);
// Wakes those who wait in a task from which the job descends.
void wake_ancestors(struct team *team, unsigned size, const struct job *job);
// For a new job. `exposed` is that job, unless older ones must be stolen before it.
void wake_for_job(struct team *team, unsigned size, uint64_t epoch, const struct job *exposed);

#endif
