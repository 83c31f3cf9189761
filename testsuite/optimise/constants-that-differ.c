// A capture is not a constant if another launch, another iteration or the runtime can change it.

#include "../lowering/check.h"

static inline __attribute__((always_inline)) int sum_rows(int width) {
  int sum = 0;
#pragma omp parallel for num_threads(2) reduction(+ : sum)
  for (int row = 0; row < 2; row++)
    for (int column = 0; column < width; column++)
      sum += width;
  return sum;
}

static int count_leaves(int depth, int width) {
  int leaves = 0;
#pragma omp parallel for num_threads(2) reduction(+ : leaves)
  for (int child = 0; child < 2; child++)
    for (int i = 0; i < width; i++)
      leaves += depth ? count_leaves(depth - 1, 1) : 1;
  return leaves;
}

static _Thread_local int own;

int main(void) {
  // More than there may be versions.
  CHECK(sum_rows(1) + sum_rows(2) + sum_rows(3) + sum_rows(4) + sum_rows(5) == 110);
  CHECK(sum_rows(6) + sum_rows(7) + sum_rows(8) + sum_rows(9) + sum_rows(10) == 660);
  CHECK(sum_rows(opaque(11)) == 242);
  CHECK(count_leaves(2, 3) == 24);

  int changing = 1, total = 0;
  for (int time = 0; time < opaque(3); time++, changing *= 2) {
#pragma omp parallel num_threads(1)
    total += changing;
  }
  CHECK(total == 7);

  int *primarys = &own;
#pragma omp parallel num_threads(2)
  bump(primarys);
  CHECK(own == 2);

#pragma omp taskloop num_tasks(3) shared(total)
  for (int i = 0; i < 9; i++)
    bump(&total);
  CHECK(total == 16);
}
