// Counts the cache-line transfers of the runtime's operations at 2 to 256 threads, prints them, and
// fails unless their critical paths grow with the depth of the team's tree and no faster.
#include "machine.h"

#include <assert.h>
#include <stdio.h>
#include <unistd.h>

#include "api/api.h"

enum { WARM_UPS = 4, REPEATS = 4, ITERATIONS_PER_THREAD = 8 };

static void do_nothing(void *data, unsigned index, unsigned size) {
  (void)data, (void)index, (void)size;
}

static void add_indices(void *data, unsigned index, unsigned size) {
  (void)data;
  long sum = index;
  for (long *child = NULL;
       (child = omp_lite_reduce(&sum, sizeof sum, OMP_LITE_REDUCE_AT_JOIN, child));)
    sum += *child;
  assert(index || sum == size * (size - 1) / 2);
}

static void fork_and_join(unsigned size) {
  omp_lite_parallel(do_nothing, NULL, 0, size, 0, 0);
}

static void region_with_reduction(unsigned size) {
  omp_lite_parallel(add_indices, NULL, 0, size, 0, 0);
}

static void lone_barrier(unsigned size) {
  (void)size;
  GOMP_barrier();
}

static void dynamic_loop(unsigned size) {
  OMP_LITE_FOR_EACH_CHUNK(first, length, (uint64_t)ITERATIONS_PER_THREAD * size, SCHEDULE_DYNAMIC,
                          1) {
    assert(length == 1);
  }
  GOMP_loop_end();
}

// Not ours: the usual barrier, to show what growth with the team looks like here.
static void central_barrier(unsigned size) {
  static OWN_LINE atomic_uint arrivals, rounds;
  unsigned round = atomic_load(&rounds);
  if (atomic_fetch_add(&arrivals, 1) == size - 1) {
    atomic_store(&arrivals, 0);
    atomic_store(&rounds, round + 1);
  }
  while (atomic_load(&rounds) == round)
    cpu_relax();
}

static const struct operation {
  const char *title;
  void (*run)(unsigned size);
  bool in_region, logarithmic;
} operations[] = {
    {"fork and join", fork_and_join, false, true},
    {"the same with a reduction", region_with_reduction, false, true},
    {"barrier", lone_barrier, true, true},
    {"dynamic loop and its barrier", dynamic_loop, true, true},
    {"a central barrier, to compare", central_barrier, true, false},
};

static const unsigned sizes[] = {2, 4, 8, 16, 32, 64, 128, CORES};

// In transfers for each operation: one after another, and in all for each thread.
static struct cost { double path, per_thread; } costs[COUNT_OF(operations)][COUNT_OF(sizes)];

struct trial {
  const struct operation *operation;
  struct cost *cost;
};

static void repeat(void *data, unsigned index, unsigned size) {
  struct trial trial = *(struct trial *)data;
  for (int i = 0; i < WARM_UPS; i++)
    trial.operation->run(size);
  uint64_t clock = machine_clock(), transfers = machine_transfers();
  for (int i = 0; i < REPEATS; i++)
    trial.operation->run(size);
  if (index == 0)
    *trial.cost = (struct cost){(double)(machine_clock() - clock) / TRANSFER_NS / REPEATS,
                                (double)(machine_transfers() - transfers) / size / REPEATS};
}

static void print_table(void) {
  printf("| %-29s |", "Threads");
  for (size_t s = 0; s < COUNT_OF(sizes); s++)
    printf(" %9u |", sizes[s]);
  printf("\n|-------------------------------|");
  for (size_t s = 0; s < COUNT_OF(sizes); s++)
    printf("----------:|");
  for (size_t o = 0; o < COUNT_OF(operations); o++) {
    printf("\n| %-29s |", operations[o].title);
    for (size_t s = 0; s < COUNT_OF(sizes); s++)
      printf(" %3.0f (%3.0f) |", costs[o][s].path, costs[o][s].per_thread);
  }
  printf(
      "\n\nCache-line transfers on the critical path, and in brackets in all for each thread.\n");
}

// A team of RADIX is one level. Twice its cost for each level is still far short of linear growth.
static bool is_logarithmic(const struct cost *row) {
  double one_level = 0;
  for (size_t s = 0; s < COUNT_OF(sizes); s++) {
    unsigned levels = divide_up(__builtin_ctz(sizes[s]), RADIX_BITS);
    if (sizes[s] == RADIX)
      one_level = row[s].path;
    if (sizes[s] > RADIX && row[s].path > 2 * levels * one_level)
      return false;
  }
  return true;
}

int main(void) {
  struct thread *thread = this_member()->thread;
  thread->cpus = settings.usable_cpus = CORES;
  for (size_t s = 0; s < COUNT_OF(sizes); s++)
    for (size_t o = 0; o < COUNT_OF(operations); o++) {
      struct trial trial = {&operations[o], &costs[o][s]};
      if (operations[o].in_region)
        omp_lite_parallel(repeat, &trial, sizeof trial, sizes[s], 0, 0);
      else
        repeat(&trial, 0, sizes[s]);
    }
  print_table();
  int failures = 0;
  for (size_t o = 0; o < COUNT_OF(operations); o++)
    if (is_logarithmic(costs[o]) != operations[o].logarithmic) {
      printf("Unexpected growth: %s\n", operations[o].title);
      failures++;
    }
  fflush(stdout);
  _exit(failures); // The simulated threads cannot be joined.
}
