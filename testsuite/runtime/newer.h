// Entry points that an older compiler's omp.h and libgomp lack, as new_NAME. Being weak, they are
// looked for only when the program starts, on our runtime.
#ifndef NEWER_H
#define NEWER_H

#include "runtime.h"

#include <stdint.h>

#define NEWER(result, name, ...) result new_##name(__VA_ARGS__) __asm__(#name) __attribute__((weak))

enum { INITIAL_DEVICE = -1, INVALID_DEVICE = -4, DEFAULT_DEVICE = -5 };
enum access { IN = 1, OUT, INOUT, MUTEXINOUTSET, INOUTSET };

// What a depobj construct makes. A null address with OUT or INOUT is omp_all_memory.
static inline omp_depend_t depobj(const void *address, enum access access) {
  union {
    uintptr_t words[2];
    omp_depend_t object;
  } made = {{(uintptr_t)address, access}};
  return made.object;
}

#endif
