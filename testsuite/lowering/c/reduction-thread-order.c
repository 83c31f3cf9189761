// Copies combine from left to right: the original, then thread 0's, thread 1's, and so on.
// So floating-point sums repeat bit for bit, in whatever order the threads finish.
// { dg-do run }

#include "../check.h"

#pragma omp declare reduction(append:long : omp_out = 10 * omp_out + omp_in)

// Their sum changes with nearly any change of order or grouping.
static const float terms[8] = {1e8F, 3.3F, -1e8F, 0.7F, 3e7F, 1.1F, -3e7F, 0.013F};

static void finish_last_to_first(int *finished) {
  await(finished, omp_get_num_threads() - 1 - me());
  bump(finished);
}

static void check_team(int threads) {
  float expected = 5.5F, on_parallel = 5.5F, on_for = 5.5F, cells[2] = {5.5F, 5.5F};
  long expected_digits = 9, digits = 9;
  for (int thread = 0; thread < threads; thread++) {
    expected += terms[thread];
    expected_digits = 10 * expected_digits + thread;
  }

  int finished[2] = {0};
#pragma omp parallel num_threads(threads) reduction(+ : on_parallel) reduction(append : digits)
  {
#pragma omp for schedule(static) reduction(+ : on_for, cells)
    for (int i = 0; i < threads; i++) {
      on_for += terms[i];
      cells[1] += terms[i];
      finish_last_to_first(&finished[0]);
    }
    on_parallel += terms[me()];
    digits = me();
    finish_last_to_first(&finished[1]);
  }
  CHECK(digits == expected_digits);
  CHECK(on_parallel == expected && on_for == expected && cells[1] == expected);
}

int main(void) {
  for (int threads = 1; threads <= 8; threads++)
    check_team(threads);
}
