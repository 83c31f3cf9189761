// parallel makes a team of the size that its clauses ask for, evaluating each clause once.
// { dg-do run }

#include "../check.h"

static int evaluations;

static int counted(int value) {
  evaluations++;
  return value;
}

static int team_size(bool wanted, int threads) {
  int size = 0;
#pragma omp parallel if (counted(wanted)) num_threads(threads)
  bump(&size);
  return size;
}

static void nested_teams(void) {
  int seen[2][3] = {{0}};
  omp_set_max_active_levels(2);
#pragma omp parallel num_threads(2)
  {
    int outer = me();
#pragma omp parallel num_threads(3)
    seen[outer][me()] += omp_get_active_level() + 10 * omp_get_ancestor_thread_num(1);
    CHECK(me() == outer);
  }
  CHECK_EACH(k, 6, seen[k / 3][k % 3] == 2 + 10 * (k / 3));
}

int main(void) {
  int arrived = 0, level = 0;
#pragma omp parallel num_threads(counted(4))
  meet(&arrived, 4);
  CHECK(arrived == 4 && evaluations == 1);
  CHECK(team_size(true, 3) == 3 && team_size(false, 3) == 1 && team_size(true, 1) == 1);
  CHECK(evaluations == 4);

  // An inactive region is a region all the same.
#pragma omp parallel if (parallel : 0) num_threads(4)
  level = omp_get_level() + 10 * omp_get_active_level();
  CHECK(level == 1 && omp_get_level() == 0);

  // Conditions are compared with zero, not truncated.
  double half = opaque(1) * 0.5;
  long long high_bit = (long long)opaque(1) << 40;
#pragma omp parallel if (half) num_threads(2)
  CHECK(omp_get_num_threads() == 2);
#pragma omp parallel if (high_bit) num_threads(2)
  CHECK(omp_get_num_threads() == 2);
  nested_teams();
}
