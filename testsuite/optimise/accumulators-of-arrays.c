// A simd reduction over named arrays keeps its partial results in registers.
// { dg-additional-options "-fdump-tree-all" }

#include "../lowering/check.h"

enum { N = 1000 };

static double a[N], b[N];

__attribute__((noipa)) static double of_statics(int n) {
  double sum = 0;
#pragma omp parallel for simd reduction(+ : sum) num_threads(3)
  for (int i = 0; i < n; i++)
    sum += a[i] * b[i];
  return sum;
}

__attribute__((noipa)) static double of_local(int first, int n) {
  double own[N], sum = 0;
  for (int i = 0; i < N; i++)
    own[i] = opaque(i);
#pragma omp simd reduction(+ : sum)
  for (int i = first; i < n; i++)
    sum += own[i];
  return sum;
}

int main(void) {
  for (int i = 0; i < N; i++)
    a[i] = i, b[i] = 2;
  for (int n = 0; n < N; n += 37) {
    CHECK(of_statics(n) == n * (n - 1));
    CHECK(2 * of_local(1, n) == n * (n - 1));
  }
}

// { dg-final { scan-tree-dump-times {4 accumulators for each of 1} 2 omp_lite_accumulators } }
