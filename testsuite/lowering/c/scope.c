// scope gives a block that every thread runs its own private copies and reductions.
// { dg-do run }
// { dg-require-gcc 12 }

#include "../check.h"

static int total = 100;

static void orphaned(void) {
#pragma omp scope reduction(+ : total)
  CHECK((total += me()) == me());
  CHECK(total == 106);
}

int main(void) {
  int scratch = -1, by_tasks = 0;
#pragma omp parallel num_threads(4)
  {
#pragma omp scope private(scratch)
    {
      scratch = me();
#pragma omp barrier
      CHECK(scratch == me());
    }
    CHECK(scratch == -1);
    orphaned();
#pragma omp scope reduction(task, + : by_tasks)
    {
#pragma omp task in_reduction(+ : by_tasks)
      linger(), by_tasks++;
    }
    CHECK(by_tasks == 4);
  }
}
