// On every combined form, clauses reach each leaf that needs them.
// { dg-do run }

#include "../check.h"

enum { N = 60 };

#define CHECK_COMBINED(...)                                                                        \
  do {                                                                                             \
    int i, input = 3, scratch = -1, last = 0;                                                      \
    long sum = 1000;                                                                               \
    OMP(__VA_ARGS__ firstprivate(input) private(scratch) lastprivate(last) reduction(+ : sum))     \
    for (i = 0; i < N; i++) {                                                                      \
      scratch = last = input * i;                                                                  \
      sum += scratch;                                                                              \
    }                                                                                              \
    CHECK(sum == 1000 + 3 * N * (N - 1) / 2 && last == 3 * (N - 1) && scratch == -1);              \
  } while (0)

// A modifier picks the leaf that an if clause is for; without one it is for all.
static void if_modifiers(void) {
  int threads = 0;
#pragma omp target parallel for if (target : 0) num_threads(2) reduction(max : threads)
  for (int i = 0; i < 4; i++)
    threads = omp_get_num_threads();
  CHECK(threads == 2);
#pragma omp parallel master taskloop if (taskloop : 0) num_threads(3) lastprivate(threads)
  for (int i = 0; i < 4; i++)
    threads = omp_get_num_threads();
  CHECK(threads == 3);
#pragma omp parallel master taskloop if (opaque(0)) num_threads(3) lastprivate(threads)
  for (int i = 0; i < 4; i++)
    threads = omp_get_num_threads();
  CHECK(threads == 1);
}

int main(void) {
  CHECK_COMBINED(parallel for num_threads(3));
  CHECK_COMBINED(parallel for simd num_threads(3) schedule(simd : static, 7));
  CHECK_COMBINED(parallel master taskloop num_threads(3));
#if __GNUC__ >= 12
  CHECK_COMBINED(parallel masked taskloop simd num_threads(3));
#endif
  CHECK_COMBINED(teams distribute num_teams(3));
  CHECK_COMBINED(teams distribute simd num_teams(3));
  CHECK_COMBINED(teams distribute parallel for num_teams(2) num_threads(2));
  CHECK_COMBINED(teams distribute parallel for simd num_teams(2) num_threads(2) schedule(dynamic));
  CHECK_COMBINED(target simd);
  CHECK_COMBINED(target parallel for num_threads(3));
  CHECK_COMBINED(target parallel for simd num_threads(3));
  CHECK_COMBINED(target teams distribute num_teams(3));
  CHECK_COMBINED(target teams distribute simd num_teams(3));
  CHECK_COMBINED(target teams distribute parallel for num_teams(2) num_threads(2));
  CHECK_COMBINED(target teams distribute parallel for simd num_teams(2) num_threads(2));
  if_modifiers();

  // Last, because after a task reduction outside any team stock libgomp frees teams too early.
  CHECK_COMBINED(taskloop simd num_tasks(4));
  CHECK_COMBINED(master taskloop grainsize(7));
#if __GNUC__ >= 12
  CHECK_COMBINED(masked taskloop simd grainsize(7));
#endif
}
