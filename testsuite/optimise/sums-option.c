// With this option a thread has one copy of a sum, and adds to it in order.
// { dg-additional-options "-ftree-vectorize -fplugin-arg-omp-sums-in-order" }

#include "../lowering/check.h"

enum { N = 512 };

__attribute__((noipa)) static float add_squares(int n, const float *a) {
  float sum = 0;
#pragma omp parallel for num_threads(2) reduction(+ : sum)
  for (int i = 0; i < n; i++)
    sum += a[i] * a[i];
  return sum;
}

int main(void) {
  float a[N];
  for (int i = 0; i < N; i++)
    a[i] = i % (N / 2) ? 1 : 0x1p12F;
  CHECK(add_squares(N, a) == 0x1p25F);
}
