// Tasks of every kind. The initial task runs each at once unless it must wait.
// { dg-additional-options "-D_GNU_SOURCE -rdynamic" }
// { dg-set-target-env-var OMP_CANCELLATION "true" }
#include "recorder.h"

static char x[] = "x", y[] = "y";

static void simple(void) {
#pragma omp task untied
  say("a");
  EXPECT("task1,untied 0-switch-1 a 1-complete-0");
#pragma omp task if (0) final(1)
#pragma omp task
  say("a");
  EXPECT("task2,undeferred,final 0-switch-2 task3,undeferred,final 2-switch-3 a 3-complete-2 "
         "2-complete-0");
#pragma omp taskwait
  EXPECT("taskwait( )");
#pragma omp taskgroup
  say("a");
  EXPECT("taskgroup( a )");
#pragma omp taskloop num_tasks(2)
  for (int i = 0; i < 3; i++)
    say("i%d", i);
  EXPECT("taskgroup( taskloop3( task4 0-switch-4 i0 i1 4-complete-0 task5 0-switch-5 i2 "
         "5-complete-0 ) )");
}

static void dependent(void) {
  omp_event_handle_t event;
#pragma omp task detach(event) depend(out : x)
  say("a");
  EXPECT("task1,depends inout=x 0-switch-1 a 1-detach-0");
#pragma omp task depend(in : x)
  opaque(0);
#pragma omp task depend(in : x) depend(mutexinoutset : y)
  opaque(0);
#pragma omp task depend(inout : x, y)
  opaque(0);
  const char *made = events();
  CHECK(strstr(made, "task2,depends in=x 1>2 task3,depends mutex=y in=x 1>3 task4,depends"));
  CHECK(strstr(made, "2>4") && strstr(made, "3>4") && !strstr(strstr(made, "3>4") + 1, "3>4"));
  omp_fulfill_event(event);
  EXPECT("1-late");
#pragma omp taskyield
  CHECK(strncmp(events(), "0-yield-", 8) == 0);
#pragma omp taskwait depend(in : y)
  const char *waited = events();
  CHECK(strstr(waited, "taskwait-task5,undeferred,depends in=y 4>5 ") == waited);
  CHECK(strstr(waited, "4-complete-0 5-waited"));

#pragma omp task detach(event)
  omp_fulfill_event(event);
  EXPECT("task6 0-switch-6 6-early 6-complete-0");
}

static void cancelled(void) {
#pragma omp taskgroup
  {
#pragma omp task
    {
#pragma omp cancel taskgroup
    }
#pragma omp task
    say("never");
  }
  EXPECT("taskgroup( task1 0-switch-1 1-cancels-taskgroup 1-complete-0 task2 "
         "2-discarded-taskgroup 0-switch-2 2-cancel-0 )");
#pragma omp parallel num_threads(2)
  {
    events();
#pragma omp cancel parallel if (me() == 1)
#pragma omp barrier
    say("never");
  }
  CHECK(strstr(events(), "0-detects-parallel join( ) ) )"));
}

int main(void) {
  start();
  simple();
  tasks_made = 0;
  dependent();
  tasks_made = 0;
  cancelled();
}
