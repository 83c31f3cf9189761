// Reductions on whole arrays and on sections, which leave the elements around them alone.
// { dg-do run }

#include "../check.h"

static void through_pointer(long *bins, int first, int count) {
#pragma omp parallel for num_threads(4) reduction(+ : bins [first:count])
  for (int i = 0; i < 100; i++)
    bins[first + i % count]++;
}

static void variable_length(int n) {
  double best[n][2];
  for (int i = 0; i < n; i++)
    best[i][0] = best[i][1] = 1000;
#pragma omp parallel num_threads(3)
#pragma omp for reduction(min : best)
  for (int i = 0; i < 30; i++)
    best[i % n][1] = i < best[i % n][1] ? i : best[i % n][1];
  CHECK_EACH(k, n, best[k][0] == 1000 && best[k][1] == k);
}

int main(void) {
  int products[3] = {1, 2, 3};
#pragma omp parallel num_threads(4) reduction(* : products)
  CHECK_EACH(k, 3, (products[k] *= 2) == 2);
  CHECK_EACH(k, 3, products[k] == 16 * (k + 1));

  long bins[8] = {7, 7, 7, 7, 7, 7, 7, 7};
  through_pointer(bins, 2, 5);
  through_pointer(bins + 4, -4, 1);
  CHECK_EACH(k, 8, bins[k] == (k == 0 ? 107 : k == 1 || k == 7 ? 7 : 27));

  unsigned char rows[4][3] = {{0}};
#pragma omp parallel num_threads(4) reduction(| : rows [1:2][:])
  {
    CHECK(rows[2][2] == 0);
    rows[1][0] |= 16 << me(), rows[2][2] |= 1 << me();
  }
  CHECK(rows[0][2] == 0 && rows[1][0] == 0xf0 && rows[2][2] == 0x0f && rows[3][0] == 0);

#pragma omp parallel num_threads(4) reduction(+ : products[1])
  CHECK(++products[1] == 1);
  CHECK(products[1] == 36);
  variable_length(opaque(5));
}
