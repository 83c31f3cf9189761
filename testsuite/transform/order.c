// Transformations on their own: the order of the iterations, and the variables afterwards.
#include "trace.h"

static void tiles(int rows, int columns) {
  int i, j;
#pragma omp tile sizes(2, 2)
  for (i = 0; i < rows; i++)
    for (j = 0; j < columns; j++)
      visit(i, j);
  CHECK(visited("00 01 10 11 02 12 20 21 22") && LEAVES(i == 3 && j == 3));

#pragma omp tile sizes(2, 1)
#pragma omp tile sizes(1, 2)
  for (i = rows; i > 0; i--)
    for (j = 0; j <= 2 * columns; j += 2)
      visit(i, j);
  CHECK(visited("30 32 20 22 34 36 24 26 10 12 14 16") && LEAVES(i == 0 && j == 8));

  // The tiles are of pairs of j.
#pragma omp tile sizes(2, 1)
  for (i = 0; i < 2; i++)
#pragma omp unroll partial(2)
    for (j = 0; j < columns; j++)
      visit(i, j);
  CHECK(visited("00 01 10 11 02 12") && LEAVES(i == 2 && j == 3));

#pragma omp unroll full
#pragma omp tile sizes(2, 2)
  for (i = 0; i < 3; i++)
    for (j = 0; j < columns; j++) {
      if (i == j)
        continue;
      visit(i, j);
    }
  CHECK(visited("01 10 02 12 20 21") && LEAVES(i == 3 && j == 3));
}

// The body is compiled twice, but what it declares static exists once.
static void bodies(int n) {
  int total = 0;
#pragma omp tile sizes(4)
  for (int i = 0; i < n; i++) {
    static int calls;
    CHECK(calls++ == i);
  }
#pragma omp tile sizes(4)
  for (int i = 0; i < n; i++) {
    int row[i + 1];
    row[i] = i;
    switch (row[i] % 2) {
    case 0: goto next;
    default: total += sizeof row / sizeof *row;
    }
  next:;
  }
  CHECK(total == 2 + 4 + 6);
#ifndef PEER_CLANG // It crashes.
#pragma omp tile sizes(4)
  for (int i = 0; i < n; i++) {
#pragma omp parallel num_threads(2) reduction(+ : total)
    total += i;
  }
  CHECK(total == 12 + 2 * 21);
#endif
}

static void headers_run_once(void) {
#ifndef PEER_CLANG // It evaluates them many times, which OpenMP allows.
  int calls = 0;
#pragma omp tile sizes(2)
  for (int i = bump(&calls) * 0; i < bump(&calls) * 0 + 5; i += bump(&calls) * 0 + 1)
    visit(0, i);
  CHECK(visited("00 01 02 03 04") && calls == 3);
#endif
}

int main(void) {
  tiles(opaque(3), opaque(3));
  bodies(opaque(7));
  headers_run_once();
}
