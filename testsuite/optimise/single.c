// Thread 0 takes a `single` that the team reaches together. Otherwise it is whoever comes first.
// { dg-additional-options "-fdump-tree-optimized" }

#include "../lowering/check.h"

int main(void) {
  int runs = 0, times = opaque(5);
#pragma omp parallel num_threads(3) firstprivate(times)
  for (int time = 0; time < times; time++) {
#pragma omp single
    runs++;
  }
  CHECK(runs == 5);

  int done = 0;
#pragma omp parallel num_threads(2)
  {
    if (me() == 0)
      await(&done, 1);
#pragma omp single
    bump(&done);
  }
  CHECK(done == 1);
}

// { dg-final { scan-tree-dump-times {GOMP_single_start \(\)} 1 optimized { target lite } } }
