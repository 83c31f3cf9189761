// A constant reaches a region from a local, from an inlined caller, and through another region.
// { dg-additional-options "-fdump-tree-optimized" }

#include "../lowering/check.h"
#include <stdlib.h>

__attribute__((noipa)) void was_not_constant(void) {
  abort();
}

#define EXPECT_CONSTANT(value) (__builtin_constant_p(value) ? (void)0 : was_not_constant())

int cells[64];

static inline __attribute__((always_inline)) void fill_rows(int width) {
#pragma omp parallel for
  for (int row = 0; row < 8; row++)
    for (int column = 0; column < width; column++) {
      EXPECT_CONSTANT(width);
      cells[row * width + column] += width;
    }
}

static void called_once(int step, double scale) {
#pragma omp parallel num_threads(1)
#pragma omp parallel num_threads(1)
#pragma omp task
  {
    EXPECT_CONSTANT(step);
    EXPECT_CONSTANT(scale);
    cells[0] += step * scale;
  }
}

int main(void) {
  int local = 3;
#pragma omp parallel num_threads(1)
  {
    EXPECT_CONSTANT(local);
    cells[0] = local;
  }
  called_once(local + 1, 0.5);
  fill_rows(2); // These two need a version each.
  fill_rows(8);
  CHECK(cells[0] == 15 && cells[15] == 10 && cells[16] == 8);
}

// { dg-final { scan-tree-dump-not {was_not_constant \(\);} optimized } }
