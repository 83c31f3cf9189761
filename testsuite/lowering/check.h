// What the C and C++ lowering tests share. It uses no directive, so it is right whatever is wrong.

#ifndef CHECK_H
#define CHECK_H

#undef NDEBUG
#include <assert.h>
#include <omp.h>
#include <stdbool.h>
#include <unistd.h>

#define CHECK(...) assert((__VA_ARGS__))

// Checks a condition for each `k` from 0 up to `count`.
#define CHECK_EACH(k, count, ...)                                                                  \
  for (int k = 0; k < (count); k++)                                                                \
  CHECK(__VA_ARGS__)

#define PRAGMA(...) _Pragma(#__VA_ARGS__)
#define OMP(...) PRAGMA(omp __VA_ARGS__)

// Many lowering faults show as a hang, often with every core spinning.
__attribute__((constructor)) static void limit_run_time(void) {
  alarm(30);
}

static inline int me(void) {
  return omp_get_thread_num();
}

// Returns a value that the compiler cannot know.
static inline int opaque(int value) {
  volatile int hidden = value;
  return hidden;
}

// Returns the count before.
static inline int bump(int *counter) {
  return __atomic_fetch_add(counter, 1, __ATOMIC_SEQ_CST);
}

static inline int peek(const int *counter) {
  return __atomic_load_n(counter, __ATOMIC_SEQ_CST);
}

// Waits for other threads to bump a counter, and fails instead of hanging if they never do.
static inline void await(const int *counter, int count) {
  for (int naps = 0; peek(counter) < count; naps++) {
    CHECK(naps < 100000);
    usleep(100);
  }
}

// Returns once `count` threads have come, which proves that they run side by side.
static inline void meet(int *counter, int count) {
  bump(counter);
  await(counter, count);
}

// Gives a thread that ought to be waiting the time to show that it is not.
static inline void linger(void) {
  usleep(2000);
}

#endif
