// cancel leaves the innermost construct of its kind, and others follow at a cancellation point.
// { dg-set-target-env-var OMP_CANCELLATION "true" }
// { dg-do run }

#include "../check.h"

static void cancel_parallel(void) {
  int before = 0;
#pragma omp parallel num_threads(3)
  {
#pragma omp cancel parallel if (opaque(0))
    meet(&before, 3);
    if (me() == 0) {
#pragma omp cancel parallel
    } else if (me() == 1) {
      while (opaque(1)) {
        linger();
#pragma omp cancellation point parallel
      }
    }
    // The barrier at the end of a loop is a cancellation point.
#pragma omp for
    for (int i = 0; i < 3; i++)
      linger();
    CHECK(!"the region was cancelled");
  }
  CHECK(before == 3);
}

static void cancel_worksharing(void) {
  int after = 0, later = 0;
#pragma omp parallel num_threads(3)
  {
#pragma omp for schedule(monotonic : dynamic)
    for (int i = 0; i < 1000; i++) {
#pragma omp cancel for if (i == 1)
      while (opaque(1)) {
        linger();
#pragma omp cancellation point for
      }
    }
#pragma omp sections
    {
      {
#pragma omp cancel sections
        CHECK(!"the sections were cancelled");
      }
#pragma omp section
      while (opaque(1)) {
        linger();
#pragma omp cancellation point sections
      }
    }
    bump(&after);
    // The next loop is not affected.
#pragma omp for schedule(static)
    for (int i = 0; i < 30; i++) {
#pragma omp cancel for if (opaque(0))
      bump(&later);
    }
  }
  CHECK(after == 3 && later == 30);
}

static void cancel_taskgroup(void) {
  int started = 0;
#pragma omp parallel num_threads(3)
#pragma omp single
#pragma omp taskgroup
#pragma omp taskloop nogroup num_tasks(2)
  for (int i = 0; i < 2; i++) {
    meet(&started, 2);
#pragma omp cancel taskgroup if (i == 0)
    while (opaque(1)) {
      linger();
#pragma omp cancellation point taskgroup
    }
  }
  CHECK(started == 2);
}

int main(void) {
  cancel_parallel();
  cancel_worksharing();
  cancel_taskgroup();
}
