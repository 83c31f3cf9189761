// A task that waits in the constructor of a private copy then sees what was written meanwhile.

#include "../check.h"

static int started, written;

struct waiter {
  explicit waiter(int) {}
  waiter() {
    bump(&started);
    await(&written, 1);
  }
};

int main() {
  int value = 1, seen = 0;
  waiter w(0);
#pragma omp parallel num_threads(2)
  if (me() == 0) {
#pragma omp task shared(value, seen) private(w)
    seen = value;
  } else {
    await(&started, 1);
    value = 2;
    bump(&written);
  }
  CHECK(seen == 2);
}
