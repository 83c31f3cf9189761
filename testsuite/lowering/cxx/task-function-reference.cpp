// { dg-do run }
// A task may call through a reference to a function, which has no object to copy.
#include "../check.h"

static int twice(int x) {
  return 2 * x;
}

template <class F> static int call_in_task(F &&function) {
  int result = 0;
#pragma omp task shared(result)
  result = function(21);
#pragma omp taskwait
  return result;
}

int main() {
  CHECK(call_in_task(twice) == 42);
}
