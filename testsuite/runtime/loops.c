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

// The first items are long, and must all have begun well before the short ones run out. The loop is
// repeated, as it then starts with batches that suit the short ones.
static void largest_first(int short_microseconds, int count) {
  enum { THREADS = 6, LARGE = 4 };
  for (int round = 0; round < 3; round++) {
    int begun = 0, short_done = 0;
#pragma omp parallel for schedule(dynamic) num_threads(THREADS)
    for (int i = 0; i < count; i++) {
      if (i < LARGE) {
        meet(&begun, LARGE);
      } else {
        for (double end = omp_get_wtime() + 1e-6 * short_microseconds; omp_get_wtime() < end;) {
        }
        if (bump(&short_done) >= count / 2)
          await(&begun, LARGE);
      }
    }
  }
}

// Sleepers wait for different iterations of one thread's, which wakes each in its turn.
static void sleeping_pipeline(void) {
  enum { ROWS = 12, COLUMNS = 40 };
  static int cells[ROWS][COLUMNS];
#pragma omp parallel for ordered(2) schedule(dynamic) num_threads(ROWS)
  for (int i = 0; i < ROWS; i++)
    for (int j = 0; j < COLUMNS; j++) {
#pragma omp ordered depend(sink : i - 1, j) depend(sink : i - 2, j + 1)
      if (i == 0 && j % 8 == 0)
        usleep(8000);
      cells[i][j] = i ? cells[i - 1][j] + 1 : 1;
#pragma omp ordered depend(source)
    }
  CHECK_EACH(j, COLUMNS, cells[ROWS - 1][j] == ROWS);
}

// No thread leaves while any of these neighbours is unstarted, however they change hands.
static void neighbours_meet(void) {
  enum { THREADS = 8, COUNT = 3000 };
  for (int round = 0; round < 200; round++) {
    int met = 0, first = round * 37 % (COUNT - THREADS);
#pragma omp parallel for schedule(dynamic) num_threads(THREADS)
    for (int i = 0; i < COUNT; i++)
      if (i >= first && i < first + THREADS)
        meet(&met, THREADS);
  }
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
  largest_first(400, 300);
  largest_first(0, 600000);
  sleeping_pipeline();
  neighbours_meet();
  far_behind();
  very_long();
}
