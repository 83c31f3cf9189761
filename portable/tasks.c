// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The stubs for a task that goes to the runtime, and for OpenMP 6.0's clauses.
#include "portable.h"

static NOINLINE void standard_task(void (*fn)(void *), void *data, size_t size) {
  enum { ALIGNMENT = 16 };
  GOMP_task(fn, data, NULL, size, ALIGNMENT, true, 0, NULL, 0, NULL);
}

void omp_lite_task_stub(void (*fn)(void *), void *data, size_t size) {
  if (is_attached())
    omp_lite_task(fn, data, size);
  else
    standard_task(fn, data, size);
}

unsigned omp_lite_pool_reductions_stub(uintptr_t *reductions) {
  return is_attached() ? omp_lite_pool_reductions(reductions) : 0;
}

int omp_lite_is_transparent_stub(void) {
  return is_attached() ? omp_lite_is_transparent() : 0;
}
