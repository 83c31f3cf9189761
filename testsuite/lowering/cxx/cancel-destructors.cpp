// Cancellation destroys the private copies and local objects of whatever it leaves.
// { dg-set-target-env-var OMP_CANCELLATION "true" }
// { dg-do run }

#include "tracked.h"

static void parallel(Tracked &object) {
#pragma omp parallel num_threads(3) firstprivate(object)
  {
    Tracked local;
    if (me() == 0) {
      Tracked inner;
#pragma omp cancel parallel
    }
#pragma omp for private(object)
    for (int i = 0; i < 3; i++)
      object.value = i;
#pragma omp barrier
    CHECK(!"the region was cancelled");
  }
}

static void worksharing(Tracked &object) {
#pragma omp parallel num_threads(3)
  {
#pragma omp for firstprivate(object) schedule(monotonic : dynamic)
    for (int i = 0; i < 100; i++) {
      Tracked local(object);
#pragma omp cancel for if (i == 1)
      while (opaque(1)) {
        Tracked inner;
        linger();
#pragma omp cancellation point for
      }
    }
#pragma omp sections private(object)
    {
      {
        Tracked local;
#pragma omp cancel sections
        CHECK(!"the sections were cancelled");
      }
    }
  }
}

// Tasks that had not started when the group was cancelled own copies too.
static void tasks(Tracked &object) {
#pragma omp parallel num_threads(2)
#pragma omp single
#pragma omp taskgroup
  for (int i = 0; i < 20; i++) {
#pragma omp task firstprivate(object)
    {
      Tracked local(object);
#pragma omp cancel taskgroup
      CHECK(!"the taskgroup was cancelled");
    }
  }
}

int main() {
  Tracked object;
  parallel(object);
  CHECK(Tracked::alive() == 1);
  worksharing(object);
  CHECK(Tracked::alive() == 1);
  tasks(object);
  CHECK(Tracked::alive() == 1);
}
