// The overhead of regions, loops and synchronisation: each construct around next to no work.
#include "bench.h"

#include <omp.h>

enum { REPEATS = 2000, ITERATIONS = 100000 };

static long sum_below(long n) {
  return n * (n - 1) / 2;
}

static long empty_parallel(void) {
  for (int i = 0; i < REPEATS; i++) {
#pragma omp parallel
    tally++;
  }
  CHECK(collect_tallies() == (long)REPEATS * omp_get_max_threads());
  return REPEATS;
}

static long short_reduction(void) {
  enum { LENGTH = 64 };
  static double values[LENGTH];
  for (int i = 0; i < LENGTH; i++)
    values[i] = (i * 37) % LENGTH;
  for (int repeat = 0; repeat < REPEATS; repeat++) {
    double sum = 0, largest = 0;
    opaque();
#pragma omp parallel for reduction(+ : sum) reduction(max : largest)
    for (int i = 0; i < LENGTH; i++) {
      sum += values[i];
      largest = values[i] > largest ? values[i] : largest;
    }
    CHECK(sum == (double)sum_below(LENGTH) && largest == LENGTH - 1);
  }
  return REPEATS;
}

static long barrier(void) {
  int arrived = 0;
#pragma omp parallel
  for (int i = 0; i < REPEATS; i++) {
    // Checking every barrier would add a cache miss to each.
    bool checked = i == REPEATS / 2;
    if (checked) {
#pragma omp atomic
      arrived++;
    }
    opaque();
#pragma omp barrier
    CHECK(!checked || arrived == omp_get_num_threads());
  }
  return REPEATS;
}

static long single(void) {
#pragma omp parallel
  for (int i = 0; i < REPEATS; i++) {
#pragma omp single
    tally++;
  }
  CHECK(collect_tallies() == REPEATS);
  return REPEATS;
}

static long dynamic_iteration(void) {
#pragma omp parallel for schedule(dynamic)
  for (int i = 0; i < ITERATIONS; i++) {
    tally += i;
    opaque();
  }
  CHECK(collect_tallies() == sum_below(ITERATIONS));
  return ITERATIONS;
}

static long dynamic_loop(void) {
#pragma omp parallel
  for (int repeat = 0; repeat < REPEATS; repeat++) {
#pragma omp for schedule(dynamic)
    for (int i = 0; i < 16; i++) {
      tally += i;
      opaque();
    }
  }
  CHECK(collect_tallies() == REPEATS * sum_below(16));
  return REPEATS;
}

static long critical(void) {
  long count = 0;
#pragma omp parallel for
  for (int i = 0; i < ITERATIONS; i++) {
#pragma omp critical
    count++;
  }
  CHECK(count == ITERATIONS);
  return ITERATIONS;
}

static long ordered(void) {
  int next = 0;
#pragma omp parallel for ordered schedule(static, 1)
  for (int i = 0; i < REPEATS; i++) {
#pragma omp ordered
    next += next == i;
  }
  CHECK(next == REPEATS);
  return REPEATS;
}

// The inner teams together fill the machine, and no more.
static long nested(void) {
  enum { REGIONS = 50 };
  int outer = omp_get_max_threads() >= 4 ? 2 : 1;
  int inner = omp_get_max_threads() / outer;
  omp_set_max_active_levels(2);
#pragma omp parallel num_threads(outer)
  for (int i = 0; i < REGIONS; i++) {
#pragma omp parallel num_threads(inner)
    CHECK(omp_get_num_threads() == inner);
  }
  return REGIONS;
}

static long one_region(void) {
#pragma omp parallel
  tally++;
  return 1;
}

// The region before the gap keeps the row's first run like the rest.
static void serial_gap(double nanoseconds) {
  collect_tallies();
  for (double end = now_ns() + nanoseconds; now_ns() < end;) {
  }
}

static void short_gap(void) {
  serial_gap(1e6);
}

static void long_gap(void) {
  serial_gap(3e6);
}

static void check_one_region(void) {
  CHECK(collect_tallies() == omp_get_max_threads());
}

static void one_task(void) {
#pragma omp parallel
#pragma omp single
#pragma omp task
  tally++;
  CHECK(collect_tallies() == 1);
}

const struct row after_rows[] = {
    {"gap1", "region after 1 ms of serial work", one_region, short_gap, check_one_region, 30},
    {"gap3", "region after 3 ms of serial work", one_region, long_gap, check_one_region, 30},
    {"tasked", "barrier after a task", .run = barrier, .prepare = one_task},
    {0},
};

const struct row region_rows[] = {
    {"parallel", "empty parallel", .run = empty_parallel},
    {"reduction", "short loop, two reductions", .run = short_reduction},
    {"barrier", "barrier", .run = barrier},
    {"single", "single", .run = single},
    {"dynamic", "dynamic, per iteration", .run = dynamic_iteration},
    {"dynamic16", "dynamic loop of 16", .run = dynamic_loop},
    {"critical", "contended critical", .run = critical},
    {"ordered", "ordered", .run = ordered},
    {"nested", "nested region", .run = nested},
    {0},
};
