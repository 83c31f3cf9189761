// One of each construct, run a known number of times. The comments mark lines for the tests.
#include <omp.h>
#include <stdio.h>
#include <unistd.h>

static int count;
static omp_lock_t lock;
static omp_nest_lock_t nestable;

static void step(void) {
  __atomic_fetch_add(&count, 1, __ATOMIC_RELAXED);
}

// With nothing to capture, the call to the runtime may be a tail call.
__attribute__((noinline)) static void bare(void) {
#pragma omp parallel // bare
  step();
}

static void worksharing(void) {
#pragma omp parallel // sharing
  for (int i = 0; i < 4; i++) {
#pragma omp for schedule(dynamic) // dynamic
    for (int j = 0; j < 10; j++) {
#pragma omp critical // critical
      step();
    }
    step();
#pragma omp barrier // barrier
    omp_set_nest_lock(&nestable);
    omp_set_nest_lock(&nestable);
    omp_set_lock(&lock); // lock
    omp_unset_lock(&lock);
    omp_unset_nest_lock(&nestable);
    omp_unset_nest_lock(&nestable);
  }
}

static void tasks(void) {
#pragma omp parallel // tasking
#pragma omp single
  {
    for (int i = 0; i < 50; i++) {
#pragma omp task // task
      step();
    }
#pragma omp taskwait              // taskwait
#pragma omp taskloop num_tasks(7) // taskloop
    for (int i = 0; i < 70; i++)
      step();
  }
}

// The barrier's row covers all the work before it, that of an inner region included.
static void sleep_then_nest(void) {
#pragma omp parallel
  {
    usleep(200000);
#pragma omp parallel
    {
      step();
#pragma omp barrier
      step();
    }
#pragma omp barrier // outer
    step();
  }
}

static void nest(int depth) {
  if (depth == 0)
    return;
#pragma omp parallel num_threads(depth == 99 ? 2 : 1) // recursive
  nest(depth - 1);
}

int main(void) {
  omp_init_lock(&lock);
  omp_init_nest_lock(&nestable);
  for (int i = 0; i < 3; i++)
    bare();
  worksharing();
  tasks();
  sleep_then_nest();
  nest(100);
#pragma omp teams num_teams(2) // teams
#pragma omp parallel           // league
  for (int i = 0; i < 2; i++)
    step();
  printf("done\n");
}
