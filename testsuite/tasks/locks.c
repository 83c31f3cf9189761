// A task that is made under a lock may take that lock, so it runs only once its creator has let go.
#include "../runtime/runtime.h"

enum kind { UNNAMED, NAMED, SIMPLE, TESTED, NESTABLE, KINDS };

static enum kind kind;
static omp_lock_t lock;
static omp_nest_lock_t nest_lock;
static int done, cells[64];

static void under_lock(void (*run)(void)) {
  if (kind == UNNAMED) {
#pragma omp critical
    run();
  } else if (kind == NAMED) {
#pragma omp critical(name)
    run();
  } else if (kind == NESTABLE) {
    omp_set_nest_lock(&nest_lock);
    run();
    omp_unset_nest_lock(&nest_lock);
  } else {
    if (kind != TESTED || !omp_test_lock(&lock))
      omp_set_lock(&lock);
    run();
    omp_unset_lock(&lock);
  }
}

static void count(void) {
  done++;
}

// More than a queue holds.
static void plain(void) {
  for (int i = 0; i < 3000; i++) {
#pragma omp task
    under_lock(count);
#pragma omp taskyield
  }
}

static void with_clauses(void) {
  for (int i = 0; i < 1000; i++) {
#pragma omp task depend(inout : cells[i % 64])
    under_lock(count);
  }
#pragma omp taskloop nogroup grainsize(1)
  for (int i = 0; i < 2000; i++)
    under_lock(count);
}

// The creator waits for its children, but not for theirs.
static void through_children(void) {
  for (int i = 0; i < 3000; i++) {
#pragma omp task
    {
#pragma omp task
      under_lock(count);
    }
  }
#pragma omp taskwait
}

// Each of these waits could run the earlier task, but does not depend on it.
static void beside_waits(void) {
  for (int i = 0; i < 3000; i++) {
#pragma omp task depend(out : cells[0])
    opaque(i);
#pragma omp task
    under_lock(count);
#pragma omp taskwait depend(in : cells[0])
  }
#pragma omp task depend(out : cells[1])
  opaque(0);
#pragma omp taskgroup
  {
#pragma omp task depend(in : cells[1])
    opaque(0);
  }
}

static void after_a_flood(void (*make)(void)) {
  for (int i = 0; i < 1000; i++) {
#pragma omp task
    opaque(i);
  }
  under_lock(make);
}

static void try_in_team(void (*make)(void), int threads) {
  done = 0;
#pragma omp parallel num_threads(threads)
#pragma omp single
  after_a_flood(make);
  CHECK(done == 3000);
}

static void flood(void) {
  for (int i = 0; i < 1000000; i++) {
#pragma omp task
    bump(&done);
  }
}

static void flood_under_lock(void) {
  done = 0;
#pragma omp parallel num_threads(1)
  under_lock(flood);
  CHECK(done == 1000000);
}

// We cannot know of this lock, but a team of one defers its first tasks too, and keeps their order.
static void foreign_lock(void) {
  static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
  done = 0;
#pragma omp parallel num_threads(1)
  for (int i = 0; i < 50; i++) {
    pthread_mutex_lock(&mutex);
#pragma omp task
    {
      pthread_mutex_lock(&mutex);
      CHECK(done++ == i);
      pthread_mutex_unlock(&mutex);
    }
    pthread_mutex_unlock(&mutex);
  }
  CHECK(done == 50);
}

int main(void) {
  under_lock(plain); // As the thread's first use of OpenMP, and outside any region.
  CHECK(done == 3000);
  omp_init_lock(&lock);
  omp_init_nest_lock(&nest_lock);
  for (kind = 0; kind < KINDS; kind++)
    for (int threads = 1; threads <= 3; threads++) {
      try_in_team(plain, threads);
      try_in_team(with_clauses, threads);
    }
  for (kind = 0; kind < KINDS; kind++) {
    try_in_team(through_children, 1);
    try_in_team(beside_waits, 1);
  }
  kind = SIMPLE;
  foreign_lock();
  struct ending ending = in_child(flood_under_lock);
  CHECK(ending.status == 0 && ending.peak_kilobytes < 48 << 10);
}
