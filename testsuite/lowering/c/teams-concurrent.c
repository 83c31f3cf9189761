// Teams on the host run side by side. Stock libgomp runs them one after another.
// { dg-do run { target lite } }

#include "../check.h"

int main(void) {
  // Teams share the cores, so on a single one they take turns.
  int teams = omp_get_num_procs() > 1 ? 2 : 1, on_host = 0, in_target = 0, in_loop = 0;
#pragma omp teams num_teams(teams)
  meet(&on_host, teams);
#pragma omp target teams num_teams(teams) map(tofrom : in_target)
  meet(&in_target, teams);
#pragma omp teams distribute num_teams(teams)
  for (int i = 0; i < teams; i++)
    meet(&in_loop, teams);
  CHECK(on_host == teams && in_target == teams && in_loop == teams);
}
