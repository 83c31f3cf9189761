// What the C and C++ programs share. Regions only compute: the host checks what they return, since
// stock GCC's code for a GPU cannot assert.

#ifndef GPU_H
#define GPU_H

#undef NDEBUG
#include <assert.h>
#include <omp.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(...) assert((__VA_ARGS__))

#define CHECK_EACH(k, count, ...)                                                                  \
  for (int k = 0; k < (count); k++)                                                                \
  CHECK(__VA_ARGS__)

#define PRAGMA(...) _Pragma(#__VA_ARGS__)
#define OMP(...) PRAGMA(omp __VA_ARGS__)

// Both are prime, so that no team, warp or lane gets an even share. MANY is more than the lanes
// that a large GPU runs at once.
enum { FEW = 1009, MANY = 300007 };

// Whether regions run on memory of their own.
static inline bool has_device(void) {
  return omp_get_num_devices() > 0;
}

#endif
