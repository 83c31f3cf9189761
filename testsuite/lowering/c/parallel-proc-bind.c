// proc_bind overrides OMP_PROC_BIND.
// { dg-set-target-env-var OMP_PLACES "threads" }
// { dg-set-target-env-var OMP_PROC_BIND "close" }
// { dg-do run }

#include "../check.h"

int main(void) {
  int places = omp_get_num_places(), partition[2] = {0};
#if __GNUC__ >= 12
  int place[2] = {-1, -1};
#pragma omp parallel num_threads(2) proc_bind(primary)
  place[me()] = omp_get_place_num();
  CHECK(place[0] >= 0 && place[0] == place[1]);
#endif

#pragma omp parallel num_threads(2) proc_bind(spread)
  partition[me()] = omp_get_partition_num_places();
  CHECK(partition[0] + partition[1] == (places > 1 ? places : 2));

#pragma omp parallel num_threads(2) proc_bind(close)
  partition[me()] = omp_get_partition_num_places();
  CHECK(partition[0] == places && partition[1] == places);
}
