// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The specs link a static program with --wrap, which brings its calls of the allocator here. They
// go on through a table, which heap/start.c can change as it would a dynamic program's GOT.
#include "wrap.h"

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses the names.
#define DECLARE(name) __typeof__(name) __real_##name;
FOR_EACH_HEAP_CALL(DECLARE)

// A program's own allocator may lack these, and asking for them would link glibc's beside it.
#pragma weak __real_aligned_alloc
#pragma weak __real_memalign
#pragma weak __real_mallopt

#define REAL(name) .name = __real_##name,
struct heap_calls omp_lite_wrapped_calls = {FOR_EACH_HEAP_CALL(REAL)};

// A wrapper of the program's own wins.
#define WRAPPER __attribute__((weak))

WRAPPER void *__wrap_malloc(size_t size) {
  return omp_lite_wrapped_calls.malloc(size);
}

WRAPPER void *__wrap_calloc(size_t count, size_t size) {
  return omp_lite_wrapped_calls.calloc(count, size);
}

WRAPPER void *__wrap_realloc(void *memory, size_t size) {
  return omp_lite_wrapped_calls.realloc(memory, size);
}

WRAPPER void __wrap_free(void *memory) {
  omp_lite_wrapped_calls.free(memory);
}

WRAPPER int __wrap_posix_memalign(void **memory, size_t alignment, size_t size) {
  return omp_lite_wrapped_calls.posix_memalign(memory, alignment, size);
}

WRAPPER void *__wrap_aligned_alloc(size_t alignment, size_t size) {
  return omp_lite_wrapped_calls.aligned_alloc(alignment, size);
}

WRAPPER void *__wrap_memalign(size_t alignment, size_t size) {
  return omp_lite_wrapped_calls.memalign(alignment, size);
}

WRAPPER int __wrap_mallopt(int parameter, int value) {
  return omp_lite_wrapped_calls.mallopt(parameter, value);
}
// NOLINTEND(bugprone-reserved-identifier)
