// A task that can synchronise sees later writes to what it shares; only one that cannot is
// given a value in its place.
// { dg-do run }

#include "../check.h"

int main(void) {
  int ready = 0, seen = 0;
#pragma omp parallel num_threads(2)
#pragma omp single
  {
    int value = 1;
#pragma omp task shared(value) depend(out : seen)
    value = 2;
#pragma omp task shared(value) depend(inout : seen)
    seen = value;
#pragma omp taskwait
    CHECK(seen == 2);

    int later = 1;
    omp_event_handle_t event;
#pragma omp task detach(event) depend(out : ready)
    {}
#pragma omp task shared(later) depend(in : ready)
    seen = later;
    later = 7;
    omp_fulfill_event(event);
#pragma omp taskwait
    CHECK(seen == 7);
  }
}
