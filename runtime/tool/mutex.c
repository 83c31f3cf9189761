// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Locks, critical sections, atomics that take a lock, ordered regions and doacross loops.
#include "tool/records.h"

enum { NO_HINT = 0 };

// ---- The events of any mutex ----

static ompt_state_t waiting_state(ompt_mutex_t kind) {
  switch (kind) {
  case ompt_mutex_critical: return ompt_state_wait_critical;
  case ompt_mutex_atomic: return ompt_state_wait_atomic;
  case ompt_mutex_ordered: return ompt_state_wait_ordered;
  default: return ompt_state_wait_lock;
  }
}

// Returns the state to go back to.
static ompt_state_t block(struct tool_thread *thread, ompt_mutex_t kind, const void *id) {
  ompt_state_t before = thread->state;
  thread->wait_id = (uintptr_t)id;
  thread->state = waiting_state(kind);
  return before;
}

static void unblock(struct tool_thread *thread, ompt_state_t before) {
  thread->state = before;
  thread->wait_id = ompt_wait_id_none;
}

static ompt_state_t request(struct tool_thread *thread, ompt_mutex_t kind, const void *id,
                            const void *code) {
  EMIT(mutex_acquire, kind, NO_HINT, MUTEX_IMPLEMENTATION, (uintptr_t)id, code);
  return block(thread, kind, id);
}

static void acquired(ompt_mutex_t kind, void *id, sync_point *point, const void *code) {
  ORDER_ACQUIRE(point);
  EMIT(mutex_acquired, kind, (uintptr_t)id, code);
}

// ---- Locks ----

static bool is_test(ompt_mutex_t kind) {
  return kind == ompt_mutex_test_lock || kind == ompt_mutex_test_nest_lock;
}

void tool_lock_init(ompt_mutex_t kind, void *lock, unsigned hint, struct call_site site) {
  struct tool_thread *thread = enter_runtime(&site);
  EMIT(lock_init, kind, hint, MUTEX_IMPLEMENTATION, (uintptr_t)lock, site.code);
  leave_runtime(thread);
}

void tool_lock_destroy(ompt_mutex_t kind, void *lock, struct call_site site) {
  struct tool_thread *thread = enter_runtime(&site);
  EMIT(lock_destroy, kind, (uintptr_t)lock, site.code);
  leave_runtime(thread);
}

// `owner` is NULL unless the lock is nestable.
static int take(ompt_mutex_t kind, void *lock, const void *owner) {
  if (owner)
    return nest_lock_acquire(lock, owner, !is_test(kind));
  if (is_test(kind))
    return mutex_try_lock(lock);
  mutex_lock(lock);
  return 1;
}

int tool_lock(ompt_mutex_t kind, void *lock, const void *owner, struct call_site site) {
  struct tool_thread *thread = enter_runtime(&site);
  ompt_state_t before = request(thread, kind, lock, site.code);
  int depth = take(kind, lock, owner);
  unblock(thread, before);
  if (depth == 1)
    acquired(kind, lock, lock, site.code);
  else if (depth)
    EMIT(nest_lock, ompt_scope_begin, (uintptr_t)lock, site.code);
  leave_runtime(thread);
  return depth;
}

void tool_unlock(ompt_mutex_t kind, void *lock, struct call_site site) {
  struct tool_thread *thread = enter_runtime(&site);
  ORDER_RELEASE(lock);
  int depth = 0;
  if (kind == ompt_mutex_nest_lock)
    depth = nest_lock_release(lock);
  else
    mutex_unlock(lock);
  if (depth)
    EMIT(nest_lock, ompt_scope_end, (uintptr_t)lock, site.code);
  else
    EMIT(mutex_released, kind, (uintptr_t)lock, site.code);
  leave_runtime(thread);
}

// ---- Ordered regions and doacross ----

// A point for an iteration of the current loop, or with no numbers for the loop as a whole. One for
// every iteration would take too much memory, and sharing one by chance can only hide a race.
static sync_point *point_for(const struct tool_thread *thread, const uint64_t *numbers,
                             unsigned count) {
  enum { BITS = 14 };
  static uint64_t points[1 << BITS]; // The sanitizer is slower with several points in one word.
  uint64_t hash = hash_address((const void *)thread->task->implicit->loop_key);
  for (unsigned i = 0; i < count; i++)
    hash = hash_address((const void *)((hash ^ hash >> 32) + numbers[i]));
  return (sync_point *)&points[hash >> (64 - BITS)];
}

void tool_ordered_enter(struct member *self, struct call_site site) {
  struct tool_thread *thread = enter_runtime(&site);
  void *id = &self->team->turn;
  ompt_state_t before = request(thread, ompt_mutex_ordered, id, site.code);
  ordered_enter(self);
  unblock(thread, before);
  acquired(ompt_mutex_ordered, id, point_for(thread, NULL, 0), site.code);
  leave_runtime(thread);
}

void tool_ordered_leave(struct member *self, struct call_site site) {
  struct tool_thread *thread = enter_runtime(&site);
  ORDER_RELEASE(point_for(thread, NULL, 0));
  ordered_leave(self);
  EMIT(mutex_released, ompt_mutex_ordered, (uintptr_t)&self->team->turn, site.code);
  leave_runtime(thread);
}

static void report_iteration(struct tool_thread *thread, const uint64_t *iteration, unsigned depth,
                             ompt_dependence_type_t type) {
  if (!CALLBACK(dependences))
    return;
  ompt_dependence_t numbers[depth];
  for (unsigned i = 0; i < depth; i++)
    numbers[i] = (ompt_dependence_t){{iteration[i]}, type};
  EMIT(dependences, &thread->task->data, numbers, depth);
}

void tool_doacross_post(struct member *self, const uint64_t *iteration, struct call_site site) {
  struct tool_thread *thread = enter_runtime(&site);
  unsigned depth = doacross_depth(self);
  report_iteration(thread, iteration, depth, ompt_dependence_type_source);
  if (sanitizer.present) // Even under Archer, which does not follow doacross loops.
    __tsan_release(point_for(thread, iteration, depth));
  doacross_post(self, iteration);
  leave_runtime(thread);
}

void tool_doacross_wait(struct member *self, const uint64_t *iteration, struct call_site site) {
  struct tool_thread *thread = enter_runtime(&site);
  unsigned depth = doacross_depth(self);
  ompt_state_t before = block(thread, ompt_mutex_ordered, &self->team->turn);
  doacross_wait(self, iteration);
  unblock(thread, before);
  if (sanitizer.present)
    __tsan_acquire(point_for(thread, iteration, depth));
  report_iteration(thread, iteration, depth, ompt_dependence_type_sink);
  leave_runtime(thread);
}
