// Threads combine large arrays in slices, in thread order, whoever else reduces into them.
// { dg-additional-options "-fdump-tree-optimized -fplugin-arg-omp-no-wide-vectors" }

#include "../lowering/check.h"
#include <stdlib.h>

#ifndef CELL
#define CELL double
#endif

enum { N = 2500, THREADS = 5 };

static void reduce_section(CELL *cells, int first, int count) {
  int iterations = 0;
#pragma omp parallel for num_threads(THREADS) reduction(+ : cells [first:count], iterations)
  for (int i = 0; i < 3 * count; i++) {
    cells[first + i % count] += first + i % count;
    iterations++;
  }
  CHECK(iterations == 3 * count);
}

static void check_sections(void) {
  const int counts[] = {1, 17, 1025, N - 4};
  for (int k = 0; k < 4; k++) {
    CELL *cells = calloc(N, sizeof *cells);
    reduce_section(cells, 3, counts[k]);
    CHECK_EACH(i, N, cells[i] == (i >= 3 && i < 3 + counts[k] ? 3 * i : 0));
    free(cells);
  }
}

static void check_order(void) {
  static float cells[N];
#pragma omp parallel num_threads(THREADS)
  {
#pragma omp for reduction(+ : cells) schedule(static, 1)
    for (int thread = 0; thread < THREADS; thread++)
      for (int i = 0; i < N; i++)
        cells[i] += thread ? 1 : 0x1p24F;
    CHECK_EACH(i, N, cells[i] == 0x1p24F);
  }
}

static void check_two_teams(void) {
  static CELL cells[N];
  omp_set_max_active_levels(2);
#pragma omp parallel for num_threads(2)
  for (int time = 0; time < 40; time++) {
#pragma omp parallel num_threads(2 + time % 2) reduction(+ : cells)
    for (int i = 0; i < N; i++)
      cells[i]++;
  }
  CHECK_EACH(i, N, cells[i] == 100);
}

// Nobody may be waited for after a `nowait`, and a small array is not worth a barrier.
static void check_others(void) {
  static CELL large[N], small[4];
  static int passed;
#pragma omp parallel num_threads(2) reduction(+ : small)
  {
    if (me() == 1)
      await(&passed, 1);
#pragma omp for reduction(+ : large) nowait
    for (int i = 0; i < N; i++)
      large[i] += i;
    bump(&passed);
    small[3]++;
  }
  CHECK_EACH(i, N, large[i] == i && small[3] == 2);
}

int main(void) {
  check_sections();
  check_order();
  check_two_teams();
  check_others();
}

// { dg-final { scan-tree-dump-times {omp_lite_gather \(} 3 optimized { target lite } } }
