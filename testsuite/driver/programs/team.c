// Prints the size of the team, and a sum that needs every iteration.
#include <stdio.h>

int main(void) {
  int threads = 0, sum = 0;
#pragma omp parallel reduction(+ : threads, sum)
  {
    threads++;
#pragma omp for schedule(dynamic)
    for (int i = 1; i <= 100; i++)
      sum += i;
  }
  printf("%d threads, sum %d\n", threads, sum);
  return 0;
}
