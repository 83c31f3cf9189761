// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// A four-byte lock that is free when zero, as omp_lock_t and named criticals require.
#ifndef OMP_LITE_BASE_MUTEX_H
#define OMP_LITE_BASE_MUTEX_H

#include "base/base.h"

enum { MUTEX_FREE, MUTEX_HELD, MUTEX_AWAITED };

struct mutex {
  atomic_uint state;
};

void mutex_lock_contended(struct mutex *mutex);

static inline bool mutex_try_lock(struct mutex *mutex) {
  unsigned expected = MUTEX_FREE;
  return atomic_compare_exchange_strong(&mutex->state, &expected, MUTEX_HELD);
}

static inline void mutex_lock(struct mutex *mutex) {
  if (unlikely(!mutex_try_lock(mutex)))
    mutex_lock_contended(mutex);
}

static inline void mutex_unlock(struct mutex *mutex) {
  if (unlikely(atomic_exchange(&mutex->state, MUTEX_FREE) == MUTEX_AWAITED))
    futex_wake_one(&mutex->state);
}

// A nestable lock, as big as omp_nest_lock_t. `owner` is anything that identifies one.
struct nest_lock {
  struct mutex mutex;
  int depth;
  _Atomic(const void *) owner;
};

// These return the new depth: 0 if the lock is taken and `block` is false.
static inline int nest_lock_acquire(struct nest_lock *lock, const void *owner, bool block) {
  if (load_relaxed(&lock->owner) != owner) {
    if (block)
      mutex_lock(&lock->mutex);
    else if (!mutex_try_lock(&lock->mutex))
      return 0;
    store_relaxed(&lock->owner, owner);
  }
  return ++lock->depth;
}

static inline int nest_lock_release(struct nest_lock *lock) {
  int depth = --lock->depth;
  if (depth == 0) {
    store_relaxed(&lock->owner, NULL);
    mutex_unlock(&lock->mutex);
  }
  return depth;
}

#endif
