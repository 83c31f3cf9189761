// What kernels.cu computes on the device, and from-nvcc.c on the host. It is C and CUDA.
#pragma once

#include <math.h>
#include <stdint.h>

#ifdef __CUDACC__
#define BOTH static __device__ __noinline__
#else
#define BOTH static
#endif

enum { ITEMS = 1024, THREADS = 128, FUNCTIONS = 24, BINS = 16 };

// From 0.001 to 8, except for the huge arguments that take the sine's slow path.
#define MATHS(name, real, F)                                                                       \
  BOTH real name(int which, real x) {                                                              \
    switch (which) {                                                                               \
    case 0: return F(sin)(x);                                                                      \
    case 1: return F(cos)(x);                                                                      \
    case 2: return F(tan)(x / 8);                                                                  \
    case 3: return F(exp)(-x);                                                                     \
    case 4: return F(log)(x);                                                                      \
    case 5: return F(pow)(x, x / 2);                                                               \
    case 6: return F(sqrt)(x) / (x + 1);                                                           \
    case 7: return F(cbrt)(-x);                                                                    \
    case 8: return F(atan2)(x, 3 - x);                                                             \
    case 9: return F(asin)(x / 16);                                                                \
    case 10: return F(tanh)(x);                                                                    \
    case 11: return F(erf)(x);                                                                     \
    case 12: return F(tgamma)(x);                                                                  \
    case 13: return F(lgamma)(x);                                                                  \
    case 14: return F(expm1)(x);                                                                   \
    case 15: return F(log1p)(x);                                                                   \
    case 16: return F(hypot)(x, x + 2);                                                            \
    case 17: return F(fmod)(1024 * x, (real)3);                                                    \
    case 18: return F(round)(x) + F(floor)(-x) + F(rint)(4 * x);                                   \
    case 19: return F(ldexp)(x, 5) + F(ilogb)(x);                                                  \
    case 20: return F(acosh)(x + 2);                                                               \
    case 21: return F(fmin)(x, 2 - x) - F(fmax)(x, 3 - x);                                         \
    case 22: return F(j0)(x);                                                                      \
    default: return sin(x * 0x1p70);                                                               \
    }                                                                                              \
  }
#define DOUBLE(function) function
#define SINGLE(function) function##f
MATHS(in_double, double, DOUBLE)
MATHS(in_single, float, SINGLE)

struct mixed {
  char tag;
  short small[3];
  uint64_t large[4];
};

BOTH struct mixed stirred(struct mixed m, int which) {
  m.large[which & 3] += m.small[which % 3] * m.tag;
  return m;
}

BOTH uint64_t fibonacci(int n) {
  return n < 2 ? (uint64_t)n : fibonacci(n - 1) + fibonacci(n - 2);
}

BOTH uint64_t integers(uint64_t x) {
  x = (x + 1) * 0x9e3779b97f4a7c15;
  struct mixed m = {(char)(x & 63), {(short)x, (short)(x >> 16), -3}, {x, x >> 7, x << 9, ~x}};
  unsigned __int128 wide = (unsigned __int128)x * (x >> 3) + x;
  uint64_t sum = stirred(m, x >> 40 & 255).large[x >> 8 & 3] + fibonacci(x >> 61);
  sum += (uint64_t)(wide >> 64) + (uint64_t)(wide / (x | 1)) + (int64_t)x / -77 + (int32_t)x % 1000;
  sum += (x << 13 | x >> 51) + (int8_t)(x >> 20) + (uint64_t)(float)(x >> 1) +
         (int)((double)(int)x / 4);
  return sum;
}
