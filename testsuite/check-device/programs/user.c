// Is linked with library.c, and names its variable too.
#include <stdio.h>

#pragma omp declare target
extern int steps;
#pragma omp end declare target

int step(void);

int main(void) {
#pragma omp target
  steps += 100;
  printf("%d\n", step());
  return 0;
}
