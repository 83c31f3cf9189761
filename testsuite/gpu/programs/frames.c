// Each kind of memory that a frame can have: a thread's own, the team's, or a stack that grows.

#include "gpu.h"

__attribute__((noinline)) static void fill_in_parallel(int *cells, int count) {
#pragma omp parallel for
  for (int i = 0; i < count; i++)
    cells[i] = i;
}

__attribute__((noinline)) static int total(const int *cells, int count) {
  int sum = 0;
  for (int i = 0; i < count; i++)
    sum += cells[i];
  return sum;
}

// Nothing here says that other threads will reach the array.
__attribute__((noinline)) static int lend_own_array(void) {
  int cells[50];
  fill_in_parallel(cells, 50);
  return total(cells, 50);
}

static void reached_by_other_threads(int count) {
  int sum = 0;
#pragma omp target teams num_teams(3) reduction(+ : sum)
  {
    int fixed[20], large[6000], varying[count];
    fill_in_parallel(fixed, 20);
    fill_in_parallel(large, 6000);
    fill_in_parallel(varying, count);
    sum += total(fixed, 20) + large[5999] + total(varying, count) + lend_own_array();
  }
  CHECK(sum == 3 * (190 + 5999 + count * (count - 1) / 2 + 1225));
}

__attribute__((noinline)) static int descend(int depth, const int *outer) {
  int own[3] = {depth, *outer, 1};
  return depth ? descend(depth - 1, own) + total(own, 3) : 0;
}

static void of_each_thread(int count) {
  int results[200];
#pragma omp target teams distribute parallel for map(from : results)
  for (int i = 0; i < 200; i++) {
    int varying[count + i % 3], large[5000], start = 6;
    for (int k = 0; k < count; k++)
      varying[k] = large[4990 + k] = i;
    results[i] = total(varying, count) + total(large + 4990, count) + descend(5, &start);
  }
  CHECK_EACH(i, 200, results[i] == 2 * count * i + 40);
}

__attribute__((noinline)) static void update(int *integer, double *real, long *highest) {
#pragma omp atomic
  *integer += 2;
#pragma omp atomic
  *integer *= 3;
#pragma omp atomic
  *real -= 0.5;
#pragma omp atomic compare
  *highest = *highest < 9 ? 9 : *highest;
}

static void atomics_on_private_variables(void) {
  int wrong = 0;
#pragma omp target teams distribute parallel for reduction(+ : wrong)
  for (int i = 0; i < 100; i++) {
    int integer = i;
    double real = i;
    long highest = i;
    update(&integer, &real, &highest);
    wrong += integer != 3 * (i + 2) || real != i - 0.5 || highest != (i < 9 ? 9 : i);
  }
  CHECK(wrong == 0);
}

int main(void) {
  reached_by_other_threads(30);
  of_each_thread(4);
  atomics_on_private_variables();
}
