// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// If stock libgomp was loaded first, it gets all the standard calls of -fopenmp-lite code. Our own
// entry points must then act on its teams and not ours, so they are built from its entry points.
#ifndef OMP_LITE_API_FORWARD_H
#define OMP_LITE_API_FORWARD_H

#include "api/api.h"

// clang-format off
#define FORWARDED_CALLS(X)                                                                         \
  X(GOMP_parallel) X(GOMP_barrier) X(GOMP_single_copy_start) X(GOMP_single_copy_end) X(GOMP_task)  \
  X(GOMP_loop_ull_start) X(GOMP_loop_ull_runtime_next) X(omp_get_thread_num) X(omp_get_num_threads)
// clang-format on

struct runtime {
#define FIELD(name) __typeof__(name) *(name);
  FORWARDED_CALLS(FIELD)
#undef FIELD
};

// A module that calls us.
struct caller {
  _Atomic uintptr_t size; // Set last, and 0 until then.
  uintptr_t start;
  const struct runtime *other; // NULL if it uses this runtime.
};

extern struct caller callers[256];

const struct caller *find_caller(const void *code);

static inline bool caller_holds(const struct caller *caller, const void *code) {
  uintptr_t size = load_acquire(&caller->size);
  return size && (uintptr_t)code - caller->start < size;
}

// The runtime that gets the standard calls of the module that holds `code`, unless that is this
// one.
static inline const struct runtime *other_runtime(const void *code) {
  return (likely(caller_holds(callers, code)) ? callers : find_caller(code))->other;
}

// If the thread has a seat of ours too, that knows nothing of the other runtime's tasks. So this
// turns off its direct calls and its inline taskwait.
void forward_all_tasks(void);
void forward_parallel(const struct runtime *other, region_fn *fn, void *data, unsigned num_threads,
                      unsigned flags);
void *forward_reduce(const struct runtime *other, void *mine, bool first);
// The table follows a pointer that is not null, which tells it from one of ours.
void **forward_gather(const struct runtime *other, const void *mine);
void forward_gather_end(void **all);
struct omp_lite_loop *forward_loop_begin(const struct runtime *other, uint64_t count,
                                         unsigned schedule, uint64_t chunk);
struct omp_lite_loop *forward_loop_next(const struct runtime *other);

#endif
