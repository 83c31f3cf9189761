// Private copies of class objects are constructed, assigned and destroyed with their own members.
// { dg-do run }

#include "tracked.h"

static void in_parallel() {
  Tracked scratch, input, array[2][2];
  input.value = array[1][1].value = scratch.value = 5;
  Tracked::defaults = Tracked::copies = Tracked::destructions = 0;
#pragma omp parallel num_threads(3) private(scratch) firstprivate(input, array)
  CHECK(scratch.get() == -1 && input.value++ == 5 && array[1][1].get() == 5);
  CHECK(Tracked::defaults == 3 && Tracked::copies == 15 && Tracked::destructions == 18);
  CHECK(input.get() == 5);
}

static void copied_out() {
  Tracked last, both[2];
  both[0].value = 7;
  int alive = Tracked::alive();
#pragma omp parallel for num_threads(3) lastprivate(last, both) firstprivate(both)
  for (int i = 0; i < 9; i++)
    last.value = both[1].value = i;
  CHECK(last.get() == 8 && both[0].get() == 7 && both[1].get() == 8);
#pragma omp simd lastprivate(last) private(both)
  for (int i = 0; i < 21; i++)
    last.value = both[0].value = i;
  CHECK(last.get() == 20 && both[0].get() == 7 && Tracked::alive() == alive);
}

static void broadcast() {
  Tracked::assignments = 0;
#pragma omp parallel num_threads(3)
  {
    Tracked own;
#pragma omp single copyprivate(own)
    own.value = 6;
    CHECK(own.get() == 6);
  }
  CHECK(Tracked::assignments == 2);
}

// The caller makes such a parameter and passes its address; the result is built in place.
static Tracked by_value(Tracked parameter) {
  Tracked result;
#pragma omp parallel num_threads(2) firstprivate(parameter)
  if (parameter.value++ == 3 && me() == 1)
    result.value = parameter.get();
  CHECK(parameter.get() == 3);
  return result;
}

int main() {
  in_parallel();
  copied_out();
  broadcast();
  Tracked three;
  three.value = 3;
  CHECK(by_value(three).get() == 4);
}
