// A task copies what is private where it is created, and shares what the whole team shares.
// { dg-do run }

#include "../check.h"

static int global;

// The dependence keeps the task from starting until its creator has moved on.
static void orphaned(int parameter) {
  static int local_static;
  int local = 1, array[2] = {2, 3}, seen = 0, moved_on = 0;
  struct {
    _Alignas(128) double real;
  } record = {4};
#pragma omp task shared(moved_on) depend(out : seen)
  await(&moved_on, 1);
#pragma omp task shared(seen) depend(in : seen)
  {
    void *volatile address = &record;
    CHECK((unsigned long)address % 128 == 0);
    seen = parameter++ + local++ + array[1]++ + (int)record.real++;
    global = local_static = 7;
  }
  record.real = array[1] = local = parameter = -1;
  bump(&moved_on);
#pragma omp taskwait
  CHECK(seen == 18 && global == 7 && local_static == 7);
  CHECK(parameter == -1 && local == -1 && array[1] == -1 && record.real == -1);
}

static int fibonacci(int n) {
  int left = n, right = 0;
  if (n >= 2) {
#pragma omp task shared(left)
    left = fibonacci(n - 1);
#pragma omp task default(shared) untied
    right = fibonacci(n - 2);
#pragma omp taskwait
  }
  return left + right;
}

int main(void) {
  int team_wide = 0, per_thread = 0, scratch = 5;
#pragma omp parallel num_threads(2) firstprivate(per_thread)
#pragma omp single
  {
#pragma omp task private(scratch)
    {
      scratch = per_thread = 1;
      // Shared with the outer task alone, so the inner one gets a copy.
#pragma omp task
      team_wide = ++per_thread + scratch;
#pragma omp taskwait
      CHECK(per_thread == 1);
    }
#pragma omp taskwait
    CHECK(team_wide == 3 && per_thread == 0 && scratch == 5);
    orphaned(10);
    CHECK(fibonacci(12) == 144);
  }
}
