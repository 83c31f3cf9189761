// A nested function can reduce into, share and privatise the register variables of its host.
// { dg-do run }

#include "../check.h"

int main(void) {
  int sum = 1, only_private = 2;
  void nested(void) {
#pragma omp taskgroup task_reduction(+ : sum)
    for (int i = 1; i <= 3; i++) {
#pragma omp task in_reduction(+ : sum)
      sum += i;
    }
#pragma omp parallel num_threads(2) private(only_private)
    {
#pragma omp task shared(only_private)
      only_private = 5;
#pragma omp taskwait
      CHECK(only_private == 5);
    }
  }
  nested();
  CHECK(sum + only_private == 9);
}
