// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Whether the code that calls one of our own entry points has its standard calls bound to us too.
// If stock libgomp was loaded first, it gets those.
#ifndef OMP_LITE_API_CALLERS_H
#define OMP_LITE_API_CALLERS_H

#include "api/api.h"

// clang-format off
#define FORWARDED_CALLS(X)                                                                         \
  X(GOMP_parallel) X(GOMP_barrier) X(GOMP_cancellation_point) X(GOMP_task) X(GOMP_loop_start)      \
  X(GOMP_loop_ull_start) X(GOMP_loop_ull_runtime_next) X(GOMP_loop_end_nowait)                     \
  X(omp_get_thread_num) X(omp_get_num_threads) X(omp_get_cancellation)
// clang-format on

struct runtime {
#define FIELD(name) __typeof__(name) *(name);
  FORWARDED_CALLS(FIELD)
#undef FIELD
};

// omp_get_level, under a name that no other library can take over.
__attribute__((visibility("hidden"))) int own_get_level(void);

// Code that is known to use this runtime.
struct attached {
  _Atomic uintptr_t size;  // Set last, and cleared first.
  _Atomic uintptr_t start; // 0 if the entry is free.
};

extern struct attached attached[256];

static inline bool attached_holds(const struct attached *entry, const void *code) {
  uintptr_t size = load_acquire(&entry->size);
  return (uintptr_t)code - load_relaxed(&entry->start) < size;
}

const struct runtime *find_other_runtime(const void *code);

// The runtime that gets the standard calls of the module that holds `code`, unless that is this
// one.
static inline const struct runtime *other_runtime(const void *code) {
  return likely(attached_holds(attached, code)) ? NULL : find_other_runtime(code);
}

// If the thread has a member of ours too, that knows nothing of the other runtime's tasks. So this
// turns off its direct calls and its inline taskwait.
void forward_all_tasks(void);

#endif
