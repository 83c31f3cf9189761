// Barriers, locks, `critical` and atomics, between the lanes of a warp and between teams.

#include "gpu.h"
#include <float.h>

enum { TEAMS = 3, MOST = 96, ROUNDS = 4 };

// One block runs regions of every size, so the lanes that one leaves idle work in the next.
static void barriers(void) {
  static const int sizes[] = {MOST, 1, 33, 2, 64, 31, 95, 32, 65};
  int wrong = 0;
#pragma omp target teams num_teams(TEAMS) thread_limit(MOST) reduction(+ : wrong) map(to : sizes)
  for (int region = 0; region < 9; region++) {
    int marks[MOST];
#pragma omp parallel num_threads(sizes[region]) reduction(+ : wrong)
    for (int round = 0; round < ROUNDS; round++) {
      int me = omp_get_thread_num(), size = omp_get_num_threads();
      marks[me] = round + me;
#pragma omp barrier
      wrong += size > sizes[region] || marks[size - 1 - me] != round + size - 1 - me;
#pragma omp barrier
    }
  }
  CHECK(wrong == 0);
}

static bool try_own_lock(void) {
  omp_lock_t own;
  omp_init_lock(&own);
  bool was_free = omp_test_lock(&own);
  omp_unset_lock(&own);
  omp_destroy_lock(&own);
  return was_free;
}

// The standard has these exclude only within a team. A device's do so across teams.
static void across_teams(int threads) {
  int members = 0, unnamed = 0, named = 0, locked = 0, tried = 0;
  int teams = has_device() ? TEAMS : 1;
  omp_lock_t lock;
#pragma omp target data map(alloc : lock)
  {
#pragma omp target
    omp_init_lock(&lock);
#pragma omp target teams num_teams(teams) thread_limit(threads)                                    \
    map(members, unnamed, named, locked, tried)
#pragma omp parallel num_threads(threads)
    {
#pragma omp atomic
      members++;
#pragma omp critical
      {
        unnamed++;
#pragma omp critical(inner)
        named++;
      }
#pragma omp critical(inner)
      named++;
      omp_set_lock(&lock);
      locked++;
      tried += try_own_lock();
      omp_unset_lock(&lock);
    }
  }
  CHECK(members >= teams && unnamed == members && named == 2 * members);
  CHECK(locked == members && tried == members);
}

static void nestable(int threads) {
  int wrong = 0, count = 0, members = 0;
#pragma omp target map(wrong, count, members)
  {
    omp_nest_lock_t first, second;
    omp_init_nest_lock(&first);
    omp_init_nest_lock(&second);
#pragma omp parallel num_threads(threads)
    {
      omp_set_nest_lock(&first);
      members = omp_get_num_threads();
      wrong += omp_test_nest_lock(&first) != 2;
      omp_set_nest_lock(&second);
#pragma omp task if (0) // Another task, though on the same thread.
      wrong += omp_test_nest_lock(&first) != 0;
      omp_unset_nest_lock(&first);
      omp_unset_nest_lock(&first);
      count++;
      omp_unset_nest_lock(&second);
    }
    wrong += omp_test_nest_lock(&first) != 1;
    omp_unset_nest_lock(&first);
    omp_destroy_nest_lock(&first);
    omp_destroy_nest_lock(&second);
  }
  CHECK(wrong == 0 && count == members);
}

// Each thread waits for the one after it, which is in the same warp more often than not.
static void spinning(int threads) {
  int passed = 0, members = 0;
#pragma omp target parallel num_threads(threads) map(passed, members)
  {
    int seen, turn = omp_get_num_threads() - 1 - omp_get_thread_num();
    do {
#pragma omp atomic read acquire
      seen = passed;
    } while (seen != turn);
    members++;
#pragma omp atomic write release
    passed = turn + 1;
  }
  CHECK(passed == members && members >= 1);
}

static void subnormal_sums(void) {
  float tiny = 0, mixed = FLT_MIN;
#pragma omp target teams distribute parallel for map(tiny, mixed)
  for (int i = 0; i < 100; i++) {
#pragma omp atomic
    tiny += FLT_TRUE_MIN;
#pragma omp atomic
    mixed += -FLT_TRUE_MIN;
  }
  CHECK(tiny == 100 * FLT_TRUE_MIN && mixed == FLT_MIN - 100 * FLT_TRUE_MIN);
}

int main(void) {
  barriers();
  for (int threads = 1; threads < 80; threads += 36) {
    across_teams(threads);
    nestable(threads);
  }
  spinning(has_device() ? 37 : 2);
  subnormal_sums();
}
