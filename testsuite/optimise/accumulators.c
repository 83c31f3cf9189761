// A simd reduction gets several accumulators, and is right at every length.
// { dg-additional-options "-fdump-tree-all" }

#include "../lowering/check.h"

enum { N = 100 };

__attribute__((noipa)) static void reduce(int n, const float *a, float *results) {
  float sum = 1, rest = 1000, product = 1;
#pragma omp simd reduction(+ : sum, rest)
  for (int i = 0; i < n; i++) {
    sum += a[i];
    rest -= a[i];
  }
#pragma omp parallel for simd num_threads(2) reduction(* : product)
  for (int i = 0; i < n; i++)
    product *= a[i];
  results[0] = sum, results[1] = rest, results[2] = product;
}

int main(void) {
  float a[N], results[3], sum = 0, product = 1;
  for (int n = 0; n < N; n++) {
    reduce(n, a, results);
    CHECK(results[0] == 1 + sum && results[1] == 1000 - sum && results[2] == product);
    a[n] = n % 3 ? 2 : 0.5F;
    sum += a[n];
    product *= a[n];
  }
}

// { dg-final { scan-tree-dump-times {4 accumulators for each of 2} 1 omp_lite_accumulators } }
// { dg-final { scan-tree-dump-times {4 accumulators for each of 1} 1 omp_lite_accumulators } }
