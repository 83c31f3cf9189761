// What OpenMP 6.0 adds to the device constructs, and a metadirective on the kind of device.
// { dg-set-target-env-var OMP_LITE_DEVICE check }
#include "maps.h"

#include <unistd.h>

// clang-format off
#pragma omp requires device_safesync

#pragma omp declare_target
static int on_both = 1;
#pragma omp declare_target
static int get(void) { return on_both; }
static int on_host;
#pragma omp declare_target
static int first_in_region, second_in_region;
static int third_in_region;
#pragma omp end declare_target

static void declarations(void) {
  int seen;
  on_both = on_host = first_in_region = second_in_region = third_in_region = 5;
#pragma omp target map(from : seen)
  seen = get() + 10 * on_host + first_in_region + second_in_region + third_in_region;
  CHECK(seen == 51);
}

static void data_with_tasks(void) {
  int value = 0, own = 3, is_done = 0;
#pragma omp parallel num_threads(2) safesync(omp_curr_progress_width)
#pragma omp single
  {
#pragma omp task depend(out : value)
    usleep(5000), value = 1;
#pragma omp target data map(value) depend(inout : value) priority(1) nogroup nowait default(shared)
#pragma omp target map(value)
    value *= 10;
#pragma omp taskwait
    CHECK(value == 10);
#pragma omp target_data map(value)
#pragma omp task
    usleep(5000), is_done = 1;
    CHECK(is_done);
#pragma omp target data map(to : value) firstprivate(own)
    is_done = own++ + PRESENT(&value);
    CHECK(is_done == 4 && own == 3);
  }
}

static void sides(void) {
  int is_host = 0;
#pragma omp target device_type(host) map(from : is_host)
  is_host = omp_is_initial_device();
  CHECK(is_host);
}

static int team_size(int offloads) {
  int size = 0, inside_teams = 0;
#pragma omp target map(size) if (offloads)
#pragma omp metadirective when(device = {kind(host)} : parallel num_threads(2)) \
    when(device = {kind(nohost)} : parallel num_threads(3))
#pragma omp masked
  size = omp_get_num_threads();
#pragma omp target teams num_teams(1) thread_limit(4) map(inside_teams) if (target : offloads)
#pragma omp metadirective when(device = {kind(nohost)} : parallel num_threads(3)) \
    otherwise(parallel num_threads(2))
#pragma omp masked
  inside_teams = omp_get_num_threads();
  CHECK(inside_teams == size);
  // The host's compiler could not take this one.
#pragma omp target map(size) if (offloads)
#pragma omp metadirective when(device = {kind(nohost)} : parallel vendors_own(clause))
  size *= 10;
  return size;
}

static int calls;
static int count_call(void) { return ++calls; }

// Only the host may evaluate these, and only once.
static void conditions_of_teams(const int *offloads) {
  int sum = 0;
#pragma omp target teams distribute parallel for if (*offloads) reduction(+ : sum) default(none)
  for (int i = 0; i < 4; i++)
    sum += !omp_is_initial_device();
#pragma omp target teams distribute if (count_call()) reduction(+ : sum) defaultmap(none)
  for (int i = 0; i < 4; i++)
    sum++;
#pragma omp target teams if (teams : !*offloads) num_teams(3) reduction(+ : sum)
  sum++;
  CHECK(sum == 9 && calls == 1);
}

int main(void) {
  int *offloads = (int *)malloc(sizeof *offloads);
  *offloads = 1;
  conditions_of_teams(offloads);
  free(offloads);
  declarations();
  data_with_tasks();
  sides();
  CHECK(team_size(0) == 20 && team_size(1) == 30);
  return 0;
}
