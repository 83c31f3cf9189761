// What a team's threads can do to its variables through `const`. The comments are as in kernels.c.

#include "gpu.h"
#include <algorithm>

struct Tally {
  mutable int count;
  void add() const {
#pragma omp atomic
    count++;
  }
};

static const int *address_of(const int &value) {
  return &value;
}

static void through_const(int limit) {
  const Tally tally = {0};
  const int *published[4];
  int wrong = 0;
  // expect: a variable that is the team's
#pragma omp target teams num_teams(1) firstprivate(tally, limit) reduction(+ : wrong)
#pragma omp parallel num_threads(4) reduction(+ : wrong)
  {
    int thread = omp_get_thread_num(), threads = omp_get_num_threads();
    tally.add();
    published[thread] = address_of(limit);
#pragma omp barrier
    wrong += tally.count != threads || *published[(thread + 1) % threads] != limit;
  }
  CHECK(wrong == 0);

  int sum = 0;
  // expect: every thread runs
#pragma omp target teams distribute parallel for firstprivate(limit) reduction(+ : sum)
  for (int i = 0; i < 100; i++)
    sum += std::min(i, limit);
  CHECK(sum == 45 + 90 * 10);
}

static void in_a_lambda() {
  int cells[50] = {0}, *pointer = cells;
#pragma omp target data map(cells)
  [&] {
#pragma omp target teams distribute parallel for
    for (int i = 0; i < 50; i++)
      pointer[i] = i;
  }();
  CHECK(cells[49] == 49 && pointer == cells);
}

int main() {
  in_a_lambda();
  through_const(10);
}
