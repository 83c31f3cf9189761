// Inclusive and exclusive scans give each iteration the running total of the serial loop.
// { dg-do run }

#include "../check.h"

enum { N = 203 };

#pragma omp declare reduction(latest:int : omp_out = omp_in ? omp_in : omp_out)

static int sums[N], marks[N];

#define CHECK_SCANS(...)                                                                           \
  do {                                                                                             \
    int sum = 7, mark = -1;                                                                        \
    OMP(__VA_ARGS__ reduction(inscan, + : sum) reduction(inscan, latest : mark))                   \
    for (int i = 0; i < count; i++) {                                                              \
      sum += i, mark = i % 10 == 9 ? i : mark;                                                     \
      OMP(scan inclusive(sum, mark))                                                               \
      sums[i] = sum, marks[i] = mark;                                                              \
    }                                                                                              \
    CHECK_EACH(k, count, sums[k] == 7 + k * (k + 1) / 2 && marks[k] == (k + 1) / 10 * 10 - 1);     \
    CHECK(sum == 7 + count * (count - 1) / 2);                                                     \
    OMP(__VA_ARGS__ reduction(inscan, + : sum))                                                    \
    for (int i = count - 1; i >= 0; i--) {                                                         \
      sums[i] = sum;                                                                               \
      OMP(scan exclusive(sum))                                                                     \
      sum -= i;                                                                                    \
    }                                                                                              \
    CHECK_EACH(k, count, sums[k] == 7 + k * (k + 1) / 2 && sum == 7);                              \
  } while (0)

static double peak;

static void orphaned(double *peaks, int *owners) {
#pragma omp for reduction(inscan, max : peak)
  for (int i = 0; i < N; i++) {
    peak = i % 50 > peak ? i % 50 : peak, owners[i] = me();
#pragma omp scan inclusive(peak)
    peaks[i] = peak;
  }
}

int main(void) {
  const int counts[] = {0, 2, N};
  for (int round = 0; round < 3; round++) {
    int count = counts[round];
    CHECK_SCANS(parallel for num_threads(4));
    CHECK_SCANS(parallel for simd num_threads(3));
    CHECK_SCANS(simd);
  }

  double peaks[N];
  int owners[N];
#pragma omp parallel num_threads(3)
  orphaned(peaks, owners);
  CHECK_EACH(k, N, peaks[k] == (k < 49 ? k : 49));
  CHECK(owners[0] != owners[N - 1]);
}
