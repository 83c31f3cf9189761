// teams makes a league on the host, and distribute deals a loop out to it.
// { dg-do run }

#include "../check.h"

enum { N = 50 };

static void league(void) {
  int seen[3] = {0}, input = 7, scratch = -1, sum = 100;
#pragma omp teams num_teams(3) firstprivate(input) private(scratch) reduction(+ : sum)
  {
    scratch = omp_get_team_num();
    seen[scratch] = omp_get_num_teams() + input++;
    sum += scratch + 1;
  }
  CHECK_EACH(k, 3, seen[k] == 10);
  CHECK(input == 7 && scratch == -1 && sum == 106 && omp_get_num_teams() == 1);

#if __GNUC__ >= 12
#pragma omp teams num_teams(2 : 4) thread_limit(opaque(2))
#pragma omp parallel num_threads(4)
  CHECK(omp_get_num_teams() >= 2 && omp_get_num_teams() <= 4 && omp_get_num_threads() <= 2);
#endif
}

static void orphaned(int *owner) {
#pragma omp distribute dist_schedule(static, 4)
  for (int i = 0; i < N; i++)
    owner[i] = omp_get_team_num();
}

int main(void) {
  league();
  int owner[N], i, j, last = 0;
#pragma omp teams num_teams(3)
  orphaned(owner);
  CHECK_EACH(k, N, owner[k] == k / 4 % 3);

#pragma omp teams distribute num_teams(4) dist_schedule(static) collapse(2) lastprivate(i, j, last)
  for (i = 0; i < 5; i++)
    for (j = 0; j < 10; j++)
      owner[last = 10 * i + j] = omp_get_team_num();
  CHECK(i == 5 && j == 10 && last == N - 1 && owner[0] == 0 && owner[N - 1] == 3);
  CHECK_EACH(k, N - 1, owner[k] <= owner[k + 1]);

  // The inner schedule starts afresh in each of a team's chunks.
#pragma omp teams distribute parallel for num_teams(2) thread_limit(2) num_threads(2)              \
    dist_schedule(static, 5) schedule(static, 2)
  for (i = 0; i < N; i++)
    owner[i] = 10 * omp_get_team_num() + (me() == i % 5 / 2 % omp_get_num_threads());
  CHECK_EACH(k, N, owner[k] == 10 * (k / 5 % 2) + 1);
}
