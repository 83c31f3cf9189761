// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Finding ThreadSanitizer, and hiding the runtime's own accesses from it.
#include "base/sanitizer.h"

SANITIZER_API void __tsan_ignore_thread_begin(void);
SANITIZER_API void __tsan_ignore_thread_end(void);

struct sanitizer sanitizer;

// A runtime that is itself instrumented is the one being checked, and must hide nothing.
void sanitizer_start(void) {
#ifndef __SANITIZE_THREAD__
  sanitizer.present = sanitizer.wants_order = __tsan_acquire && __tsan_ignore_thread_begin;
#endif
}

NOINLINE bool sanitizer_set_hidden(bool hidden) {
  static _Thread_local bool is_hidden;
  bool before = is_hidden;
  guard_tls_access();
  is_hidden = hidden;
  if (hidden && !before)
    __tsan_ignore_thread_begin();
  else if (before && !hidden)
    __tsan_ignore_thread_end();
  return before;
}
