// The address of a nested function that is defined in a region stands for that thread's instance.
// { dg-prune-output "executable stack" }

#include "../check.h"

int main(void) {
  int (*functions[3])(void), (*kept)(void), arrived = 0, checked = 0, own = 7;
  int original(void) {
    return own;
  }
#pragma omp parallel num_threads(3) private(own)
  {
    int get(void) {
      return own;
    }
    own = me();
    functions[own] = get;
    if (own == 1)
      kept = original;
    meet(&arrived, 3);
    CHECK_EACH(k, 3, functions[k]() == k);
    meet(&checked, 3);
  }
  CHECK(kept() == 7);
}
