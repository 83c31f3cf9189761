// A loop directive outside any parallel construct binds to whichever team calls it, if any.
// { dg-do run }

#include "../check.h"

static int total, last;

static void add_range(int count, int *owners) {
  int i = -1;
#pragma omp for schedule(static, 1) reduction(+ : total) lastprivate(last)
  for (i = 0; i < count; i++) {
    total += last = i;
    owners[i] = me();
  }
  CHECK(last == count - 1);
}

static int count_leaves(int depth) {
  int leaves = 0;
#pragma omp parallel for num_threads(2) schedule(dynamic) reduction(+ : leaves)
  for (int child = 0; child < 3; child++)
    leaves += depth ? count_leaves(depth - 1) : 1;
  return leaves;
}

int main(void) {
  int owners[10];
  add_range(10, owners);
  CHECK(total == 45 && owners[9] == 0);
#pragma omp parallel num_threads(3)
  add_range(10, owners);
  CHECK(total == 90);
  CHECK_EACH(k, 10, owners[k] == k % 3);
  omp_set_max_active_levels(2);
  CHECK(count_leaves(3) == 81);
}
