// A thread's copy of a maximum or minimum follows C where a NaN gets in, or the loop looks at it.
// { dg-additional-options "-ftree-vectorize -fdump-tree-all" }

#include <math.h>

#include "../lowering/check.h"

enum { N = 40 };

// Returns what the copy holds after the loop, and counts in `seen`.
#define UPDATE(name, operator, ...)                                                                \
  __attribute__((noipa)) static double name(int n, const double *a, int *count) {                  \
    double m = 0, result;                                                                          \
    int seen = 0;                                                                                  \
    OMP(parallel num_threads(1) reduction(operator: m) reduction(+ : seen)) {                      \
      for (int i = 0; i < n; i++) {                                                                \
        __VA_ARGS__;                                                                               \
      }                                                                                            \
      result = m;                                                                                  \
    }                                                                                              \
    *count = seen;                                                                                 \
    return result;                                                                                 \
  }

UPDATE(unless_below, max, if (!(a[i] <= m)) m = a[i])
UPDATE(kept_if_above, max, m = m > a[i] ? m : a[i])
UPDATE(kept_if_below, min, m = m < -a[i] ? m : -a[i])
UPDATE(reads_sign, max, if (a[i] >= m) m = a[i]; seen += signbit(m) != 0)
// No NaN can come, so this one is still reordered.
UPDATE(of_integers, max, double x = i; m = m > x ? m : x)

int main(void) {
  double a[N];
  int count;
  for (int i = 0; i < N; i++)
    a[i] = i == 20 ? NAN : N - i;
  CHECK(unless_below(N, a, &count) == N - 21 && isnan(unless_below(21, a, &count)));
  CHECK(kept_if_above(N, a, &count) == N - 21 && kept_if_below(N, a, &count) == 21 - N);
  CHECK(of_integers(N, a, &count) == N - 1);
  for (int i = 0; i < N; i++)
    a[i] = i % 4 ? 0.0 : -0.0;
  CHECK(reads_sign(N, a, &count) == 0 && count == N / 4);
}

// { dg-final { scan-tree-dump-times {may be reordered} 1 omp_lite_extremes } }
