// The ICVs for teams on each device, and the queries about threads. devices.sh runs it on others.
#include "../lowering/check.h"

static void on_device(int device) {
  int teams = 0, limit = 0, most = 0;
  omp_set_device_num_teams(3 + device, device);
  omp_set_device_teams_thread_limit(2, device);
  CHECK(omp_get_device_num_teams(device) == 3 + device);
  CHECK(omp_get_device_teams_thread_limit(device) == 2);
#pragma omp target teams device(device) map(teams, limit)
#pragma omp parallel
  if (omp_get_team_num() == 0 && omp_get_thread_num() == 0)
    teams = omp_get_num_teams(), limit = omp_get_thread_limit();
#pragma omp target device(device) map(most)
  most = omp_get_max_teams();
  CHECK(teams == 3 + device && most == teams && limit == 2);
  CHECK(omp_get_max_progress_width(device) == 1 || omp_get_max_progress_width(device) == 32);
}

int main(void) {
  int host = omp_get_initial_device(), agents = 0;
  for (int device = 0; device <= host; device++) {
    CHECK(omp_get_device_num_teams(device) == 0);
    on_device(device);
  }
  CHECK(omp_get_max_teams() == 3 + host &&
        omp_get_device_num_teams(omp_initial_device) == 3 + host);
  CHECK(omp_get_max_progress_width(host) == 1);
  CHECK(!omp_get_device_num_teams(host + 1) &&
        !omp_get_device_teams_thread_limit(omp_invalid_device));

#pragma omp parallel num_threads(2)
#pragma omp task threadset(omp_team) shared(agents)
  if (omp_is_free_agent() || omp_ancestor_is_free_agent(1) || me() == omp_unassigned_thread)
    bump(&agents);
#pragma omp target map(agents)
  agents += omp_is_free_agent() + omp_ancestor_is_free_agent(0);
  CHECK(agents == 0);
  return 0;
}
