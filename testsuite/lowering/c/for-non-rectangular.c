// Collapsed nests whose inner bounds follow an outer iterator.
// { dg-do run }

#include "../check.h"

enum { SIDE = 64, MIDDLE = 32 };

static int visits[SIDE][SIDE];

// clang-format off
#define CHECK_NEST(outer, inner) \
  OMP(parallel for num_threads(4) collapse(2)) \
  for outer for inner bump(&visits[MIDDLE + i][MIDDLE + j]); \
  for outer for inner visits[MIDDLE + i][MIDDLE + j]--; \
  CHECK_EACH(k, SIDE * SIDE, visits[k / SIDE][k % SIDE] == 0)
// clang-format on

static void work_is_shared_evenly(int n) {
  int share[3] = {0}, i, j;
#pragma omp parallel for num_threads(3) collapse(2) lastprivate(i, j)
  for (i = 0; i < n; i++)
    for (j = 0; j <= i; j++)
      share[me()]++;
  CHECK(share[0] == 15 && share[1] == 15 && share[2] == 15 && i == 9 && j == 9);
}

static void three_deep(int n) {
  int triples = 0;
#pragma omp parallel for num_threads(4) collapse(3) reduction(+ : triples)
  for (int i = 0; i < n; i++)
    for (int j = i + 1; j < n; j++)
      for (int k = j + 1; k < n; k++)
        triples += i < j && j < k ? 1 : 1000;
  CHECK(triples == 9 * 8 * 7 / 6);
}

int main(void) {
  int n = opaque(9), two = opaque(2);
  CHECK_NEST((int i = 0; i < n; i++), (int j = 0; j < i; j++));
  CHECK_NEST((int i = 0; i < n; i++), (int j = i; j < n; j++));
  CHECK_NEST((int i = n; i > 0; i--), (int j = i; j >= 0; j--));
  CHECK_NEST((int i = -n; i <= n; i += 2), (int j = 3 - i; j < two * i + 1; j += 3));
  CHECK_NEST((long i = n; i > -n; i--), (long j = -2 * i; j > i - 4; j--));
  CHECK_NEST((unsigned i = 1; i < 9; i++), (unsigned j = i - 1; j <= i + 1; j++));
  CHECK_NEST((int i = 0; i < n; i++), (int j = i; j < 0; j++));
  work_is_shared_evenly(n);
  three_deep(n);
}
