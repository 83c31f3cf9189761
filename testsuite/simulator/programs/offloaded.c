// Lanes, teams, locks, tasks and the device's C library, as stock GCC and libgomp do them.
#include <math.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

enum { N = 3000 };
static double values[N];

static int lanes_and_teams(void) {
  double sum = 0, expected = 0;
#pragma omp target teams distribute parallel for simd reduction(+ : sum) map(values, sum)
  for (int i = 0; i < N; i++)
    sum += values[i] = i % 3 ? sqrt(i) : exp(-i / 1000.);
  for (int i = 0; i < N; i++)
    expected += i % 3 ? sqrt(i) : exp(-i / 1000.);
  return fabs(sum - expected) < 1e-6 && values[4] == 2;
}

static int locks(void) {
  int count = 0;
#pragma omp target teams distribute parallel for num_teams(3) map(count)
  for (int i = 0; i < 200; i++) {
#pragma omp critical
    count++;
  }
  return count == 200;
}

static int tasks(void) {
  int sum = 0, threads = 0;
#pragma omp target parallel num_threads(4) map(sum, threads)
#pragma omp single
  for (int i = 1; i <= 10; i++) {
    threads = omp_get_num_threads();
#pragma omp task
    {
#pragma omp atomic
      sum += i;
    }
  }
  return sum == 55 && threads == 4;
}

int main(int count, char **arguments) {
  if (count > 1) {
    long address = (long)arguments;
#pragma omp target
    *(long *)address = 0;
  }
  int ok = lanes_and_teams() && locks() && tasks();
#pragma omp target
  printf("on the %s: %.2f %s\n", omp_is_initial_device() ? "host" : "device", 2.5,
         ok ? "ok" : "wrong");
  return !ok;
}
