// A program that works with all of OpenMP and, in without-runtime.sh, with -fopenmp-simd alone.
// { dg-do run }

#include "../check.h"

__attribute__((noinline)) float sum_of_squares(const float *cells, int n) {
  float sum = 0;
#pragma omp parallel for simd num_threads(2) schedule(dynamic) reduction(+ : sum)
  for (int i = 0; i < n; i++)
    sum += cells[i] * cells[i];
  return sum;
}

// Its private copy is too large for the stack.
static int count_with_scratch(int n) {
  static int scratch[1 << 20];
  int count = 0;
#pragma omp simd private(scratch) reduction(+ : count)
  for (int i = 0; i < n; i++) {
    scratch[i] = 1;
    count += scratch[i];
  }
  return count + scratch[0];
}

int main(void) {
  CHECK(count_with_scratch(opaque(9)) == 9);
  const float cells[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
  CHECK(sum_of_squares(cells, 11) == 506);
}
