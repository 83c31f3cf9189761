// Long tasks run side by side though the same construct has just made tiny ones. None of the long
// ones can end until all are running.
#include "../runtime/runtime.h"

enum { THREADS = 6 };

static int met, others_may_help, cells[2000];

static void work(bool is_long) {
  if (!is_long)
    return;
  bump(&others_may_help);
  meet(&met, THREADS);
}

static __attribute__((noinline)) void children(int count, bool are_long) {
  for (int i = 0; i < count; i++) {
#pragma omp task
    work(are_long);
  }
#pragma omp taskwait
}

static __attribute__((noinline)) void graph(int count, bool are_long) {
  for (int i = 0; i < count; i++) {
#pragma omp task depend(inout : cells[i])
    work(are_long);
  }
}

// The other threads are busy while the tasks are made.
static void in_a_task(int levels) {
  if (levels) {
#pragma omp task
    in_a_task(levels - 1);
#pragma omp taskwait
    return;
  }
  children(40, false);
  children(THREADS, true);
}

static void after_a_graph(void) {
  for (int i = 0; i < 20; i++) {
    graph(200, false);
#pragma omp taskwait
  }
  graph(2000, false);
#pragma omp taskwait
  graph(THREADS, true);
}

static void in_a_taskloop(int first) {
#pragma omp taskloop grainsize(1)
  for (int i = 0; i < 1000; i++)
    work(i >= first && i < first + THREADS);
}

// Stock GCC's code has the runtime describe the reduction, and ours opens a taskgroup for it.
static void in_a_reducing_taskloop(int first) {
  int count = 0;
#pragma omp taskloop grainsize(1) reduction(+ : count)
  for (int i = 0; i < 1000; i++) {
    work(i >= first && i < first + THREADS);
    count++;
  }
  CHECK(count == 1000);
}

int main(void) {
  for (int levels = 0; levels < 4; levels++) {
    met = others_may_help = 0;
#pragma omp parallel num_threads(THREADS)
    if (me() == 0)
      in_a_task(levels);
    else
      await(&others_may_help, 1);
    CHECK(met == THREADS);
  }
  for (int first = 0; first < 1000; first += 142) {
    met = 0;
#pragma omp parallel num_threads(THREADS)
#pragma omp single
    (first % 4 ? in_a_taskloop : in_a_reducing_taskloop)(first);
    CHECK(met == THREADS);
  }
  met = 0;
#pragma omp parallel num_threads(THREADS)
#pragma omp single
  after_a_graph();
  CHECK(met == THREADS);
}
