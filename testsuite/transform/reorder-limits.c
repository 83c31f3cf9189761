// Reversed loops at the ends of their variable's type, empty ones, and variables after a construct.
// { dg-additional-options "-fsanitize=signed-integer-overflow -fsanitize-undefined-trap-on-error" }
#include "trace.h"

#include <limits.h>
#include <stdint.h>

static void limits(int three) {
#pragma omp reverse
  for (int i = INT_MIN; i < INT_MIN + 3; i++)
    visit(0, i - INT_MIN);
  CHECK(visited("02 01 00"));

#pragma omp for
#pragma omp reverse
  for (long i = LONG_MAX; i > LONG_MAX - three; i--)
    visit(0, LONG_MAX - i);
  CHECK(visited("02 01 00"));

#pragma omp for
#pragma omp reverse
  for (unsigned u = three - 1; u != UINT_MAX; u--)
    visit(0, u);
  CHECK(visited("00 01 02"));

  // The value after the last would wrap.
#pragma omp for
#pragma omp reverse
  for (size_t u = 5; u > 0; u -= 2)
    visit(0, u);
  CHECK(visited("01 03 05"));

#pragma omp reverse
  for (int8_t small = -128; small < 127; small += 85)
    visit(0, (small + 128) / 85);
  CHECK(visited("02 01 00"));
}

static void variables(int three) {
  int i, j = 7;
#pragma omp interchange
  for (i = 3; i < three; i++)
    for (j = 0; j < 5; j++)
      visit(i, j);
  CHECK(visited("") && LEAVES(i == 3 && j == 7));

#pragma omp parallel for collapse(2) lastprivate(i, j) num_threads(2)
#pragma omp reverse
#pragma omp interchange
  for (i = 0; i < three; i++)
    for (j = 9; j > 0; j -= 2)
      CHECK(i < 3 && j % 2 == 1);
  CHECK(LEAVES(i == 3 && j == -1));
}

int main(void) {
  limits(opaque(3));
  variables(opaque(3));
}
