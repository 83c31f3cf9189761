// Each section runs once, and the lexically last one gives lastprivate its value.
// { dg-do run }

#include "../check.h"

static int runs[3], last, total;

static void orphaned(void) {
#pragma omp sections lastprivate(last) reduction(+ : total)
  {
    last = 1, total += 1, linger(), bump(&runs[0]);
#pragma omp section
    last = 2, total += 10, bump(&runs[1]);
#pragma omp section
    last = 3, total += 100, bump(&runs[2]);
  }
  CHECK(last == 3 && runs[0] == runs[2] && total == 111 * runs[0]);
}

int main(void) {
  for (int threads = 1; threads <= 4; threads++) {
#pragma omp parallel num_threads(threads)
    orphaned();
    CHECK_EACH(k, 3, runs[k] == threads);
  }

  int input = 5, scratch = 6, arrived = 0;
#pragma omp parallel sections num_threads(2) firstprivate(input) private(scratch)
  {
#pragma omp section
    {
      scratch = input += 1;
      meet(&arrived, 2);
      CHECK(scratch == 6);
    }
#pragma omp section
    {
      scratch = input += 2;
      meet(&arrived, 2);
      CHECK(scratch == 7);
    }
  }
  CHECK(input == 5 && scratch == 6);
}
