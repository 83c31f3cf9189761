// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// ThreadSanitizer, if the program was built with it. The runtime itself was not, so the sanitizer
// sees none of its atomics, and learns of just the order that OpenMP promises.
//
// An order is a release and a later acquire of one address, a sync_point. A point keeps all that
// was ever released to it, until its memory is freed.
#ifndef OMP_LITE_BASE_SANITIZER_H
#define OMP_LITE_BASE_SANITIZER_H

#include "base/base.h"

typedef char sync_point;

#define SANITIZER_API __attribute__((weak, visibility("default")))

SANITIZER_API void __tsan_acquire(void *address);
SANITIZER_API void __tsan_release(void *address);
SANITIZER_API void __tsan_func_entry(const void *caller);
SANITIZER_API void __tsan_func_exit(void);

extern struct sanitizer {
  bool present;
  bool has_archer;  // LLVM's Archer is loaded, and reports OpenMP's order instead.
  bool wants_order; // The runtime reports OpenMP's order.
} sanitizer;

void sanitizer_start(void);
// Returns whether the accesses were hidden before.
bool sanitizer_set_hidden(bool hidden);

// The sanitizer does see our calls of memcpy, malloc and free, and would take them for races. So a
// thread's accesses are hidden except while it runs the user's code. These two do not nest.
static inline void sanitizer_hide(void) {
  if (unlikely(sanitizer.present))
    sanitizer_set_hidden(true);
}

static inline void sanitizer_reveal(void) {
  if (unlikely(sanitizer.present))
    sanitizer_set_hidden(false);
}

// `point` is evaluated only if there is a sanitizer to tell.
#define ORDER_RELEASE(point) (unlikely(sanitizer.wants_order) ? __tsan_release(point) : (void)0)
#define ORDER_ACQUIRE(point) (unlikely(sanitizer.wants_order) ? __tsan_acquire(point) : (void)0)

#endif
