// Teams that reduce into one variable at the same time lose no update.
// { dg-do run }

#include "../check.h"

enum { ROUNDS = 3000 };

int main(void) {
  double sum = 0;
  long bins[2] = {0};
  omp_set_max_active_levels(2);
#pragma omp parallel num_threads(2)
  for (int round = 0; round < ROUNDS; round++) {
#pragma omp parallel num_threads(1) reduction(+ : sum, bins)
    sum += 1, bins[1]++;
  }
  CHECK(sum == 2 * ROUNDS && bins[1] == 2 * ROUNDS);
}
