// A region that can reach the same memory in two ways must not be told otherwise.

#include "../lowering/check.h"
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define CASE __attribute__((noipa)) static void

// `a` and `alias` are the same pointer.
#define OVERLAP(a, alias)                                                                          \
  OMP(parallel num_threads(2))                                                                     \
  OMP(single) {                                                                                    \
    (a)[0] = 1;                                                                                    \
    (alias)[0] = 2;                                                                                \
    seen = (a)[0];                                                                                 \
  }                                                                                                \
  CHECK(seen == 2)

struct holder {
  int *pointer;
};

struct restricted {
  int *restrict pointer;
};

static int seen, *kept;

__attribute__((noipa)) static int *same(int *pointer) {
  return pointer;
}

__attribute__((noipa)) static void keep(int *pointer) {
  kept = pointer;
}

static inline int *fetch(void) {
  return kept;
}

CASE derived(int *restrict a, int zero) {
  int *alias = a + zero;
  OVERLAP(a, alias);
}

CASE chosen(int *restrict a, int *restrict b, int zero) {
  int *alias = zero ? b : a;
  OVERLAP(a, alias);
}

CASE through_call(int *restrict a) {
  int *alias = same(a);
  OVERLAP(a, alias);
}

CASE through_global(int *restrict a) {
  keep(a);
  OVERLAP(a, kept);
  OVERLAP(a, fetch());
}

CASE through_integer(int *restrict a, int zero) {
  uintptr_t bits = (uintptr_t)a + zero;
  OVERLAP(a, (int *)bits); // NOLINT(performance-no-int-to-ptr)
}

CASE through_structure(int *restrict a) {
  struct holder holder = {a};
  OVERLAP(a, holder.pointer);
}

CASE through_bytes(int *restrict a) {
  int *source = a, *alias;
  memcpy(&alias, &source, sizeof alias);
  OVERLAP(a, alias);
}

CASE through_earlier_region(int *restrict a) {
  int *alias = NULL;
#pragma omp parallel num_threads(1)
  alias = a;
  OVERLAP(a, alias);
}

CASE from_last_time(int *restrict a, int *alias, int times) {
  for (int time = 0; time < times; time++) {
    OVERLAP(time ? a : alias, alias);
    alias = a;
  }
}

CASE member_and_copy(struct restricted *restrict owner) {
  int *alias = owner->pointer;
  OVERLAP(owner->pointer, alias);
  struct restricted copy = *owner;
  OVERLAP(owner->pointer, (int *)copy.pointer);
}

CASE mapped(int *restrict a, int zero) {
#pragma omp target map(seen) is_device_ptr(a)
  {
    int local[1], *alias = zero ? local : a;
    OVERLAP(a, alias);
  }
}

CASE locals(int zero) {
  int array[2], *alias = array + zero, *allocated = malloc(sizeof(int));
  OVERLAP(array, alias);
  keep(allocated);
  OVERLAP(allocated, kept);
  keep(NULL);
  free(allocated);
}

int main(void) {
  int a[1], b[1];
  derived(a, 0);
  chosen(a, b, 0);
  through_call(a);
  through_global(a);
  through_integer(a, 0);
  through_structure(a);
  through_bytes(a);
  through_earlier_region(a);
  from_last_time(a, b, 2);
  member_and_copy(&(struct restricted){a});
  mapped(a, 0);
  locals(0);
}
