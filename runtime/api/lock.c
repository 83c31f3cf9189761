// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Locks, critical sections, and the atomics that the processor cannot do.
#include "api/api.h"

ALWAYS_INLINE void acquire(ompt_mutex_t kind, void *mutex) {
  if (watched_once_adopted())
    tool_lock(kind, mutex, NULL, CALL_SITE);
  else
    mutex_lock(mutex);
}

ALWAYS_INLINE void release(ompt_mutex_t kind, void *mutex) {
  if (watched_once_adopted())
    tool_unlock(kind, mutex, CALL_SITE);
  else if (kind == ompt_mutex_nest_lock)
    nest_lock_release(mutex);
  else
    mutex_unlock(mutex);
}

// The user's locks are counted, for the sake of tasks. That is done while they are held: a
// contended lock is fastest if its holder comes straight back for it.
ALWAYS_INLINE struct member *acquire_counted(ompt_mutex_t kind, void *mutex) {
  acquire(kind, mutex);
  struct member *self = self_or_null();
  note_lock_taken(self);
  return self;
}

ALWAYS_INLINE void release_counted(ompt_mutex_t kind, void *mutex, struct member *self) {
  bool has_leftovers = note_lock_released(self);
  release(kind, mutex);
  if (unlikely(has_leftovers))
    task_run_leftovers(self);
}

static struct global_lock {
  OWN_LINE struct mutex mutex;
  void *_Atomic holder;  // Its thread pointer.
  struct member *member; // The holder's, if it had one. This is quicker than looking it up again.
  unsigned reentries;
} critical, atomic;

static bool is_held_here(struct global_lock *lock) {
  return load_relaxed(&lock->holder) == __builtin_thread_pointer();
}

static void set_held_here(struct global_lock *lock, bool is_held) {
  store_relaxed(&lock->holder, is_held ? __builtin_thread_pointer() : NULL);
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
  acquire(ompt_mutex_atomic, stripe_of(address));
}

void omp_lite_block_unlock(void *address) {
  release(ompt_mutex_atomic, stripe_of(address));
}

// Any other thread that held one does not exist in the child, and would never let go.
static void in_child_of_fork(void) {
  if (!is_held_here(&critical))
    critical = (struct global_lock){0};
  atomic = (struct global_lock){0};
  if (load_relaxed(&stripes_used))
    memset(stripes, 0, sizeof stripes);
}

__attribute__((constructor)) static void watch_for_fork(void) {
  pthread_atfork(NULL, NULL, in_child_of_fork);
}

void GOMP_critical_start(void) {
  critical.member = acquire_counted(ompt_mutex_critical, &critical.mutex);
  set_held_here(&critical, true);
}

void GOMP_critical_end(void) {
  set_held_here(&critical, false);
  release_counted(ompt_mutex_critical, &critical.mutex,
                  likely(critical.member) ? critical.member : self_or_null());
}

// The compiler gives each name a zeroed pointer, which has room for the lock itself.
void GOMP_critical_name_start(void **name) {
  acquire_counted(ompt_mutex_critical, name);
}

void GOMP_critical_name_end(void **name) {
  release_counted(ompt_mutex_critical, name, self_or_null());
}

// A user's combiner runs under this lock, and may have a reduction or an atomic of its own.
void GOMP_atomic_start(void) {
  if (is_held_here(&atomic)) {
    atomic.reentries++;
    return;
  }
  acquire(ompt_mutex_atomic, &atomic.mutex);
  set_held_here(&atomic, true);
}

void GOMP_atomic_end(void) {
  if (atomic.reentries) {
    atomic.reentries--;
    return;
  }
  set_held_here(&atomic, false);
  release(ompt_mutex_atomic, &atomic.mutex);
}

// ---- The lock routines ----
//
// Where one calls another it is a tail call, so a tool still gets the user's return address.

_Static_assert(sizeof(struct mutex) == 4 && sizeof(struct nest_lock) == 16, "the sizes in omp.h");

void omp_init_lock_with_hint(void *lock, int hint) {
  memset(lock, 0, sizeof(struct mutex));
  if (watched_once_adopted())
    tool_lock_init(ompt_mutex_lock, lock, hint, CALL_SITE);
}

void omp_init_lock(void *lock) {
  omp_init_lock_with_hint(lock, 0);
}

void omp_destroy_lock(void *lock) {
  if (watched_once_adopted())
    tool_lock_destroy(ompt_mutex_lock, lock, CALL_SITE);
}

void omp_set_lock(void *lock) {
  acquire_counted(ompt_mutex_lock, lock);
}

void omp_unset_lock(void *lock) {
  release_counted(ompt_mutex_lock, lock, self_or_null());
}

int omp_test_lock(void *lock) {
  bool taken = watched_once_adopted() ? tool_lock(ompt_mutex_test_lock, lock, NULL, CALL_SITE)
                                      : mutex_try_lock(lock);
  if (taken)
    note_lock_taken(self_or_null());
  return taken;
}

void omp_init_nest_lock_with_hint(void *lock, int hint) {
  memset(lock, 0, sizeof(struct nest_lock));
  if (watched_once_adopted())
    tool_lock_init(ompt_mutex_nest_lock, lock, hint, CALL_SITE);
}

void omp_init_nest_lock(void *lock) {
  omp_init_nest_lock_with_hint(lock, 0);
}

void omp_destroy_nest_lock(void *lock) {
  if (watched_once_adopted())
    tool_lock_destroy(ompt_mutex_nest_lock, lock, CALL_SITE);
}

void omp_set_nest_lock(void *lock) {
  acquire_nest_lock(lock, current_task(this_member()), true);
}

int omp_test_nest_lock(void *lock) {
  return acquire_nest_lock(lock, current_task(this_member()), false);
}

void omp_unset_nest_lock(void *lock) {
  release_counted(ompt_mutex_nest_lock, lock, self_or_null());
}
