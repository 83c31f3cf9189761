// A barrier stays if it keeps a thread's variables alive, or may be matched by a different one.

#include "../lowering/check.h"

static int finished, total;

struct Guard {
  ~Guard() {
    CHECK(peek(&finished) == 1);
  }
};

__attribute__((noipa)) static void overwrite_stack() {
  volatile int junk[256];
  for (volatile int &word : junk)
    word = -1;
}

static void destructor_follows() {
#pragma omp parallel num_threads(2)
  {
    Guard guard;
#pragma omp single
    {
      linger();
      bump(&finished);
    }
  }
}

static void tasks_use_a_local() {
#pragma omp parallel num_threads(2)
  {
    int local[64] = {42};
#pragma omp single
    for (int i = 0; i < 8; i++) {
#pragma omp task shared(local)
      {
        overwrite_stack();
        linger();
        CHECK(local[opaque(0)] == 42);
      }
    }
  }
}

static void matched_by_others() {
  int step = 0;
#pragma omp parallel num_threads(2)
  if (me() == 0) {
#pragma omp barrier
    linger();
    step = 1;
#pragma omp barrier
  } else {
#pragma omp barrier
#pragma omp barrier
    CHECK(step == 1);
  }
}

__attribute__((noipa)) static int original_total() {
  return total;
}

static void original_is_read() {
#pragma omp parallel num_threads(2) reduction(+ : total)
  {
    total++;
#pragma omp for schedule(static)
    for (int i = 0; i < 2; i++) {
      if (i)
        linger();
      CHECK(original_total() == 0);
    }
  }
  CHECK(total == 2);
}

int main() {
  destructor_follows();
  tasks_use_a_local();
  matched_by_others();
  original_is_read();
}
