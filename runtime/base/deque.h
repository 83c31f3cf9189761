// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// A bounded work-stealing deque (Chase and Lev, 2005). testsuite/model/deque.pml models it.
//
// The owner pushes and pops at the bottom; thieves take from the top. Only the last item is ever
// contested, and a compare-and-swap on `top` decides it. A thief looks first and takes afterwards,
// so it can refuse an item; what it saw was true if the taking succeeds.
#ifndef OMP_LITE_BASE_DEQUE_H
#define OMP_LITE_BASE_DEQUE_H

#include "base/base.h"

enum { DEQUE_CAPACITY = 1024 };

struct deque {
  OWN_LINE _Atomic int64_t top;
  OWN_LINE _Atomic int64_t bottom;
  _Atomic(void *) *slots; // Allocated by the first push.
};

// Exact for the owner, but for thefts under way.
static inline int64_t deque_size(struct deque *deque) {
  return load_relaxed(&deque->bottom) - load_relaxed(&deque->top);
}

// Returns false if the deque is full.
static inline bool deque_push(struct deque *deque, void *item) {
  int64_t bottom = load_relaxed(&deque->bottom);
  ASSERT(item && bottom >= load_relaxed(&deque->top));
  if (unlikely(bottom - load_acquire(&deque->top) >= DEQUE_CAPACITY))
    return false;
  if (unlikely(!deque->slots))
    deque->slots =
        allocate_zeroed(DEQUE_CAPACITY * sizeof *deque->slots, CACHE_LINE, "a task queue");
  store_release(&deque->slots[(uint64_t)bottom % DEQUE_CAPACITY], item);
  store_release(&deque->bottom, bottom + 1); // Pairs with deque_peek.
  return true;
}

// The newest item, if it was pushed when `bottom` was at least `mark`; otherwise NULL.
static inline void *deque_pop(struct deque *deque, int64_t mark) {
  int64_t last = load_relaxed(&deque->bottom) - 1;
  if (last < mark || last < load_relaxed(&deque->top))
    return NULL;
  atomic_store(&deque->bottom, last); // Either a thief sees this, or we see its theft.
  int64_t top = atomic_load(&deque->top);
  void *item = load_relaxed(&deque->slots[(uint64_t)last % DEQUE_CAPACITY]);
  if (top < last)
    return item;
  bool won = top == last && atomic_compare_exchange_strong(&deque->top, &top, last + 1);
  store_release(&deque->bottom, last + 1);
  return won ? item : NULL;
}

// What the owner's deque_pop would return, unless a thief comes first.
static inline void *deque_newest(struct deque *deque) {
  int64_t last = load_relaxed(&deque->bottom) - 1;
  if (last < load_relaxed(&deque->top))
    return NULL;
  return load_relaxed(&deque->slots[(uint64_t)last % DEQUE_CAPACITY]);
}

// The oldest item or NULL. Until deque_take succeeds, someone else may be using it.
static inline void *deque_peek(struct deque *deque, int64_t *position) {
  *position = atomic_load(&deque->top);
  if (*position >= atomic_load(&deque->bottom))
    return NULL;
  return load_acquire(&deque->slots[(uint64_t)*position % DEQUE_CAPACITY]);
}

static inline bool deque_take(struct deque *deque, int64_t position) {
  return atomic_compare_exchange_strong(&deque->top, &position, position + 1);
}

#endif
