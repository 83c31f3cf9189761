// metadirective, and the selectors that are tested at run time.
// { dg-do run }
// { dg-require-gcc 15 }

#include "../check.h"

static int threads_if(bool wanted, int device) {
  int threads = 0;
  OMP(metadirective when(user = {condition(wanted)}
                         : parallel num_threads(3))
          when(target_device = {device_num(device), kind(host)}, user = {condition(score(9)
                                                                                   : !wanted)}
               : parallel num_threads(2)) when(device = {kind(gpu)}
                                               : parallel num_threads(5)))
  bump(&threads);
  return threads;
}

#define COUNT_ITERATIONS                                                                           \
  OMP(metadirective when(construct = {parallel} : for) when(construct = {teams} : distribute)      \
          otherwise(parallel for num_threads(2)))                                                  \
  for (int i = 0; i < 6; i++)                                                                      \
  bump(&count)

static void by_construct(void) {
  int count = 0;
#pragma omp parallel num_threads(3)
  COUNT_ITERATIONS;
  CHECK(count == 6);
#pragma omp teams num_teams(3)
  COUNT_ITERATIONS;
  CHECK(count == 12);
  COUNT_ITERATIONS;
  CHECK(count == 18);
}

// The statement after a stand-alone directive runs once, whichever is chosen.
static void stand_alone(int choice) {
  int arrived = 0, runs = 0;
#pragma omp parallel num_threads(3)
  {
    if (me() == 0)
      linger();
    bump(&arrived);
    OMP(metadirective when(user = {condition(choice == 0)}
                           : barrier) when(user = {condition(choice == 1)}
                                           : single) otherwise(taskyield))
    CHECK(bump(&runs) < 3 && (choice != 0 || peek(&arrived) == 3));
  }
  CHECK(runs == (choice == 1 ? 1 : 3));
}

static int level;

static int when_high(int value) {
  return value + 100;
}

static int when_set_in_team(int value) {
  return value + 10;
}

#pragma omp declare variant(when_high) match(user = {condition(score(50) : level > 1)})
#pragma omp declare variant(when_set_in_team)                                                      \
    match(construct = {parallel}, user = {condition(level)})
static int pick(int value) {
  return value;
}

int main(void) {
  CHECK(threads_if(true, 99) == 3 && threads_if(false, omp_get_initial_device()) == 2);
  by_construct();
  for (int choice = 0; choice < 3; choice++)
    stand_alone(opaque(choice));

  const int outside[] = {1, 1, 101}, inside[] = {1, 11, 101};
  for (level = 0; level < 3; level++) {
    CHECK(pick(1) == outside[level]);
#pragma omp parallel num_threads(2)
    CHECK(pick(1) == inside[level]);
  }
}
