// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Tasks with dependences that are too short to be worth handing over.
//
// They wait in no deque, so a full one never turns them into plain calls. Instead, a member that
// runs them times a few, and tells their creator of a function that is always quick. The creator
// then calls such a task at once if it is ready, and times each call: one slow call ends that.
#include "base/spin.h"
#include "core/team.h"

enum { TIMED_EVERY = 8, QUICK_SAMPLES = 16, EARLIER_SIBLINGS = 256, SLOW_CALL_NS = MICROSECOND };

static unsigned slot_of(void (*fn)(void *)) {
  return (hash_address((const void *)fn) >> 32) % GRAIN_SLOTS;
}

void grain_run(struct member *self, const struct job *job) {
  if (++self->grain.runs % TIMED_EVERY) {
    job->fn(job->arguments);
    return;
  }
  uint64_t start = rough_ns();
  job->fn(job->arguments);
  bool quick = rough_ns() - start < theft_ns(self) / 2;
  unsigned slot = slot_of(job->fn);
  struct streak *streak = &self->grain.streaks[slot];
  if (!quick || streak->fn != job->fn)
    *streak = (struct streak){job->fn, 0};
  else if (++streak->length % QUICK_SAMPLES == 0)
    store_relaxed(&job->home->quick_functions[slot], job->fn);
}

// The first tasks of a graph are always deferred, as they may be few and long this time.
bool grain_is_tiny(const struct member *self, void (*fn)(void *)) {
  const struct task *parent = self->task;
  return load_relaxed(&self->quick_functions[slot_of(fn)]) == fn && self->seat.depth == 0 &&
         parent->scope.job && parent->dependences &&
         dependences_counted(parent) >= EARLIER_SIBLINGS;
}

void grain_judge_call(struct member *self, void (*fn)(void *), uint64_t nanoseconds) {
  if (nanoseconds > SLOW_CALL_NS)
    store_relaxed(&self->quick_functions[slot_of(fn)], NULL);
}
