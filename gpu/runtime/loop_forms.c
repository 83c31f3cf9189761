// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The ABI has a name for every schedule, ordering and type of loop. Each is a call of loop.c.
#include "state.h"

#define BOUNDS_long long start, long end, long step
#define BOUNDS_ull bool up, ull start, ull end, ull step
#define PASS_long step > 0, start, end, step, true
#define PASS_ull up, start, end, step, false

// What differs between schedules that take a chunk size and those that do not.
#define CHUNKED_PARAMETER(T) , T chunk
#define CHUNKED_VALUE chunk
#define PLAIN_PARAMETER(T)
#define PLAIN_VALUE 0

#define START_AND_NEXT(prefix, T, name, schedule, FORM, is_ordered)                                \
  bool prefix##name##_start(BOUNDS_##T FORM##_PARAMETER(T), T *istart, T *iend) {                  \
    return start_loop(PASS_##T, schedule, FORM##_VALUE, is_ordered, istart, iend);                 \
  }                                                                                                \
  bool prefix##name##_next(T *istart, T *iend) {                                                   \
    return next_chunk(istart, iend);                                                               \
  }

#define UNORDERED(prefix, T, name, schedule, FORM)                                                 \
  START_AND_NEXT(prefix, T, name, schedule, FORM, false)

#define ORDERED_AND_DOACROSS(prefix, T, name, schedule, FORM)                                      \
  START_AND_NEXT(prefix, T, ordered_##name, schedule, FORM, true)                                  \
  bool prefix##doacross_##name##_start(unsigned depth, T *counts FORM##_PARAMETER(T), T *istart,   \
                                       T *iend) {                                                  \
    return start_doacross(depth, counts, schedule, FORM##_VALUE, istart, iend);                    \
  }

#define GENERAL_START(name, T, is_ordered)                                                         \
  bool name(BOUNDS_##T, long schedule, T chunk, T *istart, T *iend, uintptr_t *reductions,         \
            void **mem) {                                                                          \
    if (reductions || mem)                                                                         \
      begin_workshare(reductions, mem);                                                            \
    return start_loop(PASS_##T, schedule, chunk, is_ordered, istart, iend);                        \
  }

// clang-format off
#define ORIGINAL_SCHEDULES(X, ...)                                                                 \
  X(__VA_ARGS__, static, SCHEDULE_STATIC, CHUNKED)                                                 \
  X(__VA_ARGS__, dynamic, SCHEDULE_DYNAMIC, CHUNKED)                                               \
  X(__VA_ARGS__, guided, SCHEDULE_GUIDED, CHUNKED)                                                 \
  X(__VA_ARGS__, runtime, SCHEDULE_RUNTIME, PLAIN)

#define NONMONOTONIC_SCHEDULES(X, ...)                                                             \
  X(__VA_ARGS__, nonmonotonic_dynamic, SCHEDULE_DYNAMIC, CHUNKED)                                  \
  X(__VA_ARGS__, nonmonotonic_guided, SCHEDULE_GUIDED, CHUNKED)                                    \
  X(__VA_ARGS__, nonmonotonic_runtime, SCHEDULE_RUNTIME, PLAIN)                                    \
  X(__VA_ARGS__, maybe_nonmonotonic_runtime, SCHEDULE_RUNTIME, PLAIN)

#define LOOPS(prefix, T)                                                                           \
  ORIGINAL_SCHEDULES(ORDERED_AND_DOACROSS, prefix, T)                                              \
  ORIGINAL_SCHEDULES(UNORDERED, prefix, T)                                                         \
  NONMONOTONIC_SCHEDULES(UNORDERED, prefix, T)                                                     \
  GENERAL_START(prefix##start, T, false)                                                           \
  GENERAL_START(prefix##ordered_start, T, true)                                                    \
  bool prefix##doacross_start(unsigned depth, T *counts, long schedule, T chunk, T *istart,        \
                              T *iend, uintptr_t *reductions, void **mem) {                        \
    begin_workshare(reductions, mem);                                                              \
    return start_doacross(depth, counts, schedule, chunk, istart, iend);                           \
  }

LOOPS(GOMP_loop_, long)
LOOPS(GOMP_loop_ull_, ull)
// clang-format on

// ---- Combined with a parallel region, whose function only asks for the next chunk ----

struct parallel_loop {
  void (*fn)(void *);
  void *data;
  struct iterations iterations;
  unsigned schedule;
  uint64_t chunk;
};

static void run_parallel_loop(void *argument) {
  const struct parallel_loop *loop = argument;
  begin_loop(this_member(), &loop->iterations, loop->schedule, loop->chunk, false);
  loop->fn(loop->data);
}

#define REGION void (*fn)(void *), void *data, unsigned num_threads

static NOINLINE void parallel_loop(REGION, BOUNDS_long, unsigned schedule, long chunk,
                                   unsigned flags) {
  struct parallel_loop loop = {fn, data, {start, step, end, 0}, schedule, MAX(chunk, 0)};
  count_iterations(&loop.iterations, step > 0, true);
  GOMP_parallel(run_parallel_loop, &loop, num_threads, flags);
}

#define PARALLEL(prefix, name, schedule, FORM)                                                     \
  void prefix##name(REGION, BOUNDS_long FORM##_PARAMETER(long), unsigned flags) {                  \
    parallel_loop(fn, data, num_threads, start, end, step, schedule, FORM##_VALUE, flags);         \
  }

ORIGINAL_SCHEDULES(PARALLEL, GOMP_parallel_loop_)
NONMONOTONIC_SCHEDULES(PARALLEL, GOMP_parallel_loop_)

// ---- Sections are a cyclic loop over their numbers, from 1 ----

void GOMP_parallel_sections(REGION, unsigned count, unsigned flags) {
  parallel_loop(fn, data, num_threads, 0, count, 1, SCHEDULE_STATIC, 1, flags);
}

unsigned GOMP_sections_start(unsigned count) {
  uint64_t low, number;
  return start_loop(true, 0, count, 1, false, SCHEDULE_STATIC, 1, false, &low, &number) ? number
                                                                                        : 0;
}

unsigned GOMP_sections2_start(unsigned count, uintptr_t *reductions, void **mem) {
  begin_workshare(reductions, mem);
  return GOMP_sections_start(count);
}

unsigned GOMP_sections_next(void) {
  uint64_t low, number;
  return next_chunk(&low, &number) ? number : 0;
}
