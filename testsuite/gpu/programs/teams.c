// Teams, threads, their synchronisation and their tasks, on the device.

#include "gpu.h"
#include <math.h>

enum { TEAMS = 5, THREADS = 4 };

static void numbering(int teams, int threads) {
  int seen[TEAMS][THREADS] = {0}, sizes[TEAMS] = {0}, league = 0;
#pragma omp target teams num_teams(teams) thread_limit(threads) map(league)
#pragma omp parallel num_threads(THREADS)
  {
    seen[omp_get_team_num()][omp_get_thread_num()]++;
#pragma omp masked
    {
      sizes[omp_get_team_num()] = omp_get_num_threads();
      if (omp_get_team_num() == 0)
        league = omp_get_num_teams();
    }
  }
  CHECK(league == teams);
  for (int team = 0; team < teams; team++) {
    CHECK(sizes[team] >= 1 && sizes[team] <= threads);
    CHECK_EACH(thread, THREADS, seen[team][thread] == (thread < sizes[team]));
  }
}

// A GPU then runs several teams in each block, one after another.
static void more_teams_than_blocks(void) {
  int seen[5 * FEW] = {0};
#pragma omp target teams num_teams(5 * FEW)
  seen[omp_get_team_num()]++;
  CHECK_EACH(team, 5 * FEW, seen[team] == 1);
}

// Returns how many threads of the team saw something wrong.
static int share_work(void) {
  int wrong = 0, arrived = 0, guarded = 0, locked = 0, sections = 0;
  omp_lock_t lock;
  omp_init_lock(&lock);
#pragma omp parallel num_threads(THREADS) reduction(+ : wrong)
  {
    int size = omp_get_num_threads(), broadcast;
#pragma omp atomic
    arrived++;
#pragma omp barrier
    wrong += arrived != size;
#pragma omp critical
    guarded++;
    omp_set_lock(&lock);
    locked++;
    omp_unset_lock(&lock);
#pragma omp single copyprivate(broadcast)
    broadcast = 42;
#pragma omp sections reduction(+ : sections)
    {
      sections += 1;
#pragma omp section
      sections += 2;
    }
    wrong += guarded != size || locked != size || broadcast != 42 || sections != 3;
#pragma omp parallel num_threads(2) reduction(+ : wrong)
    wrong += omp_get_level() != 2;
  }
  omp_destroy_lock(&lock);
  return wrong;
}

static void synchronisation(void) {
  int wrong = 0;
#pragma omp target teams num_teams(TEAMS) reduction(+ : wrong)
  wrong += share_work() + share_work();
  CHECK(wrong == 0);
}

static int fibonacci(int n) {
  int a, b;
  if (n < 2)
    return n;
#pragma omp task shared(a)
  a = fibonacci(n - 1);
  b = fibonacci(n - 2);
#pragma omp taskwait
  return a + b;
}

static void tasks(void) {
  int number = 0, chain = 0, sum = 0, squares[100];
#pragma omp target parallel num_threads(THREADS) map(number, chain, sum) map(from : squares)
#pragma omp single
  {
    number = fibonacci(4);
    for (int step = 1; step <= 4; step++) {
#pragma omp task depend(inout : chain)
      chain = 10 * chain + step;
    }
#pragma omp taskloop grainsize(9) reduction(+ : sum)
    for (int i = 0; i < 100; i++) {
      squares[i] = i * i;
      sum += i;
    }
  }
  CHECK(number == 3 && chain == 1234 && sum == 4950);
  CHECK_EACH(i, 100, squares[i] == i * i);
}

static void c_library(void) {
  double values[FEW];
  int last = 0;
#pragma omp target teams distribute parallel for map(from : values)
  for (int i = 0; i < FEW; i++)
    values[i] = sin(i) + exp(-i) + sqrt(i) + pow(i, 0.25);
  CHECK_EACH(i, FEW, fabs(values[i] - (sin(i) + exp(-i) + sqrt(i) + pow(i, 0.25))) < 1e-12);
#pragma omp target map(last)
  {
    int *volatile block = calloc(100, sizeof(int));
#pragma omp parallel for
    for (int i = 0; i < 100; i++)
      block[i] += i;
    last = block[99];
    free(block);
  }
  CHECK(last == 99);
}

int main(void) {
  numbering(1, 1);
  numbering(TEAMS, 3);
  more_teams_than_blocks();
  synchronisation();
  tasks();
  c_library();
}
