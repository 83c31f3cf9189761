// Every iterator of a clause runs over its range, also when the front end folds the first's.
// { dg-do run }

#include "../check.h"

static int visits[2][3];

static int &visit(int i, int j) {
  return ++visits[i][j];
}

int main() {
  const int rows = 2;
  int columns = opaque(3);
#pragma omp task depend(iterator(i = rows - 2 : rows, j = 0 : columns), in : visit(i, j))
  {}
  CHECK_EACH(k, 6, visits[k / 3][k % 3] == 1);
}
