// A scalar whose address is taken only after a region travels by value, and a pointer stays
// distinct. One whose address may have been taken before does neither.
// { dg-additional-options "-fdump-tree-all" }

#include <setjmp.h>
#include <stdlib.h>

#include "../lowering/check.h"

enum { N = 100 };

#define KERNEL __attribute__((noipa)) static void

static int *seen, *kept;

KERNEL watch(int *variable) {
  seen = variable;
}

KERNEL change(void) {
  if (seen)
    ++*seen;
}

KERNEL release(int **pointer) {
  kept = *pointer;
}

// Inside a region: the region must see a change through the address, if that is known.
#define CHECK_CHANGE(variable)                                                                     \
  OMP(parallel num_threads(1)) {                                                                   \
    int before = variable;                                                                         \
    change();                                                                                      \
    CHECK(variable == before + (seen != NULL));                                                    \
  }

KERNEL released(int n) {
  for (int round = 0; round < 2; round++) {
    int *a = calloc(n, sizeof(int));
    for (int step = 0; step < 2; step++)
#pragma omp parallel for num_threads(2)
      for (int i = 0; i < n; i++)
        a[i] += i;
    release(&a);
    CHECK_EACH(i, n, kept[i] == 2 * i);
    free(kept);
  }
}

KERNEL passed_on_later(int *const *table, int n) {
  int *a = calloc(n, sizeof(int));
#pragma omp parallel for num_threads(2)
  for (int i = 0; i < n; i++)
    a[i] = **table;
  release(&a);
  watch(&n);
  CHECK_EACH(i, n, kept[i] == **table);
  free(kept);
}

// The pointer comes back by way of its own address.
KERNEL met_again(void) {
  int *a = calloc(1, sizeof(int)), *copy = a;
  kept = NULL;
  for (int round = 0; round < 2; round++) {
#pragma omp parallel num_threads(1)
    if (kept) {
      *copy = 1;
      *kept = 2;
      CHECK(*copy == 2);
    }
    release(&a);
  }
  free(a);
}

KERNEL in_loop(void) {
  int x = 0;
  for (int round = 0; round < 2; round++) {
    CHECK_CHANGE(x)
    watch(&x);
  }
}

KERNEL over_two_jumps(void) {
  int x = 0, round = 0;
top:
  CHECK_CHANGE(x)
middle:
  if (++round == 2)
    goto top;
  watch(&x);
  if (round == 1)
    goto middle;
}

KERNEL after_long_jump(void) {
  static jmp_buf start;
  static int round;
  int x;
  setjmp(start);
  x = 0;
  CHECK_CHANGE(x)
  watch(&x);
  if (!round++)
    longjmp(start, 1);
}

KERNEL shared_with_task(void) {
  int x = 0;
#pragma omp task shared(x)
  x = 5;
#pragma omp taskwait
#pragma omp parallel num_threads(2)
  CHECK(x == 5);
}

KERNEL written(void) {
  int x = 0;
#pragma omp parallel num_threads(2)
#pragma omp single
  x = 5;
  watch(&x);
  CHECK(*seen == 5);
}

int main(void) {
  int seven = 7, *table = &seven;
  released(N);
  passed_on_later(&table, N);
  void (*const others[])(void) = {met_again,       in_loop,          over_two_jumps,
                                  after_long_jump, shared_with_task, written};
  for (unsigned i = 0; i < sizeof others / sizeof *others; i++) {
    seen = NULL;
    others[i]();
  }
}

// { dg-final { scan-tree-dump {released._omp_fn.0: restrict captures r-\n} omp_lite_outline } }
// { dg-final { scan-tree-dump {passed_on_later._omp_fn.0: restrict captures -?r-+\n} omp_lite_outline } }
// { dg-final { scan-tree-dump-not {met_again._omp_fn.0: restrict} omp_lite_outline } }
