// interchange and reverse on their own and stacked: the order, and the variables afterwards.
#include "trace.h"

#define LAST_FIRST 3, 1, 2

static void interchanged(int rows, int columns) {
  int i, j;
#pragma omp interchange
  for (i = 0; i < rows; i++)
    for (j = 0; j < columns; j++)
      visit(i, j);
  CHECK(visited("00 10 01 11 02 12") && LEAVES(i == 2 && j == 3));

#pragma omp interchange permutation(LAST_FIRST)
  for (i = 0; i < rows; i++)
    for (j = 0; j < rows; j++)
      for (int k = 0; k < rows; k++)
        visit(4 * i + 2 * j + k, 0);
  CHECK(visited("00 20 40 60 10 30 50 70"));

  // The third loop is only a body.
#pragma omp interchange
  for (i = 0; i < rows; i++)
    for (j = 0; j < rows; j++)
      for (int k = 0; k <= i; k++)
        visit(i, j);
  CHECK(visited("00 10 10 01 11 11"));
}

static void reversed(int count) {
  int i;
#pragma omp reverse
  for (i = 0; i < count; i++)
    visit(0, i);
  CHECK(visited("02 01 00") && LEAVES(i == 3));

  // It starts from the last iteration, and not from the bound.
#pragma omp reverse
  for (i = 9; i >= count - 2; i -= count) {
    if (i == 6)
      continue;
    visit(0, i);
  }
  CHECK(visited("03 09") && LEAVES(i == 0));

  char text[] = "abc";
#pragma omp reverse
  for (char *p = text; p != text + count; p++)
    visit(0, *p - 'a');
  CHECK(visited("02 01 00"));

  // Alone on an inner loop, it may depend on the outer one.
  for (unsigned row = 0; row < 3; row++)
#pragma omp reverse
    for (unsigned column = 0; column < row; column++)
      visit(row, column);
  CHECK(visited("10 21 20"));
}

static void stacked(int rows, int columns) {
#ifndef PEER_CLANG // It looks no further than the one loop that reverse generates.
#pragma omp interchange
#pragma omp reverse
  for (int i = 0; i < rows; i++)
    for (int j = 0; j < columns; j++)
      visit(i, j);
  CHECK(visited("10 00 11 01 12 02"));

#pragma omp tile sizes(2, 2)
#pragma omp interchange
  for (int i = 0; i < 2 * rows; i++)
#pragma omp reverse
    for (int j = 0; j < rows; j++)
      visit(i, j);
  CHECK(visited("01 11 00 10 21 31 20 30"));
#endif

#pragma omp reverse
#pragma omp interchange
  for (int i = 0; i < rows; i++)
    for (int j = 0; j < columns; j++)
      visit(i, j);
  CHECK(visited("02 12 01 11 00 10"));

#pragma omp reverse
#pragma omp tile sizes(2)
  for (int i = 0; i < rows + columns; i++)
    visit(0, i);
  CHECK(visited("04 02 03 00 01"));

#pragma omp reverse
#pragma omp unroll partial(2)
  for (int i = 0; i < 2 * rows; i++)
    visit(0, i);
  CHECK(visited("02 03 00 01"));
}

int main(void) {
  interchanged(opaque(2), opaque(3));
  reversed(opaque(3));
  stacked(opaque(2), opaque(3));
}
