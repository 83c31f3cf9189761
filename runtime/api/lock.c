// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Locks, critical sections, and the atomics that the processor cannot do.
#include "api/api.h"

static struct global_lock {
  OWN_LINE struct mutex mutex;
  const void *holder; // Its thread pointer.
} critical, atomic;

static inline void enter(struct global_lock *lock) {
  mutex_lock(&lock->mutex);
  lock->holder = __builtin_thread_pointer();
}

static inline void leave(struct global_lock *lock) {
  lock->holder = NULL;
  mutex_unlock(&lock->mutex);
}

enum { STRIPE_BITS = 10 };

static struct { OWN_LINE struct mutex mutex; } stripes[1 << STRIPE_BITS];

static atomic_bool stripes_used;

static struct mutex *stripe_of(const void *address) {
  uintptr_t block = (uintptr_t)address / OMP_LITE_LOCKED_BLOCK;
  return &stripes[hash_address((void *)block) >> (64 - STRIPE_BITS)].mutex;
}

void omp_lite_block_lock(void *address) {
  if (!load_relaxed(&stripes_used))
    store_relaxed(&stripes_used, true);
  mutex_lock(stripe_of(address));
}

void omp_lite_block_unlock(void *address) {
  mutex_unlock(stripe_of(address));
}

// Any other thread that held one does not exist in the child, and would never let go.
static void in_child_of_fork(void) {
  if (critical.holder != __builtin_thread_pointer())
    leave(&critical);
  leave(&atomic);
  if (load_relaxed(&stripes_used))
    memset(stripes, 0, sizeof stripes);
}

__attribute__((constructor)) static void watch_for_fork(void) {
  pthread_atfork(NULL, NULL, in_child_of_fork);
}

void GOMP_critical_start(void) {
  enter(&critical);
}

void GOMP_critical_end(void) {
  leave(&critical);
}

// The compiler gives each name a zeroed pointer, which has room for the lock itself.
void GOMP_critical_name_start(void **name) {
  omp_set_lock(name);
}

void GOMP_critical_name_end(void **name) {
  omp_unset_lock(name);
}

void GOMP_atomic_start(void) {
  enter(&atomic);
}

void GOMP_atomic_end(void) {
  leave(&atomic);
}

void omp_init_lock(void *lock) {
  memset(lock, 0, sizeof(struct mutex));
}

void omp_init_lock_with_hint(void *lock, int hint) {
  (void)hint;
  omp_init_lock(lock);
}

void omp_destroy_lock(void *lock) {
  (void)lock;
}

void omp_set_lock(void *lock) {
  mutex_lock(lock);
}

void omp_unset_lock(void *lock) {
  mutex_unlock(lock);
}

int omp_test_lock(void *lock) {
  return mutex_try_lock(lock);
}

_Static_assert(sizeof(struct mutex) == 4 && sizeof(struct nest_lock) == 16, "the sizes in omp.h");

void omp_init_nest_lock(void *lock) {
  memset(lock, 0, sizeof(struct nest_lock));
}

void omp_init_nest_lock_with_hint(void *lock, int hint) {
  (void)hint;
  omp_init_nest_lock(lock);
}

void omp_destroy_nest_lock(void *lock) {
  (void)lock;
}

int nest_lock_acquire(struct nest_lock *lock, const void *owner, bool block) {
  if (load_relaxed(&lock->owner) != owner) {
    if (block)
      mutex_lock(&lock->mutex);
    else if (!mutex_try_lock(&lock->mutex))
      return 0;
    store_relaxed(&lock->owner, owner);
  }
  return ++lock->depth;
}

void omp_set_nest_lock(void *lock) {
  nest_lock_acquire(lock, current_task(this_member()), true);
}

int omp_test_nest_lock(void *lock) {
  return nest_lock_acquire(lock, current_task(this_member()), false);
}

void omp_unset_nest_lock(void *lock) {
  struct nest_lock *nest = lock;
  if (--nest->depth == 0) {
    store_relaxed(&nest->owner, NULL);
    mutex_unlock(&nest->mutex);
  }
}
