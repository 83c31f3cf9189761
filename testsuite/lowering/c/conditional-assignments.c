// lastprivate(conditional:) counts every kind of assignment to the variable, and nothing else.
// { dg-do run }
// { dg-require-gcc 12 }

#include <string.h>

#include "../check.h"

__attribute__((noipa)) static void set(int *variable, int value) {
  *variable = value;
}

// Iteration 5 is thread 1's, iteration 6 is thread 0's, and so on.
#define LOOP(variable, ...)                                                                        \
  OMP(parallel for num_threads(2) schedule(static, 1) firstprivate(variable)                       \
      lastprivate(conditional : variable))                                                         \
  for (int i = 0; i < 10; i++) {                                                                   \
    __VA_ARGS__;                                                                                   \
  }

// The statement leaves 7 in x, after another thread has put 1 there.
#define CHECK_COUNTS(start, ...)                                                                   \
  do {                                                                                             \
    int x = start;                                                                                 \
    LOOP(                                                                                          \
        x, if (i == 5) x = 1; if (i == 6) { __VA_ARGS__; })                                        \
    CHECK(x == 7);                                                                                 \
  } while (0)

static void assignments(void) {
  CHECK_COUNTS(7, x = 7);
  CHECK_COUNTS(6, x++);
  CHECK_COUNTS(7, x *= opaque(1));
  CHECK_COUNTS(7, *&x = 7);
  CHECK_COUNTS(7, int *volatile p = &x; *p = 7);
  CHECK_COUNTS(7, __asm__("" : "=r"(x) : "0"(7)));
  CHECK_COUNTS(7, memcpy(&x, &(int){7}, sizeof x));
  CHECK_COUNTS(0, set(&x, 7));
  CHECK_COUNTS(7, OMP(atomic write) x = 7);
  CHECK_COUNTS(1, OMP(atomic) x *= 7);
  CHECK_COUNTS(0, int seven = 7; OMP(atomic read) x = seven);
}

static void nested_constructs(void) {
  CHECK_COUNTS(7, OMP(critical) x = 7);
  CHECK_COUNTS(7, OMP(parallel num_threads(1)) x = 7);
  CHECK_COUNTS(7, OMP(taskgroup) OMP(task shared(x)) x = 7);
  CHECK_COUNTS(7, OMP(simd lastprivate(x)) for (int j = 0; j < 8; j++) x = j);
  CHECK_COUNTS(0, OMP(parallel for reduction(+ : x)) for (int j = 0; j < 7; j++) x++);
  CHECK_COUNTS(0, OMP(target map(tofrom : x)) x = 7);
}

static void other_types(void) {
  _Complex double z = 0;
  LOOP(z, if (i == 5) z = 1; if (i == 6) __imag__ z = 0)
  CHECK(z == 0);
  long double wide = 2;
  bool flag = false;
#pragma omp parallel for num_threads(2) lastprivate(conditional : wide, flag)
  for (int i = 0; i < 10; i++) {
    long double *to_wide = &wide;
    bool *to_flag = &flag;
    if (i == opaque(2))
      *to_wide = *to_flag = true;
  }
  CHECK(wide == 1 && flag);
}

static void not_assignments(void) {
  int cells[3] = {0}, *p = cells, x = 0;
  LOOP(p, if (i == 5) p = cells + 1; if (i == 6)(*p)++; if (i == 8) p[2] = 1)
  CHECK(p == cells + 1);
  LOOP(x, if (i == 5) x = 7; if (i == 6) set(cells, peek(&x)); if (i == 8) OMP(task) x = 1)
  CHECK(x == 7);
}

static void in_sections(void) {
  int x = 0;
#pragma omp parallel sections num_threads(2) lastprivate(conditional : x)
  {
    x = 1;
#pragma omp section
    set(&x, 7);
#pragma omp section
    opaque(0);
  }
  CHECK(x == 7);
}

static void with_scan(void) {
  int sum = 0, in_input = -1, in_scan = -1, in_both = -1;
#pragma omp parallel for num_threads(3) reduction(inscan, + : sum) lastprivate(conditional : in_input, in_scan, in_both)
  for (int i = 0; i < 30; i++) {
    sum += i;
    if (i == 4 || i == 17)
      in_input = in_both = i;
#pragma omp scan inclusive(sum)
    if (i == 12)
      in_scan = in_both = sum;
  }
  CHECK(sum == 435 && in_input == 17 && in_scan == 78 && in_both == 17);
}

int main(void) {
  with_scan();
  assignments();
  nested_constructs();
  other_types();
  not_assignments();
  in_sections();
}
