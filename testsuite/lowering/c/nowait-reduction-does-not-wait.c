// No thread waits for another at the end of a nowait loop, even if it has a reduction, and the
// partial results are still folded in thread order.
// { dg-do run }

#include "../check.h"

int main(void) {
  const double terms[] = {1e16, 1, -1e16, 1};
  double sum = 0, bins[2] = {0};
  int count = 0, finished = 0;
#pragma omp parallel num_threads(4)
  {
    // The threads go through one by one, last first.
    await(&finished, 3 - me());
#pragma omp for reduction(+ : count) schedule(static) nowait
    for (int i = 0; i < 4; i++)
      count++;
#pragma omp for reduction(+ : sum, bins) schedule(static) nowait
    for (int i = 0; i < 4; i++)
      sum += terms[i], bins[1] += terms[i];
    bump(&finished);
  }
  CHECK(count == 4 && sum == 1 && bins[0] == 0 && bins[1] == 1);
}
