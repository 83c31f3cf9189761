// The doacross clause, omp_cur_iteration, and ordered clauses with and without a number.

#include "../lowering/check.h"

// Each iteration must come straight after the one before, whichever thread has it.
#define CHECK_IN_SEQUENCE(...)                                                                     \
  do {                                                                                             \
    int next = 0;                                                                                  \
    OMP(parallel for num_threads(3) schedule(static, 1) __VA_ARGS__)                               \
    for (int i = 0; i < 4; i++)                                                                    \
      for (int j = 0; j < 3; j++) {                                                                \
        OMP(ordered doacross(sink : omp_cur_iteration - 1))                                        \
        if (j == 2)                                                                                \
          linger();                                                                                \
        CHECK(next++ == 3 * i + j);                                                                \
        OMP(ordered doacross(source : omp_cur_iteration))                                          \
      }                                                                                            \
  } while (0)

int main(void) {
#ifndef PEER_CLANG // It wants a number, and does not go back from one row to the last of another.
  CHECK_IN_SEQUENCE(ordered(2));
  CHECK_IN_SEQUENCE(ordered collapse(2));

  int sums[9] = {0};
#pragma omp parallel for num_threads(3) schedule(static, 1) ordered
  for (int i = 1; i < 9; i++) {
#pragma omp ordered doacross(sink : i - 1)
    linger(), sums[i] = sums[i - 1] + i;
#pragma omp ordered doacross(source:)
  }
  CHECK(sums[8] == 36);
#endif

  int paths[4][4] = {{1, 1, 1, 1}, {1}, {1}, {1}};
#pragma omp parallel for num_threads(3) schedule(static, 1) ordered(2)
  for (int i = 1; i < 4; i++)
    for (int j = 1; j < 4; j++) {
#pragma omp ordered doacross(sink : i - 1, j) doacross(sink : i, j - 1)
      if (i == 1)
        linger();
      paths[i][j] = paths[i - 1][j] + paths[i][j - 1];
#pragma omp ordered doacross(source:)
    }
  CHECK(paths[3][3] == 20);

#if __GNUC__ >= 13 // A plain block in a loop whose ordered clause has a number.
  int next = 0;
#pragma omp parallel for num_threads(3) schedule(static, 1) ordered(1)
  for (int i = 0; i < 6; i++) {
    if (i % 3 == 0)
      linger();
#pragma omp ordered
    CHECK(next++ == i);
  }
#endif
}
