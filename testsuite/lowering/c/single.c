// One thread runs a single region, and copyprivate hands its values to the others.
// { dg-do run }

#include "../check.h"

static int per_thread;
#pragma omp threadprivate(per_thread)

static int orphaned(int *runs) {
  int value = -1;
#pragma omp single copyprivate(value)
  value = 40 + bump(runs);
  return value;
}

static void copies_every_kind(int n) {
#pragma omp parallel num_threads(4)
  for (int round = 0; round < 10; round++) {
    int array[3] = {0}, vla[n];
    struct {
      double real;
    } record = {0};
    vla[n - 1] = 0;
#pragma omp single copyprivate(array, vla, record, per_thread)
    record.real = array[2] = vla[n - 1] = per_thread = round;
    CHECK(record.real == round && array[2] == round && vla[n - 1] == round && per_thread == round);
  }
}

int main(void) {
  int runs = 0, scratch = 1, input = 2;
#pragma omp parallel num_threads(4)
  {
#pragma omp single private(scratch) firstprivate(input)
    {
      scratch = ++input;
      linger();
      runs += scratch;
    }
    CHECK(runs == 3);
  }
  CHECK(scratch == 1 && input == 2);

  runs = 0;
#pragma omp parallel num_threads(4)
  CHECK(orphaned(&runs) == 40);
  CHECK(orphaned(&runs) == 41);
  copies_every_kind(opaque(6));
}
