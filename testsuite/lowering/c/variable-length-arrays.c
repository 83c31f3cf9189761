// Variably modified types keep their sizes inside regions, however the variable is shared.
// { dg-do run }

#include "../check.h"

static void pointer_to_rows(int n, int rows[][n]) {
  typedef char name[n + 1];
  int width = n;
  n = 0; // the types keep the size they were declared with
#pragma omp parallel num_threads(3) firstprivate(rows)
  {
    rows += me();
    rows[0][width - 1] = sizeof *rows + sizeof(name);
  }
}

static void tasks_copy_the_elements(int n) {
  int values[n], total = 0;
#pragma omp parallel num_threads(2)
#pragma omp single
  for (int round = 1; round <= 4; round++) {
    values[n - 1] = round;
#pragma omp task firstprivate(values)
    {
      linger();
      __atomic_fetch_add(&total, values[n - 1] * (int)sizeof values, __ATOMIC_RELAXED);
    }
  }
  CHECK(total == 10 * n * (int)sizeof(int));
}

int main(void) {
  int n = opaque(5), grid[3][n], scratch[n][n];
  pointer_to_rows(n, grid);
  CHECK_EACH(k, 3, grid[k][4] == 5 * sizeof(int) + 6);

  scratch[4][4] = -1;
#pragma omp parallel num_threads(3) private(scratch) firstprivate(grid)
  {
    int inside[n + me()];
    inside[n - 1] = scratch[4][4] = grid[2][4] += me();
#pragma omp barrier
    CHECK(scratch[4][4] == 26 + me() && inside[4] == grid[2][4]);
    CHECK(sizeof scratch == 25 * sizeof(int) && sizeof inside == (5 + me()) * sizeof(int));
  }
  CHECK(scratch[4][4] == -1 && grid[2][4] == 26);

#pragma omp parallel for num_threads(3) firstprivate(grid) lastprivate(grid)
  for (int i = 0; i < 3; i++)
    grid[i][4] = i;
  CHECK(grid[0][4] == 26 && grid[1][4] == 26 && grid[2][4] == 2);
  tasks_copy_the_elements(n);
}
