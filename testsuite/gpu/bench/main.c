// Times each row of the GPU benchmark, and prints its name, best time in microseconds and checksum.
// Usage: bench full|small RUNS [ROW]. With no runs it only moves the arrays.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "bench.h"

#define LIST_ROW(name) {#name, run_##name},
static const struct row {
  const char *name;
  double (*run)(const struct problem *p);
} rows[] = {FOR_EACH_ROW(LIST_ROW)};

static const struct problem full = {.length = 1 << 26,
                                    .few = 10000,
                                    .cube = 400,
                                    .side = 1024,
                                    .rows = 8192,
                                    .bodies = 1 << 17},
                            small = {.length = 1 << 16,
                                     .few = 1000,
                                     .cube = 34,
                                     .side = 64,
                                     .rows = 256,
                                     .bodies = 1 << 10};

static void fill(struct problem *p) {
  p->x = calloc(p->length, sizeof(double));
  p->y = calloc(p->length, sizeof(double));
  p->out = calloc(p->length, sizeof(double));
  p->index = calloc(p->length, sizeof(int));
  p->moved = calloc(p->length / 4, sizeof(double));
  unsigned random = 1;
  for (int i = 0; i < p->length; i++) {
    random = random * 1664525 + 1013904223;
    p->x[i] = (int)(random >> 8) % 7;
    p->y[i] = i % 13;
    p->index[i] = i / 8 + (int)(random >> 22); // Near the diagonal, as in a mesh.
  }
}

static double microseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return 1e6 * (double)now.tv_sec + 1e-3 * (double)now.tv_nsec;
}

static void measure(const struct problem *p, const struct row *row, long runs) {
  double best = INFINITY, checksum = 0;
  memset(p->out, 0, p->length * sizeof(double));
  send_output(p);
  for (long run = 0; run < runs; run++) {
    double start = microseconds();
    checksum = row->run(p);
    best = fmin(best, microseconds() - start);
  }
  fetch_output(p);
  for (int i = 0; i < p->length; i++)
    checksum += fabs(p->out[i]) * (1 + i % 5);
  printf("%s %.1f %.9g\n", row->name, best, checksum);
  fflush(stdout);
}

int main(int argc, char **argv) {
  if (argc < 3 || (strcmp(argv[1], "full") != 0 && strcmp(argv[1], "small") != 0)) {
    fprintf(stderr, "Usage: %s full|small RUNS [ROW]\n", argv[0]);
    return 2;
  }
  static struct problem p;
  p = strcmp(argv[1], "full") == 0 ? full : small;
  fill(&p);
  place_on_device(&p);
  for (size_t r = 0; r < sizeof rows / sizeof *rows; r++)
    if (argc == 3 || strcmp(argv[3], rows[r].name) == 0)
      measure(&p, &rows[r], strtol(argv[2], NULL, 10));
}
