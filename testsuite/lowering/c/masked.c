// master and masked pick a thread by its number, and nobody waits for it.
// { dg-do run }
// { dg-require-gcc 12 }

#include "../check.h"

int main(void) {
  int ran[5] = {0}, passed = 0;
#pragma omp parallel num_threads(4)
  {
#pragma omp master
    {
      await(&passed, 3);
      ran[0] += 1 << me();
    }
    bump(&passed);
#pragma omp masked
    ran[1] += 1 << me();
#pragma omp masked filter(opaque(2))
    ran[2] += 1 << me();
#pragma omp masked filter(9)
    ran[3] += 1 << me();
#pragma omp masked filter(me() | 1)
    __atomic_fetch_add(&ran[4], 1 << me(), __ATOMIC_RELAXED);
  }
  CHECK(ran[0] == 1 && ran[1] == 1 && ran[2] == 4 && ran[3] == 0 && ran[4] == 10);

  int who = 0;
#pragma omp parallel masked num_threads(3) filter(1)
  who += 10 * omp_get_num_threads() + me();
#pragma omp parallel master num_threads(2)
  who += 100 * omp_get_num_threads() + me();
  CHECK(who == 231);
}
