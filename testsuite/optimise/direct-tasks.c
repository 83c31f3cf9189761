// A task is a direct call, and its taskwait a test, yet each keeps its identity and its ICVs.
// { dg-additional-options "-fdump-tree-optimized" }

#include "../lowering/check.h"

static omp_nest_lock_t lock;

__attribute__((noipa)) static int fibonacci(int n) {
  int a, b;
  if (n < 2)
    return n;
#pragma omp task shared(a)
  a = fibonacci(n - 1);
#pragma omp task shared(b)
  b = fibonacci(n - 2);
#pragma omp taskwait
  return a + b;
}

static void descend(int depth, int inherited) {
  CHECK(omp_get_max_threads() == inherited && !omp_test_nest_lock(&lock) && !omp_in_final());
  if (depth % 3 == 0)
    omp_set_num_threads(inherited = depth + 2);
  for (int child = 0; depth > 0 && child < 2; child++) {
#pragma omp task if (child || depth % 2)
    descend(depth - 1, inherited);
  }
#pragma omp task final(depth == 0)
#pragma omp task
  CHECK(omp_in_final() == (depth == 0));
  CHECK(omp_get_max_threads() == inherited);
}

// Below the first final task, every task is final, whatever its own clause says.
static void finish(int depth, int is_final) {
  CHECK(omp_in_final() == is_final);
  for (int child = 0; depth > 0 && child < 3; child++) {
#pragma omp task final(child == 1 && depth < 6)
    finish(depth - 1, is_final || (child == 1 && depth < 6));
  }
  CHECK(omp_in_final() == is_final);
}

int main(void) {
  omp_init_nest_lock(&lock);
  omp_set_nest_lock(&lock);
  omp_set_num_threads(2);
  CHECK(fibonacci(15) == 610);
#pragma omp parallel
#pragma omp single
  {
    CHECK(fibonacci(22) == 17711);
    descend(10, 2);
    finish(8, 0);
  }
  omp_unset_nest_lock(&lock);
}

// The call is followed by the decrement of the seat's depth.
// { dg-final { scan-tree-dump {= fibonacci \(([^;]*;){3}[^;]*4294967295} optimized { target lite } } }
// { dg-final { scan-tree-dump-not {omp_lite_} optimized { target libgomp } } }
