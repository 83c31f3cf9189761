// Each thread constructs its threadprivate objects, and copyin assigns to them.
// { dg-do run }

#include "tracked.h"

extern Tracked object;
#pragma omp threadprivate(object)
Tracked object;

struct Counter {
  static int count;
#pragma omp threadprivate(count)
};
int Counter::count = 5;

static thread_local int native = 1;

int main() {
#pragma omp parallel num_threads(3)
  {
    CHECK(object.get() == -1);
    object.value = native += Counter::count += me();
#pragma omp barrier
    CHECK(object.get() == 6 + me() && native == 6 + me());
  }
#pragma omp parallel num_threads(3) copyin(object, Counter::count)
  CHECK(object.get() == 6 && Counter::count == 5);
  CHECK(Tracked::assignments == 2);
}
