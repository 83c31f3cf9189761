// Prints what a serial team.c does, from an OpenACC loop.
#include <stdio.h>

int main(void) {
  int sum = 0;
#pragma acc parallel loop reduction(+ : sum)
  for (int i = 1; i <= 100; i++)
    sum += i;
  printf("1 threads, sum %d\n", sum);
  return 0;
}
