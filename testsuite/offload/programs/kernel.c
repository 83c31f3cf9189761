// A region that caller.c reaches, and that uses a function and a variable of declared.c.
#include <math.h>

#pragma omp declare target
extern int base;
int plus_base(int x);
#pragma omp end declare target

int sum_to(int n) {
  int sum = 0;
#pragma omp target teams distribute parallel for reduction(+ : sum)
  for (int i = 1; i <= n; i++)
    sum += plus_base((int)cbrt(i * i * i + 0.5));
  return sum;
}
