// Sums whose order is the user's: those of other variables, and those that the loop looks at.
// { dg-additional-options "-ftree-vectorize -fdump-tree-all" }

#include "../lowering/check.h"

enum { N = 256 };

__attribute__((noipa)) static void add_rows(int n, const float *a, float *sums) {
  float total = 0;
#pragma omp parallel for num_threads(2) reduction(+ : total)
  for (int row = 0; row < 2; row++) {
    float sum = 0;
    for (int i = 0; i < n; i++)
      sum += a[row * n + i];
    sums[row] = sum;
    total += sum;
  }
  sums[2] = total;
}

__attribute__((noipa)) static float add_compensated(int n, const float *a) {
  float sum = 0, lost = 0;
#pragma omp parallel for num_threads(2) reduction(+ : sum) firstprivate(lost)
  for (int i = 0; i < n; i++) {
    float addend = a[i] - lost, next = sum + addend;
    lost = next - sum - addend;
    sum = next;
  }
  return sum;
}

__attribute__((noipa)) static float add_watched(int n, const float *a, float *running) {
  float sum = 0;
#pragma omp parallel for num_threads(2) reduction(+ : sum)
  for (int i = 0; i < n; i++)
    running[i] = sum += a[i];
  return sum;
}

int main(void) {
  float a[2 * (N + 1)], out[2 * (N + 1)];
  for (int i = 0; i < 2 * (N + 1); i++)
    a[i] = i % (N + 1) ? 1 : 0x1p24F;
  add_rows(N + 1, a, out);
  CHECK(out[0] == 0x1p24F && out[1] == 0x1p24F && out[2] == 0x1p25F);
  CHECK(add_compensated(2 * (N + 1), a) == 0x1p25F + 2 * N);
  CHECK(add_watched(2 * (N + 1), a, out) == 0x1p25F && out[N] == 0x1p24F);
}

// { dg-final { scan-tree-dump-not {for each of} omp_lite_sums } }
