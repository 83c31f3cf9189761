// Prints what a serial team.c does, from a simd loop.
#include <stdio.h>

int main(void) {
  int sum = 0;
#pragma omp simd reduction(+ : sum)
  for (int i = 1; i <= 100; i++)
    sum += i;
  printf("1 threads, sum %d\n", sum);
  return 0;
}
