// Each chunk of a composite loop vectorises.
// { dg-do compile }
// { dg-additional-options "-O2 -fdump-tree-vect-details -fplugin-arg-omp-no-wide-vectors" }

#include "../check.h"

#define DOT(name, ...)                                                                             \
  float name(const float *left, const float *right, int n) {                                       \
    float sum = 0;                                                                                 \
    OMP(__VA_ARGS__ reduction(+ : sum))                                                            \
    for (int i = 0; i < n; i++)                                                                    \
      sum += left[i] * right[i];                                                                   \
    return sum;                                                                                    \
  }

DOT(static_schedule, parallel for simd)
DOT(dynamic_schedule, parallel for simd schedule(simd : dynamic, 100))
DOT(tasks, taskloop simd)
DOT(teams, teams distribute simd)
DOT(all_levels, target teams distribute parallel for simd)

void orphaned(float *out, const float *in, int n) {
#pragma omp for simd
  for (int i = 0; i < n; i++)
    out[i] += in[i];
}

// { dg-final { scan-tree-dump-times {vectorized [1-9] loops in function} 6 vect } }
