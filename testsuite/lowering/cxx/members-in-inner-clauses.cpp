// A member that only an inner construct names is not copied by the constructs around that.
#include "../check.h"

struct counter {
  int count = 0;

  void add() {
#pragma omp parallel default(none) shared(count) num_threads(2)
#pragma omp for reduction(+ : count)
    for (int i = 0; i < 4; i++)
      count++;
#pragma omp parallel default(firstprivate) shared(count) num_threads(2)
#pragma omp for reduction(+ : count)
    for (int i = 0; i < 4; i++)
      count++;
#pragma omp task
#pragma omp parallel for reduction(+ : count) num_threads(2)
    for (int i = 0; i < 4; i++)
      count++;
#pragma omp taskwait
    CHECK(count == 12);
  }

  void copy() {
#pragma omp parallel firstprivate(count) num_threads(2)
    {
#pragma omp task
      count++;
#pragma omp taskwait
      CHECK(count == 12);
    }
  }
};

int main() {
  counter c;
  c.add();
  c.copy();
}
