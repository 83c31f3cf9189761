// The newer directives wherever a statement may stand, with no warning that GCC 16 would not give.
// { dg-additional-options "-Wall -Wextra -Wshadow -Wconversion -pedantic" }
#include "../transform/trace.h"

#define TWICE(statement) statement statement
#define SIDE 2
enum { DEPTH = 2 };

static int dispatched(void) {
  return 1;
}
#pragma omp declare variant(dispatched) match(construct = {dispatch})
static int chosen(void) {
  return 0;
}

static void as_bodies(int yes) {
  int x = 0;
  if (!yes)
#pragma omp reverse
    for (int i = 0; i < 2; i++)
      visit(0, i);
  else
#pragma omp reverse
    for (int i = 0; i < 2; i++)
      visit(1, i);
  for (int row = 2; row < 4; row++)
#pragma omp reverse
    for (int i = 0; i < 2; i++)
      visit(row, i);
  CHECK(visited("11 10 21 20 31 30"));

  if (!yes)
#pragma omp assume holds(!yes)
    x = 1;
  else
#pragma omp assume holds(yes) no_openmp
    x = 2;
  CHECK(x == 2);
  if (!yes)
#pragma omp assume holds(!yes)
    x = 3;
  CHECK(x == 2);

  if (yes)
#pragma omp dispatch
    x = chosen();
  else
    x = 5;
  CHECK(x == 1);
  x = 0;
#pragma omp parallel num_threads(2)
#pragma omp single
#pragma omp assume holds(yes)
#pragma omp dispatch
  x = chosen();
  CHECK(x == 1 && chosen() == 0);
}

// The statement under `assume` ends where it would without it.
static void kinds_of_statement(int n) {
  int x = 0;
  for (int i = 0; i < n; i++)
#pragma omp assume holds(i >= 0)
    if (i == 0)
      do
        x += 1;
      while (x < 2);
    else if (i == 1)
      switch (x) {
      case 2: x += 10; break;
      default: x = -1;
      }
    else
#pragma omp assume holds(i == 2)
      while (x < 100)
        x *= 3;
  CHECK(x == 108);
}

static void through_macros(void) {
  TWICE(PRAGMA(omp tile sizes(SIDE, 1)) for (int i = 0; i < 2; i++)
            _Pragma("omp reverse") for (int j = 0; j < 2; j++) visit(i, j);)
  CHECK(visited("01 11 00 10 01 11 00 10"));

#pragma omp parallel for collapse(DEPTH) num_threads(1)
#pragma omp interchange permutation(DEPTH, DEPTH - 1)
  for (int i = 0; i < 2; i++) {
    for (int j = 0; j < 2; j++)
      visit(i, j);
  }
  CHECK(visited("00 10 01 11"));

  // The transformation is only in the body of this nest.
#pragma omp parallel for collapse(DEPTH - 1) num_threads(1)
  for (int i = 0; i < 2; i++) {
#pragma omp reverse
    for (int j = 0; j <= i; j++)
      visit(i, j);
  }
  CHECK(visited("00 11 10"));
}

// This pragma makes the C parser define macros, which empties the preprocessor's queue.
#pragma GCC push_options
#pragma GCC optimize("O1")
#pragma omp begin assumes no_parallelism
static void after_new_options(void) {
#pragma omp reverse
  for (int i = 0; i < 2; i++)
    visit(0, i);
  CHECK(visited("01 00"));
}
#pragma omp end assumes
#pragma GCC pop_options

int main(void) {
  as_bodies(1);
  kinds_of_statement(3);
  through_macros();
  after_new_options();
  return 0;
}
