// What the stress scenarios share. They keep their results in plain variables, so that under
// ThreadSanitizer they also show that the runtime orders all that OpenMP says it does.
#ifndef STRESS_H
#define STRESS_H

#undef NDEBUG
#include <assert.h>
#include <omp.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

#define CHECK(...) assert((__VA_ARGS__))
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

enum { MOST_THREADS = 256 };

// A number below `bound`. Threads that start with the same seed draw the same numbers.
static inline unsigned draw(uint64_t *seed, unsigned bound) {
  uint64_t mixed = *seed += UINT64_C(0x9e3779b97f4a7c15);
  mixed = (mixed ^ mixed >> 32) * UINT64_C(0xd6e8feb86659fd93);
  return (mixed ^ mixed >> 32) % bound;
}

// A hash of a sequence, in which order matters.
static inline uint64_t extend(uint64_t hash, uint64_t item) {
  return hash * 1000003 + item + 1;
}

// Now and then delays the calling thread, so that the others get ahead or fall asleep.
void jitter(void);

typedef void scenario(uint64_t seed, int threads);
scenario worksharing, cancellation, reductions, leagues, nesting;
scenario task_trees, task_graphs, detached_tasks, taskloops;
scenario direct_calls, batches, gathering;

#endif
