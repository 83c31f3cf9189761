// Assumptions leave their statement as it is, and `holds` is never evaluated.
#include "../lowering/check.h"

#pragma omp assumes absent(target, taskloop) contains(parallel)

static int evaluations;
static volatile int *volatile nowhere;

static int count_evaluation(void) {
  return ++evaluations;
}

__attribute__((noinline)) static int count_out_of_line(void) {
  return ++evaluations;
}

static int is_positive_then_zero(int *value) {
  int before = *value;
  *value = 0;
  return before > 0;
}

static void never_evaluated(int value) {
#pragma omp assume holds(++evaluations > 0) holds(count_evaluation()) holds(count_out_of_line())
  CHECK(evaluations == 0);
#pragma omp assume holds(value > 0 && count_evaluation() && value++)
  CHECK(evaluations == 0 && value == 7);
  int copy = value;
#pragma omp assume holds(is_positive_then_zero(&copy))
  CHECK(copy == 7);
#pragma omp assume holds(*nowhere == 0)
  CHECK(evaluations == 0);
}

#pragma omp begin assumes no_openmp
static int plain(int value) {
  return value + 1;
}
#pragma omp end assumes

static void around_statements(int value) {
  int sum = 0;
#pragma omp assume contains(parallel, for) absent(task)
#pragma omp parallel for num_threads(2) reduction(+ : sum)
  for (int i = 0; i < value; i++)
#pragma omp assume no_openmp_routines no_parallelism holds(i < 7)
    sum += plain(i);
  CHECK(sum == 28);

  // The directive and its statement are one statement.
  if (value == 0)
#pragma omp assume no_openmp holds(value == 0)
    sum = -1;
  else
    sum++;
  CHECK(sum == 29);
}

int main(void) {
  never_evaluated(opaque(7));
  around_statements(opaque(7));
}
