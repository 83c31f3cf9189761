// Seeded stress tests of the runtime, at team sizes from 1 to 256.
// Usage: stress SEED ROUNDS [SCENARIO,... [THREADS]]
#include "stress.h"

#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const struct {
  const char *name;
  scenario *run;
} scenarios[] = {
    {"worksharing", worksharing}, {"cancellation", cancellation}, {"reductions", reductions},
    {"leagues", leagues},         {"nesting", nesting},           {"trees", task_trees},
    {"graphs", task_graphs},      {"detach", detached_tasks},     {"taskloops", taskloops},
    {"calls", direct_calls},      {"batches", batches},           {"gathering", gathering}};

// Small teams race the hardest; the others are on either side of the tree's boundaries.
static const int sizes[] = {1, 2, 2, 2, 3, 2, 4, 2, 8, 9, 2, 3, 17, 64, 65, 2, 73, MOST_THREADS};

void jitter(void) {
  static _Thread_local uint64_t seed;
  seed += (uintptr_t)&seed;
  unsigned roll = draw(&seed, 256);
  if (roll == 0)
    usleep(draw(&seed, 200));
  else if (roll < 4)
    sched_yield();
  else
    for (volatile unsigned i = roll % 4 ? 0 : roll; i; i--) {
    }
}

static char rerun[100];

static void report(int number) {
  (void)!write(STDERR_FILENO, rerun, strlen(rerun));
  _exit(number);
}

int main(int argc, char **argv) {
  enum { HANG_SECONDS = 60 };
  CHECK(argc >= 3);
  signal(SIGABRT, report);
  signal(SIGALRM, report);
  uint64_t first = strtoull(argv[1], NULL, 0), rounds = strtoull(argv[2], NULL, 0);
  int runs = 0;
  for (uint64_t seed = first; seed < first + rounds; seed++)
    for (size_t i = 0; i < COUNT_OF(scenarios); i++) {
      if (argc > 3 && !strstr(argv[3], scenarios[i].name) && strcmp(argv[3], "all") != 0)
        continue;
      int threads = argc > 4 ? strtol(argv[4], NULL, 0) : sizes[seed % COUNT_OF(sizes)];
      snprintf(rerun, sizeof rerun, "failed or hung: stress %llu 1 %s %d\n",
               (unsigned long long)seed, scenarios[i].name, threads);
      alarm(HANG_SECONDS);
      scenarios[i].run(seed, threads);
      runs++;
    }
  CHECK(runs > 0);
  printf("%d runs passed\n", runs);
}
