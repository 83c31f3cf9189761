// A device has its own control variables, which the environment sets by suffix.
// { dg-set-target-env-var OMP_LITE_DEVICE " Check" }
// { dg-set-target-env-var OMP_NUM_THREADS 2 }
// { dg-set-target-env-var OMP_NUM_THREADS_DEV 5 }
// { dg-set-target-env-var OMP_NUM_THREADS_DEV_0 3 }
// { dg-set-target-env-var OMP_NUM_THREADS_DEV_1 7 }
// { dg-set-target-env-var OMP_NUM_TEAMS 2 }
// { dg-set-target-env-var OMP_NUM_TEAMS_ALL 6 }
// { dg-set-target-env-var OMP_TEAMS_THREAD_LIMIT 9 }
// { dg-set-target-env-var OMP_TARGET_OFFLOAD mandatory }
#include "maps.h"

int main(void) {
  CHECK(omp_get_num_devices() == 1 && DEVICE == 0 && omp_get_device_num() == 1);
  int threads, limit, teams, elsewhere = 0;
#pragma omp target map(from : threads, limit) map(elsewhere)
  {
    threads = omp_get_max_threads();
    limit = omp_get_teams_thread_limit();
#pragma omp parallel reduction(+ : elsewhere)
    elsewhere += !omp_is_initial_device() && omp_get_device_num() == 0;
  }
  CHECK(threads == 3 && elsewhere == 3 && limit == 0);
#pragma omp target teams map(from : teams)
  if (omp_get_team_num() == 0)
    teams = omp_get_num_teams();
  CHECK(teams == 6 && omp_get_max_teams() == 2 && omp_get_max_threads() == 2);
#pragma omp target device(HOST) map(from : elsewhere)
  elsewhere = !omp_is_initial_device();
  CHECK(!elsewhere);
  CHECK(omp_get_device_from_uid(omp_get_uid_from_device(0)) == 0);
}
