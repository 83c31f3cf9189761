// The newer dependences order no more than they must.
// { dg-do run { target lite gcc>=13 } }
#include "../lowering/check.h"

static void members_run_together(void) {
  int cell = 0, arrived = 0;
  for (int member = 0; member < 2; member++) {
#pragma omp task shared(arrived) depend(inoutset : cell)
    meet(&arrived, 2);
  }
#pragma omp taskwait
}

static void all_memory_is_deferred(void) {
  int moved_on = 0, first = 0, second = 0;
  omp_depend_t everything;
#pragma omp depobj(everything) depend(inout : omp_all_memory)
#pragma omp task shared(moved_on, first) depend(out : omp_all_memory)
  await(&moved_on, 1), linger(), first = 1;
#pragma omp task shared(first, second) depend(depobj : everything)
  linger(), second = first + 1;
  bump(&moved_on);
#pragma omp task shared(second) depend(in : second) if (0)
  CHECK(second == 2);
}

int main(void) {
#pragma omp parallel num_threads(3)
#pragma omp single
  members_run_together(), all_memory_is_deferred();
}
