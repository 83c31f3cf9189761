// A library with a region and a variable. Its constructor counts the times that it is loaded.
#include <stdio.h>

#ifndef STEPS
#define STEPS 10
#endif

#pragma omp declare target
int steps = STEPS;
#pragma omp end declare target

__attribute__((constructor)) static void count_starts(void) {
  FILE *starts = fopen("starts", "a");
  fputs("started\n", starts);
  fclose(starts);
}

int step(void) {
  steps = 0;
#pragma omp target
  steps++;
#pragma omp target update from(steps)
  return steps;
}
