// A little of everything, for the tests that are about a compiler option.

#include "check.h"

static int per_thread;
#pragma omp threadprivate(per_thread)

static inline void check_many_constructs(int n) {
  typedef int row[n];
  row squares;
  int sum = 0, last = 0, threads = 0;
  per_thread = 1;
#pragma omp parallel num_threads(3) copyin(per_thread)
  {
    static const int two = 2;
    struct local {
      int *cells;
    } local = {squares};
#pragma omp for schedule(dynamic) lastprivate(last)
    for (int i = 0; i < n; i++)
      local.cells[i] = last = i * i;
#pragma omp critical(count)
    threads += per_thread;
#pragma omp single
#pragma omp taskloop simd reduction(+ : sum) firstprivate(squares)
    for (int i = 0; i < n; i++)
      sum += two * squares[i];
  }
#pragma omp target teams distribute parallel for num_teams(2) num_threads(2) reduction(+ : sum)
  for (int i = 0; i < n; i++)
    sum += squares[i];
  CHECK(threads == 3 && last == (n - 1) * (n - 1) && sum == (n - 1) * n * (2 * n - 1) / 2);
}
