// No thread starts on a region's reduction before the barrier that ends its body, where a teammate
// could see the original change.

#include "../check.h"

static int global;

static __attribute__((noipa)) int original_global(void) {
  return global;
}

int main(void) {
  int local = 0, arrived = 0;
  __attribute__((noipa)) int original_local(void) {
    return local;
  }
#pragma omp parallel num_threads(2) reduction(+ : global)
  {
    global++;
    meet(&arrived, 2);
    if (me() == 1) {
      linger();
      CHECK(original_global() == 0);
    }
#pragma omp barrier
  }
#pragma omp parallel num_threads(2) reduction(+ : local)
  {
    local++;
    meet(&arrived, 4);
#pragma omp for
    for (int i = 0; i < 2; i++)
      if (i == 1) {
        linger();
        CHECK(original_local() == 0);
      }
  }
  CHECK(global == 2 && local == 2);
}
