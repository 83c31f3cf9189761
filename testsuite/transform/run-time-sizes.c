// As of OpenMP 6.0, a tile's size may be any integer expression.
#include "trace.h"

static void sizes(int two) {
#pragma omp tile sizes(two, two + 1)
  for (int i = 0; i < 2; i++)
    for (int j = 0; j < 6; j++)
      visit(i, j);
  CHECK(visited("00 01 02 10 11 12 03 04 05 13 14 15"));

#pragma omp tile sizes(two, two - 2)
  for (int i = 0; i < 2; i++)
    for (int j = 0; j < 2; j++)
      visit(i, j);
  CHECK(visited("00 10 01 11"));

  int owner[7];
#pragma omp parallel for schedule(static, 1) num_threads(2)
#pragma omp tile sizes(two + 1)
  for (int i = 0; i < 7; i++)
    owner[i] = me();
  CHECK_EACH(i, 7, owner[i] == i / 3 % 2);
}

int main(void) {
  sizes(opaque(2));
}
