// Target constructs are tasks: they take nowait, depend and in_reduction.
// { dg-do run }

#include "../check.h"

static void data_constructs_wait(void) {
  int x = 0;
#pragma omp task shared(x) depend(out : x)
  linger(), x = 1;
#pragma omp target enter data map(to : x) depend(inout : x)
  CHECK(x == 1);
#pragma omp task shared(x) depend(out : x)
  linger(), x = 2;
#pragma omp target update to(x) depend(inout : x) nowait
#pragma omp target exit data map(from : x) depend(inout : x)
  CHECK(x == 2);
}

static void deferred_region_copies_at_once(void) {
  int result = 0, scalar = 3, array[2] = {0, 4}, moved_on = 0;
#pragma omp task shared(result, moved_on) depend(out : result)
  await(&moved_on, 1), result = 100;
#pragma omp target map(tofrom : result) firstprivate(array) depend(inout : result) nowait
  result += scalar + array[1];
  scalar = array[1] = -1;
  bump(&moved_on);
#pragma omp taskwait
  CHECK(result == 107);
}

static void reduces(void) {
#if __GNUC__ >= 12
  int sum = 1;
#pragma omp taskgroup task_reduction(+ : sum)
  for (int i = 1; i <= 4; i++) {
#pragma omp target in_reduction(+ : sum)
    sum += i;
  }
  CHECK(sum == 11);
#endif
}

int main(void) {
#pragma omp parallel num_threads(3)
#pragma omp single
  {
    data_constructs_wait();
    deferred_region_copies_at_once();
    reduces();
  }
}
