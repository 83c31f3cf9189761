// Measures one row and prints the figure. testsuite/bench/compare runs it for every row and column.
//
//   PROGRAM list              one line per row: group, name and title
//   PROGRAM time ROW SAMPLES  nanoseconds per operation, the best of SAMPLES; then the cache-line
//                             round trips measured just before and just after that sample
//   PROGRAM mean ROW          nanoseconds per operation, over one long sample
//   PROGRAM allocations ROW   heap allocations per operation, under count-allocations.so
//   PROGRAM memory ROW        peak resident memory in kB
//   PROGRAM round-trip        the cache-line round trip alone
#include "bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

// Shorter samples would be dominated by the clock and by waking the team.
static const double MINIMUM_SAMPLE_NS = 10e6;
// Where threads share cores, a sample must span many time slices.
static const double LONG_SAMPLE_NS = 150e6;

static const struct {
  const char *name;
  const struct row *rows;
} groups[] = {
#ifdef _OPENMP
    {"overhead", region_rows}, {"overhead", task_rows}, {"after", after_rows},
    {"tiled", tiled_rows},     {"memory", memory_rows},
#endif
    {"kernel", kernel_rows},
};

__attribute__((weak)) long heap_allocations(void);

void wrong_result(const char *file, int line, const char *condition) {
  fprintf(stderr, "%s:%d: wrong result: %s\n", file, line, condition);
  exit(1);
}

#ifdef _OPENMP
long tally;

long collect_tallies(void) {
  long total = 0;
#pragma omp parallel reduction(+ : total)
  {
    total += tally;
    tally = 0;
  }
  return total;
}
#else
static double round_trip_ns(void) {
  return 0;
}
#endif

double now_ns(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

static double sample(const struct row *row, double minimum_ns) {
  double elapsed = 0;
  long operations = 0;
  for (int runs = 0; elapsed < minimum_ns && (!row->most_runs || runs < row->most_runs); runs++) {
    if (row->prepare)
      row->prepare();
    double start = now_ns();
    operations += row->run();
    elapsed += now_ns() - start;
    if (row->verify)
      row->verify();
  }
  return elapsed / (double)operations;
}

static void print_best_time(const struct row *row, long samples) {
  struct reading {
    double time, trip_before, trip_after;
  } best = {.time = INFINITY}, last = {.trip_after = round_trip_ns()};
  for (long i = 0; i < samples; i++) {
    last.trip_before = last.trip_after;
    last.time = sample(row, MINIMUM_SAMPLE_NS);
    last.trip_after = round_trip_ns();
    if (last.time < best.time)
      best = last;
  }
  printf("%.3f %.1f %.1f\n", best.time, best.trip_before, best.trip_after);
}

static double allocations_once_warm(const struct row *row) {
  row->run();
  long before = heap_allocations();
  long operations = row->run();
  return (double)(heap_allocations() - before) / (double)operations;
}

static double peak_kilobytes(const struct row *row) {
  row->run();
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  return (double)usage.ru_maxrss;
}

// With no name, lists the rows instead.
static const struct row *find_row(const char *name) {
  for (size_t i = 0; i < sizeof groups / sizeof *groups; i++)
    for (const struct row *row = groups[i].rows; row->name; row++) {
      if (!name && row->title)
        printf("%s\t%s\t%s\n", groups[i].name, row->name, row->title);
      else if (name && strcmp(row->name, name) == 0)
        return row;
    }
  return NULL;
}

int main(int argc, char **argv) {
  const struct row *row = argc > 2 ? find_row(argv[2]) : NULL;
  if (argc == 2 && strcmp(argv[1], "list") == 0)
    find_row(NULL);
  else if (argc == 2 && strcmp(argv[1], "round-trip") == 0)
    printf("%.1f\n", round_trip_ns());
  else if (row && argc == 4 && strcmp(argv[1], "time") == 0)
    print_best_time(row, strtol(argv[3], NULL, 10));
  else if (row && strcmp(argv[1], "mean") == 0)
    printf("%.3f\n", sample(row, LONG_SAMPLE_NS));
  else if (row && heap_allocations && strcmp(argv[1], "allocations") == 0)
    printf("%.3f\n", allocations_once_warm(row));
  else if (row && strcmp(argv[1], "memory") == 0)
    printf("%.0f\n", peak_kilobytes(row));
  else {
    fprintf(stderr,
            "usage: %s list | round-trip | time ROW SAMPLES | {mean,allocations,memory} ROW\n",
            argv[0]);
    return 2;
  }
  return 0;
}
