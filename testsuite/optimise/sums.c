// A team's floating-point sum gets several copies in each thread, and is right at every length.
// { dg-additional-options "-ftree-vectorize -fdump-tree-all" }

#include "../lowering/check.h"

enum { N = 300 };

__attribute__((noipa)) static double dot(int threads, int n, const double *a, const double *b) {
  double sum = 1;
#pragma omp parallel for num_threads(threads) reduction(+ : sum)
  for (int i = 0; i < n; i++)
    sum += a[i] * b[i];
  return sum;
}

static float rest;

__attribute__((noipa)) static void subtract_twice(int n, const float *a) {
#pragma omp for reduction(+ : rest)
  for (int row = 0; row < 2; row++)
    for (int i = 0; i < n; i++)
      rest -= a[i] * a[i];
}

// No vector holds these.
__attribute__((noipa)) static long double add_long(int threads, int n, const double *a) {
  long double sum = 0;
#pragma omp parallel for num_threads(threads) reduction(+ : sum)
  for (int i = 0; i < n; i++)
    sum += a[i];
  return sum;
}

int main(void) {
  double a[N], ones[N], total = 0, squares = 0;
  float narrow[N];
  for (int n = 0; n < N; n++) {
    CHECK(dot(2, n, a, a) == 1 + squares && add_long(3, n, a) == total);
    rest = 0;
#pragma omp parallel num_threads(2)
    subtract_twice(n, narrow);
    CHECK(rest == -2 * squares);
    a[n] = narrow[n] = (float)(n % 7);
    total += a[n];
    squares += a[n] * a[n];
  }

  // In order, each 1 after a large enough number is lost.
  for (int i = 0; i < N; i++)
    ones[i] = 1, a[i] = i ? 1 : 0x1p64, narrow[i] = i ? 1 : 0x1p12F;
  CHECK(add_long(1, N, a) == 0x1p64);
  a[0] = 0x1p53;
  CHECK(dot(1, N, a, ones) == 0x1p53);
  rest = 0;
  subtract_twice(N, narrow);
  CHECK(rest == -0x1p25F);
}

// { dg-final { scan-tree-dump {a copy of a sum for each of 2 lanes} omp_lite_sums } }
// { dg-final { scan-tree-dump {a copy of a sum for each of 4 lanes} omp_lite_sums } }
// { dg-final { scan-tree-dump-times {4 accumulators for each of 1} 3 omp_lite_sums } }
