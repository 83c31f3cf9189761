// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The functions of glibc's allocator whose calls we see. The list has to agree with `omp_lite_wrap`
// in scripts/templates/paths.specs.in.
#ifndef OMP_LITE_WRAP_H
#define OMP_LITE_WRAP_H

#include <malloc.h>
#include <stdlib.h>

#define FOR_EACH_HEAP_CALL(DO)                                                                     \
  DO(malloc)                                                                                       \
  DO(calloc) DO(realloc) DO(free) DO(posix_memalign) DO(aligned_alloc) DO(memalign) DO(mallopt)

struct heap_calls {
#define MEMBER(name) __typeof__(name) *(name);
  FOR_EACH_HEAP_CALL(MEMBER)
#undef MEMBER
};

// Where a static program's calls go, if it has wrap.c: at first, where they would have gone anyway.
extern struct heap_calls omp_lite_wrapped_calls __attribute__((weak, visibility("default")));

#endif
