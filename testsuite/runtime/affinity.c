// The default team follows the affinity mask at first use, and threads are bound only in a region.
#include "runtime.h"

static int usable_cpus(void) {
  cpu_set_t set;
  CHECK(sched_getaffinity(0, sizeof set, &set) == 0);
  return CPU_COUNT(&set);
}

static void narrowed_mask(void) {
  cpu_set_t one;
  CPU_ZERO(&one);
  CPU_SET(sched_getcpu(), &one);
  CHECK(sched_setaffinity(0, sizeof one, &one) == 0);
  CHECK(omp_get_max_threads() == 1 && omp_get_num_procs() == 1);
}

static void spread(void) {
  setenv("OMP_PLACES", "threads", true);
  setenv("OMP_PROC_BIND", "spread", true);
  int cpus = usable_cpus();
  CHECK(omp_get_num_places() == cpus && usable_cpus() == cpus);
#pragma omp parallel num_threads(cpus)
  {
    int cpu, place;
    omp_get_place_proc_ids(me(), &cpu);
    CHECK(omp_get_place_num() == me() && sched_getcpu() == cpu && usable_cpus() == 1);
    CHECK(omp_get_partition_num_places() == 1 && omp_get_num_procs() == cpus);
    omp_get_partition_place_nums(&place);
    CHECK(place == me());
  }
}

static void display(void) {
  setenv("OMP_DISPLAY_AFFINITY", "yes", true);
  setenv("OMP_AFFINITY_FORMAT", "[%0.2n/%{num_threads} %s %%]", true);
  CHECK(team_of(2) == 2 && team_of(2) == 2);
}

int main(void) {
  CHECK(in_child(narrowed_mask).status == 0);
  CHECK(in_child(spread).status == 0);
  struct ending ending = in_child(display);
  const char *shown = ending.errors;
  CHECK(strstr(shown, "[00/2 %s %]\n") && strstr(shown, "[01/2 %s %]\n") && strlen(shown) == 24);
}
