// Tasks on one thread share its threadprivate variables, and whatever those lead to.
#include <assert.h>
#include <omp.h>
#include <stdlib.h>

static int count, slot, *workspace, slots[64];
#pragma omp threadprivate(count, slot, workspace)

int main(void) {
  int total = 0;
  count = 1;
#pragma omp parallel copyin(count)
  {
    slot = omp_get_thread_num();
    workspace = calloc(1, sizeof *workspace);
  }
#pragma omp parallel
  for (int i = 0; i < 100; i++)
#pragma omp task
    count++, slots[slot]++, ++*workspace;
#pragma omp parallel reduction(+ : total)
  {
    total += count - 1 + slots[slot] + *workspace;
    free(workspace);
  }
  assert(total == 300 * omp_get_max_threads());
}
