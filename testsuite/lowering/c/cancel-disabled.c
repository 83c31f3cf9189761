// Without OMP_CANCELLATION, cancel does nothing.
// { dg-do run }

#include "../check.h"

int main(void) {
  int iterations = 0, threads = 0;
#pragma omp parallel num_threads(3)
  {
#pragma omp for
    for (int i = 0; i < 30; i++) {
#pragma omp cancel for
      bump(&iterations);
    }
#pragma omp cancel parallel
#pragma omp barrier
    bump(&threads);
  }
  CHECK(iterations == 30 && threads == 3);
}
