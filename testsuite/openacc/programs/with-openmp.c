// OpenMP's threads each use OpenACC, and the two share what is on a device.
#include "check.h"

int main(void) {
  int rows[4][N], total = 0;
#pragma omp parallel for num_threads(4)
  for (int row = 0; row < 4; row++) {
    for (int round = 0; round < 200; round++) { // So that the regions overlap in every way.
#pragma acc parallel loop copyout(rows [row:1])
      for (int i = 0; i < N; i++)
        rows[row][i] = row;
    }
  }
#pragma omp target enter data map(to : rows)
#pragma acc parallel loop collapse(2) present(rows) reduction(+ : total)
  for (int row = 0; row < 4; row++)
    for (int i = 0; i < N; i++)
      total += rows[row][i];
#pragma acc exit data delete (rows)
  CHECK(total == 6 * N);
}
