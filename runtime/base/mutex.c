// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The contended path of the lock: poll ever more rarely, then sleep.
#include "base/mutex.h"
#include "base/spin.h"

// Each poll takes the cache line from the holder, who is fastest when left alone with it.
static bool poll_for(struct mutex *mutex, unsigned taken) {
  enum { FIRST_GAP = 2, LONGEST_GAP = 128 };
  struct spin spin = {0};
  for (unsigned gap = FIRST_GAP;; gap = MIN(2 * gap, LONGEST_GAP)) {
    for (unsigned i = 0; i < gap; i++)
      cpu_relax();
    unsigned expected = MUTEX_FREE;
    if (load_relaxed(&mutex->state) == MUTEX_FREE &&
        atomic_compare_exchange_strong(&mutex->state, &expected, taken))
      return true;
    if (!spin_check_clock(&spin))
      return false;
  }
}

NOINLINE void mutex_lock_contended(struct mutex *mutex) {
  // Whoever has slept cannot tell whether others still do, so must leave the lock marked.
  for (unsigned taken = MUTEX_HELD; !poll_for(mutex, taken); taken = MUTEX_AWAITED) {
    if (atomic_exchange(&mutex->state, MUTEX_AWAITED) == MUTEX_FREE)
      return;
    futex_wait(&mutex->state, MUTEX_AWAITED);
  }
}
