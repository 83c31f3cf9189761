// Prints what team.c does, if all of regions.h works.
#include "regions.h"

#include <stdio.h>

int calls;
#pragma omp threadprivate(calls)

int main(void) {
  printf("%d threads, sum %d\n", count_threads(), sum_to(100));
  return width() != 199;
}
