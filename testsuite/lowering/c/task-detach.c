// A detached task is complete only once its event is fulfilled.
// { dg-do run }

#include "../check.h"

int main(void) {
  int fulfilled = 0, body_ran = 0, own_event_ran = 0;
#pragma omp parallel num_threads(3)
#pragma omp single
  {
    omp_event_handle_t event, own_event;
#pragma omp task detach(event) depend(out : fulfilled)
    bump(&body_ran);
#pragma omp task depend(in : fulfilled)
    CHECK(peek(&fulfilled) == 1);
    await(&body_ran, 1);
    linger();
    bump(&fulfilled);
    omp_fulfill_event(event);

    // The task's own copy of the handle is set too.
#pragma omp task detach(own_event)
    {
      own_event_ran = 1;
      omp_fulfill_event(own_event);
    }
#pragma omp taskwait
    CHECK(own_event_ran == 1);
  }
}
