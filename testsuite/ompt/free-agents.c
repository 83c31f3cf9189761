// A free agent is a worker that starts each task from an initial task of its own.
// { dg-do run { target lite } }
// { dg-additional-options "-D_GNU_SOURCE -rdynamic" }
// { dg-set-target-env-var OMP_NUM_THREADS "2" }
// { dg-set-target-env-var OMP_THREAD_LIMIT "2" }
#include "recorder.h"

int main(void) {
  int met = 0;
  start();
#pragma omp task threadset(omp_pool) shared(met)
  {
    EXPECT("worker initial1/1( 0-switch-1");
    meet(&met, 2);
#pragma omp task
    CHECK(me() == 0);
#pragma omp taskwait
    EXPECT("task2 taskwait( )");
  }
  meet(&met, 2);
#pragma omp taskwait
  EXPECT("task1 taskwait( 0-switch-2 2-complete-0 )");
}
