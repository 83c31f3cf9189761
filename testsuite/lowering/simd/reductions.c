// Reductions vectorise, on floats too, without -ffast-math.
// { dg-do compile }
// { dg-additional-options "-O2 -fdump-tree-vect-details" }

#include "../check.h"

#define REDUCE(name, type, operator, update)                                                       \
  type name(const type *in, int n, type x) {                                                       \
    OMP(simd reduction(operator: x))                                                               \
    for (int i = 0; i < n; i++)                                                                    \
      update;                                                                                      \
    return x;                                                                                      \
  }

REDUCE(float_sum, float, +, x += in[i] * in[i])
REDUCE(double_product, double, *, x *= in[i])
REDUCE(float_max, float, max, x = in[i] > x ? in[i] : x)
REDUCE(int_sum, int, +, x += in[i])
REDUCE(int_min, int, min, x = in[i] < x ? in[i] : x)
REDUCE(byte_xor, unsigned char, ^, x ^= in[i])

// { dg-final { scan-tree-dump-times {vectorized [1-9] loops in function} 6 vect } }
