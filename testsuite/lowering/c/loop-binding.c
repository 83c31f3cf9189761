// loop shares its iterations among the threads or teams it binds to; bind(thread) shares nothing.
// { dg-do run }

#include "../check.h"

enum { N = 20 };

static int visits[N];

static void check_visits(int count) {
  CHECK_EACH(k, N, visits[k] == count);
  __builtin_memset(visits, 0, sizeof visits);
}

#define DEFINE_ORPHAN(name, binding)                                                               \
  static void name(void) {                                                                         \
    OMP(loop bind(binding))                                                                        \
    for (int i = 0; i < N; i++)                                                                    \
      bump(&visits[i]);                                                                            \
  }

DEFINE_ORPHAN(bound_to_thread, thread)
DEFINE_ORPHAN(bound_to_team, parallel)
DEFINE_ORPHAN(bound_to_league, teams)

int main(void) {
#pragma omp parallel num_threads(3)
  bound_to_thread();
  check_visits(3);
#pragma omp parallel num_threads(3)
  bound_to_team();
  check_visits(1);
#pragma omp teams num_teams(3)
  bound_to_league();
  check_visits(1);

  int i, j, sum = 0, scratch = -1;
#pragma omp parallel num_threads(3)
#pragma omp loop collapse(2) order(concurrent) private(scratch) lastprivate(i, j) reduction(+ : sum)
  for (i = 0; i < 4; i++)
    for (j = 0; j < 5; j++) {
      scratch = 5 * i + j;
      sum += scratch;
    }
  CHECK(sum == 190 && i == 4 && j == 5 && scratch == -1);

#pragma omp teams loop num_teams(2) reduction(+ : sum)
  for (i = 0; i < 4; i++) {
#pragma omp parallel loop num_threads(2) reduction(+ : sum)
    for (int k = 0; k < 5; k++)
      sum += 5 * i + k;
  }
  CHECK(sum == 380);
}
