// A floating-point maximum or minimum is vectorised, however it is written, and still ignores NaNs.
// { dg-additional-options "-ftree-vectorize -fdump-tree-all" }

#include <math.h>

#include "../lowering/check.h"

enum { N = 70 };

#define REDUCER(name, type, directive, update)                                                     \
  __attribute__((noipa)) static type name(int n, const type *a, type found) {                      \
    _Pragma(directive) for (int i = 0; i < n; i++) update;                                         \
    return found;                                                                                  \
  }
#define MOST "omp parallel for num_threads(2) reduction(max : found)"
#define LEAST "omp parallel for num_threads(2) reduction(min : found)"

REDUCER(by_fmax, double, MOST, found = fmax(a[i], found))
REDUCER(by_if, double, MOST, if (a[i] > found) found = a[i])
REDUCER(by_fminf, float, LEAST, found = fminf(found, a[i]))
REDUCER(by_choice, float, LEAST, found = found > a[i] ? a[i] : found)

// The comparison is needed for more than the maximum.
__attribute__((noipa)) static double with_records(int n, const double *a, int *records) {
  double most = 0;
  int count = 0;
#pragma omp parallel for num_threads(1) reduction(max : most) reduction(+ : count)
  for (int i = 0; i < n; i++)
    if (a[i] > most) {
      most = a[i];
      count++;
    }
  *records = count;
  return most;
}

// The copy may become a NaN, which the comparison then keeps.
__attribute__((noipa)) static int keeps_nan(int n, const double *a) {
  double most = 0;
  int is_nan = 0;
#pragma omp parallel num_threads(1) reduction(max : most)
  {
    most = a[0];
    for (int i = 1; i < n; i++)
      most = a[i] > most ? a[i] : most;
    is_nan = isnan(most);
  }
  return is_nan;
}

int main(void) {
  double a[N];
  float negated[N];
  for (int peak = 0; peak < N; peak++) {
    for (int i = 0; i < N; i++) {
      a[i] = i == peak ? 100 : i % 3 ? i : NAN;
      negated[i] = (float)-a[i];
    }
    CHECK(by_fmax(N, a, 0) == 100 && by_if(N, a, 0) == 100 && by_if(N, a, 200) == 200);
    CHECK(by_fminf(N, negated, 0) == -100 && by_choice(N, negated, 0) == -100);
  }
  CHECK(by_fmax(1, a, -5) == -5 && by_fminf(0, negated, 5) == 5);
  int records;
  CHECK(with_records(6, a, &records) == 5 && records == 4);
  CHECK(keeps_nan(N, a));
}

// { dg-final { scan-tree-dump-times {may be reordered} 4 omp_lite_extremes } }
// { dg-final { scan-tree-dump {\.REDUC_MAX} vect } }
// { dg-final { scan-tree-dump {\.REDUC_MIN} vect } }
