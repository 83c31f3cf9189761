// if, final, priority, mergeable and affinity on tasks; taskwait, taskgroup and taskyield.
// { dg-set-target-env-var OMP_MAX_TASK_PRIORITY "9" }
// { dg-do run }

#include "../check.h"

static void undeferred(void) {
  int done = 0, copy = 1;
#pragma omp task if (opaque(0)) shared(done)
  linger(), done = ++copy;
  CHECK(done == 2 && copy == 1);
}

static void final_tasks_include_their_children(void) {
#pragma omp task final(opaque(1))
  {
    int child_is_final = 0;
#pragma omp task shared(child_is_final) mergeable
    linger(), child_is_final = omp_in_final();
    CHECK(omp_in_final() && child_is_final);
  }
#pragma omp task final(opaque(0))
  CHECK(!omp_in_final());
}

static void taskgroup_waits_for_descendants(void) {
  int done = 0;
#pragma omp taskgroup
#pragma omp task shared(done)
#pragma omp task shared(done)
  linger(), done = 1;
  CHECK(done == 1);
}

// Hints change no result, but their expressions are evaluated.
static void hints(void) {
#if __GNUC__ >= 12
  int cells[4] = {0}, evaluations = 0;
#pragma omp task shared(cells) priority(bump(&evaluations) + 3) affinity(cells [1:2])
  {
#pragma omp taskyield
    cells[1] = 1;
  }
#pragma omp task shared(cells) affinity(iterator(i = 0 : 4) : cells[i])
  cells[2] = 2;
#pragma omp taskwait
  CHECK(evaluations == 1 && cells[1] == 1 && cells[2] == 2);
#endif
}

int main(void) {
  int arrived = 0;
#pragma omp parallel num_threads(3)
#pragma omp single
  {
    for (int i = 0; i < 2; i++) {
#pragma omp task
      meet(&arrived, 2);
    }
#pragma omp taskwait
    undeferred();
    final_tasks_include_their_children();
    taskgroup_waits_for_descendants();
    hints();
  }
}
