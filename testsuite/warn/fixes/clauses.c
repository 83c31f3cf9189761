// Right only when every fix-it has been applied.
#include <stdio.h>

enum { N = 200 };
static long table[N][N];

static long fill(long scale, long *total) {
  long sum = 0, t, last = 0, high = 0;
  int i, j;
#pragma omp parallel for /* rows */ shared(table, t, scale) // A comment.
  for (i = 0; i < N; i++)
    for (j = 0; j < N; j++) {
      t = (long)i * j;
      table[i][j] = t * scale + t;
    }
#pragma omp parallel for shared(sum) \
    schedule(static, 1)
  for (i = 0; i < N; i++) {
    sum += table[i][i];
    if (table[i][1] > high)
      high = table[i][1];
    *total += i;
    last = table[i][2];
  }
  return sum + high + last;
}

static long count(long step) {
  long steps = 0;
#pragma omp parallel private(step)
#pragma omp for private(steps)
  for (int i = 0; i < N; i++)
    steps += step;
  return steps;
}

static long spread(void) {
  long a[N] = {1, 2, 3};
#pragma omp simd
  for (int i = 3; i < N; i++)
    a[i] = a[i - 3] + 1;
  return a[N - 1];
}

static void later(int number, int *result) {
#pragma omp task shared(number)
  *result = number;
}

int main(void) {
  long total = 0, filled = fill(2, &total);
  int result = 0;
#pragma omp parallel
#pragma omp single
  later(7, &result);
  printf("%ld %ld %ld %ld %d\n", filled, total, count(3), spread(), result);
}
