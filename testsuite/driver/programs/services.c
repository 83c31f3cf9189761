// Uses every service that generated code asks of our runtime.
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition)                                                                           \
  ((condition) ? (void)0 : (printf("line %d: %s\n", __LINE__, #condition), exit(1)))

enum { COUNT = 1000, TOTAL = COUNT * (COUNT - 1) / 2, LARGE = 20000 };

static void loops(void) {
  static int visits[COUNT];
  long sum = 0;
  memset(visits, 0, sizeof visits);
#pragma omp parallel num_threads(3)
  {
#pragma omp for schedule(dynamic, 7) reduction(+ : sum)
    for (int i = 0; i < COUNT; i++)
      sum += i, visits[i]++;
#pragma omp for schedule(guided)
    for (int i = 0; i < COUNT; i++)
      visits[i]++;
#pragma omp for schedule(runtime) nowait
    for (int i = 0; i < COUNT; i++) {
      int inner = 0;
#pragma omp parallel for schedule(dynamic) reduction(+ : inner)
      for (int j = 0; j < 3; j++)
        inner++;
      visits[i] += inner;
    }
  }
  CHECK(sum == TOTAL);
  for (int i = 0; i < COUNT; i++)
    CHECK(visits[i] == 5);
}

struct wide {
  _Alignas(64) long digits;
};
static struct wide appended(struct wide left, struct wide right) {
  return (struct wide){left.digits * 10 + right.digits};
}
#pragma omp declare reduction(append : struct wide : omp_out = appended(omp_out, omp_in))

static void reductions(void) {
  double *reals = calloc(LARGE, sizeof *reals);
  int *integers = calloc(LARGE, sizeof *integers), length = 5, scalar = 0;
  struct wide order = {0};
#pragma omp parallel num_threads(3) reduction(+ : reals[:LARGE], scalar)
  reals[LARGE - 1] += 0.5, scalar++;
#pragma omp parallel num_threads(3) reduction(+ : integers[:LARGE])
  integers[7]++;
#pragma omp parallel num_threads(3) reduction(append : order) reduction(+ : reals[:length])
  order.digits = omp_get_thread_num() + 1, reals[4]++;
#pragma omp teams num_teams(4) reduction(+ : scalar)
  scalar += 10;
  CHECK(reals[LARGE - 1] == 1.5 && reals[4] == 3 && integers[7] == 3 && scalar == 43);
  CHECK(order.digits == 123);
  free(reals);
  free(integers);
}

static int fibonacci(int n) {
  int a = 0, b = 0;
  if (n < 2)
    return n;
#pragma omp task shared(a)
  a = fibonacci(n - 1);
#pragma omp task shared(b) if (n % 2)
  b = fibonacci(n - 2);
#pragma omp taskwait
  return a + b;
}

static void tasks(void) {
#pragma omp parallel num_threads(3)
#pragma omp master
  CHECK(fibonacci(15) == 610);
}

// The others reach a reduction that one thread skips.
static void cancellation(void) {
  int sum = 0, went_on = 0;
#pragma omp parallel num_threads(3) reduction(+ : sum)
  {
#pragma omp cancel parallel if (omp_get_thread_num() == 1)
    sum++;
  }
#pragma omp parallel num_threads(3)
  {
#pragma omp cancel parallel if (omp_get_thread_num() == 0)
#pragma omp for reduction(+ : sum)
    for (int i = 0; i < COUNT; i++)
      sum++;
#pragma omp atomic
    went_on++;
  }
  CHECK(went_on == (omp_get_cancellation() ? 0 : 3));
}

int run_services(void) {
  loops();
  reductions();
  tasks();
  cancellation();
  return puts("all is well") < 0;
}
