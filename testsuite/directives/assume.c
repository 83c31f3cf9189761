// The optimiser may use what `holds` says, and never evaluates it.
// { dg-do run }
// { dg-require-gcc 13 }
// { dg-additional-options "-fdump-tree-optimized" }
// { dg-final { scan-tree-dump-not "12345" optimized { target O2 } } }

#include "../check.h"

#pragma omp assumes absent(target)

static int evaluations;

__attribute__((noipa)) static int pick(int value) {
  int picked = 0;
#pragma omp parallel num_threads(2) firstprivate(value) reduction(+ : picked)
#pragma omp assume holds(value > 0) holds(++evaluations > 0) no_parallelism
  picked += value > 0 ? 1 : 12345;
  return picked;
}

int main(void) {
  CHECK(pick(7) == 2 && evaluations == 0);
}
