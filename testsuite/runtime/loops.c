// Dynamic loops when a thread is late, far behind, or the loop is very long.
#include "runtime.h"

// Thread 1 does not come until thread 0 has run every iteration of several loops.
static void late_thread(void) {
  int done = 0;
#pragma omp parallel num_threads(2)
  {
    if (me() == 1)
      await(&done, 500);
    for (int loop = 0; loop < 5; loop++) {
#pragma omp for schedule(dynamic) nowait
      for (int i = 0; i < 100; i++)
        bump(&done);
    }
  }
  CHECK(done == 500);
}

static void one_iteration_each(int threads) {
  int met = 0;
#pragma omp parallel for schedule(dynamic) num_threads(threads)
  for (int i = 0; i < threads; i++)
    meet(&met, threads);
}

static void far_behind(void) {
  enum { LOOPS = 140000 };
  long total = 0;
#pragma omp parallel num_threads(3) reduction(+ : total)
  {
    if (me() == 1)
      usleep(100000);
    for (int loop = 0; loop < LOOPS; loop++) {
#pragma omp for schedule(dynamic) nowait
      for (int i = 0; i < loop % 5; i++)
        total++;
    }
  }
  CHECK(total == 2L * LOOPS);
}

static void very_long(void) {
  unsigned long long count = 0, last = 0, top = -1ULL - opaque(0), length = (1 << 24) + 9;
#pragma omp parallel for schedule(dynamic) num_threads(2) reduction(+ : count) lastprivate(last)
  for (unsigned long long i = top - length; i < top; i++)
    count += (last = i) != 0;
  CHECK(count == length && last == top - 1);
}

int main(void) {
  late_thread();
  for (int threads = 2; threads < 6; threads++)
    one_iteration_each(threads);
  far_behind();
  very_long();
}
