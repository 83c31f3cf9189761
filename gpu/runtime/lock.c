// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Locks, `critical`, and the atomic operations that need a lock. Each excludes across all teams.
#include "state.h"

// Only its own thread can reach a lock in local memory.
static NOINLINE bool try_lock(uint32_t *word) {
  if (is_local(word))
    return !*word && (*word = 1);
  return !LOAD(relaxed, gpu, word) && !ATOM(acquire, gpu, "exch.b", word, 1);
}

NOINLINE void omp_set_lock(void *lock) {
  WAIT_UNTIL(DEVICE, try_lock(lock));
}

void omp_unset_lock(void *lock) {
  uint32_t *word = lock;
  if (is_local(word))
    *word = 0;
  else
    STORE(release, gpu, word, 0);
}

int omp_test_lock(void *lock) {
  return try_lock(lock);
}

void omp_init_lock(void *lock) {
  __builtin_memset(__builtin_assume_aligned(lock, sizeof(uint32_t)), 0, sizeof(uint32_t));
}

void omp_init_lock_with_hint(void *lock, int hint) {
  (void)hint;
  omp_init_lock(lock);
}

void omp_destroy_lock(void *lock) {
  (void)lock;
}

// ---- Constructs ----

__attribute__((used)) uint32_t omp_lite_critical_lock, omp_lite_atomic_lock;

void GOMP_critical_start(void) {
  omp_set_lock(&omp_lite_critical_lock);
}

void GOMP_critical_end(void) {
  omp_unset_lock(&omp_lite_critical_lock);
}

// The name's variable is itself the lock.
void GOMP_critical_name_start(void **name) {
  omp_set_lock(name);
}

void GOMP_critical_name_end(void **name) {
  omp_unset_lock(name);
}

void GOMP_atomic_start(void) {
  omp_set_lock(&omp_lite_atomic_lock);
}

void GOMP_atomic_end(void) {
  omp_unset_lock(&omp_lite_atomic_lock);
}

// ---- Nestable locks. A task has no name across the device, so each lists those that it owns. ----

struct __attribute__((may_alias)) nest_lock {
  uint32_t word, depth;
  struct nest_lock *next_held;
};

// The link to the lock in the current task's list, or the null at its end.
static NOINLINE struct nest_lock **find_held(const struct nest_lock *lock) {
  struct nest_lock **link = &this_member()->task->held;
  while (*link && *link != lock)
    link = &(*link)->next_held;
  return link;
}

NOINLINE int omp_test_nest_lock(void *address) {
  struct nest_lock *lock = address, **link = find_held(lock);
  if (!*link) {
    if (!try_lock(&lock->word))
      return 0;
    lock->next_held = NULL;
    *link = lock;
  }
  return ++lock->depth;
}

void omp_set_nest_lock(void *lock) {
  WAIT_UNTIL(DEVICE, omp_test_nest_lock(lock));
}

NOINLINE void omp_unset_nest_lock(void *address) {
  struct nest_lock *lock = address, **link = find_held(lock);
  if (!*link)
    stop("omp_unset_nest_lock: the task does not own the lock");
  if (--lock->depth)
    return;
  *link = lock->next_held;
  omp_unset_lock(&lock->word);
}

void omp_init_nest_lock(void *lock) {
  *(struct nest_lock *)lock = (struct nest_lock){0};
}

void omp_init_nest_lock_with_hint(void *lock, int hint) {
  (void)hint;
  omp_init_nest_lock(lock);
}

void omp_destroy_nest_lock(void *lock) {
  (void)lock;
}
