// Tasks on free agents. With RACES, one of them is not waited for.
#include <unistd.h>

#ifndef RACES
#define RACES 0
#endif

int values[8], chained, flag;

int main(void) {
  int sum = 0;
  for (int round = 0; round < 3; round++) {
#pragma omp taskloop threadset(omp_pool) reduction(+ : sum) grainsize(1)
    for (int i = 0; i < 8; i++) {
      usleep(500);
#pragma omp task if (0)
      values[i]++;
      sum += values[i];
    }
  }
#pragma omp parallel num_threads(2)
#pragma omp masked
  for (int i = 0; i < 8; i++) {
#pragma omp task threadset(omp_pool) depend(inout : chained)
    usleep(200), chained += values[i];
#pragma omp task threadset(omp_pool)
    usleep(200);
  }
#pragma omp task threadset(omp_pool)
  flag = 1; // race: flag
  usleep(5000);
  if (!RACES) {
#pragma omp taskwait
  }
  flag = 2; // race: flag
  return sum != 48 || chained != 24;
}
