// Teams that only fork are as few as can hold the threads. Others get a team for each thread.
// { dg-do run { target lite } }
// { dg-set-target-env-var OMP_NUM_THREADS 4 }
// { dg-additional-options "-fdump-tree-gimple" }
// { dg-final { scan-tree-dump-times "GOMP_teams_reg \\(\[^;\]*, 65536\\)" 4 "gimple" } }
#include <assert.h>
#include <omp.h>

static int teams, threads;

static void look(int i) {
  if (i == 0) {
    teams = omp_get_num_teams();
    threads = omp_get_num_threads();
  }
}

int main(void) {
#pragma omp teams distribute parallel for schedule(dynamic)
  for (int i = 0; i < 8; i++)
    look(i);
  assert(teams == 1 && threads == 4);

#pragma omp teams
  {
#pragma omp parallel
    look(omp_get_thread_num());
  }
  assert(teams == 1 && threads == 4);

#pragma omp teams distribute parallel for thread_limit(3)
  for (int i = 0; i < 8; i++)
    look(i);
  assert(teams == 2 && threads == 2);

#pragma omp teams distribute parallel for num_teams(4)
  for (int i = 0; i < 8; i++)
    look(i);
  assert(teams == 4 && threads == 1);

#pragma omp teams distribute parallel for num_threads(1)
  for (int i = 0; i < 8; i++)
    look(i);
  assert(teams == 4 && threads == 1);

#pragma omp teams distribute
  for (int i = 0; i < 8; i++)
#pragma omp parallel
    look(i);
  assert(teams == 4 && threads == 1);
}
