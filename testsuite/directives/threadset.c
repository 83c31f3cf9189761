// Reductions over pool tasks are right on any runtime, with or without free agents.
// { dg-set-target-env-var OMP_NUM_THREADS "4" }
#include "../lowering/check.h"

int main(void) {
  int sum = 0, bins[4] = {0}, last = 0;
#pragma omp parallel masked taskloop simd num_threads(2) threadset(omp_pool) num_tasks(8) \
    reduction(+ : sum, bins[1 : 2]) lastprivate(last)
  for (int i = 0; i < 80; i++)
    sum += i, bins[1 + i % 2]++, last = i;
  CHECK(sum == 3160 && bins[1] == 40 && bins[2] == 40 && !bins[0] && !bins[3] && last == 79);

#pragma omp taskgroup task_reduction(+ : sum)
#pragma omp taskloop threadset(omp_pool) in_reduction(+ : sum) nogroup
  for (int i = 0; i < 8; i++) {
    linger();
#pragma omp task in_reduction(+ : sum)
    sum += me() >= 0;
    sum++;
  }
  CHECK(sum == 3176);
  return 0;
}
