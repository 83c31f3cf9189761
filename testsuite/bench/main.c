// Measures one row and prints the figure. testsuite/bench/compare runs it for every row and column.
//
//   PROGRAM list               one line per row: group, name and title
//   PROGRAM time ROW SAMPLES   nanoseconds per operation, the best of SAMPLES
//   PROGRAM allocations ROW    heap allocations per operation (needs count-allocations.so
//   preloaded) PROGRAM memory ROW         peak resident memory in kB
#include "bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

// Shorter samples would be dominated by the clock and by waking the team.
static const double MINIMUM_SAMPLE_NS = 10e6;

static const struct {
  const char *name;
  const struct row *rows;
} groups[] = {
#ifdef _OPENMP
    {"machine", machine_rows}, {"overhead", region_rows},
    {"overhead", task_rows},   {"memory", memory_rows},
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
#endif

static double now_ns(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

static double sample(const struct row *row) {
  double elapsed = 0;
  long operations = 0;
  while (elapsed < MINIMUM_SAMPLE_NS) {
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

static double best_time(const struct row *row, long samples) {
  double best = INFINITY;
  for (long i = 0; i < samples; i++)
    best = fmin(best, sample(row));
  return best;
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
      if (!name)
        printf("%s\t%s\t%s\n", groups[i].name, row->name, row->title);
      else if (strcmp(row->name, name) == 0)
        return row;
    }
  return NULL;
}

int main(int argc, char **argv) {
  const struct row *row = argc > 2 ? find_row(argv[2]) : NULL;
  if (argc == 2 && strcmp(argv[1], "list") == 0)
    find_row(NULL);
  else if (row && argc == 4 && strcmp(argv[1], "time") == 0)
    printf("%.3f\n", best_time(row, strtol(argv[3], NULL, 10)));
  else if (row && heap_allocations && strcmp(argv[1], "allocations") == 0)
    printf("%.3f\n", allocations_once_warm(row));
  else if (row && strcmp(argv[1], "memory") == 0)
    printf("%.0f\n", peak_kilobytes(row));
  else {
    fprintf(stderr, "usage: %s list | time ROW SAMPLES | allocations ROW | memory ROW\n", argv[0]);
    return 2;
  }
  return 0;
}
