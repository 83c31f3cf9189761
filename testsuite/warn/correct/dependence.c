// { dg-do compile }
// { dg-options "-fplugin-arg-omp-Wall" }
#include <omp.h>

struct point {
  double x, y;
};
double grid[100][100], narrow[100][3], line[16];

void apart(int n, int mode, double *a, double *b, struct point *p) {
#pragma omp parallel for
  for (int i = 1; i < n; i++)
    a[i] = b[i - 1] + b[i + 1] + a[i];
#pragma omp parallel for
  for (int i = 1; i < n; i += 2)
    a[i] = a[i - 1] + a[i + 1];
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    a[2 * i] = a[2 * i + 1];
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    a[i] = a[i + n];
#pragma omp parallel for
  for (int i = 0; i < 8; i++)
    line[i] = line[i + 8];
#pragma omp parallel for
  for (int i = 1; i < n; i++)
    p[i].x = p[i - 1].y;
#pragma omp parallel for
  for (int i = 1; i < n; i++)
    if (i % 2)
      a[i] = a[i - 1];
#pragma omp parallel for
  for (int i = 1; i < n; i++) {
    if (mode)
      a[i] = b[i];
    else
      b[i] = a[i - 1];
  }
}

void along_rows(int n, int m, double *flat) {
#pragma omp parallel for
  for (int i = 0; i < 100; i++)
    for (int j = 1; j < 100; j++)
      grid[i][j] = grid[i][j - 1];
  for (int i = 1; i < n; i++)
#pragma omp parallel for
    for (int j = 0; j < m; j++)
      flat[i * m + j] = flat[(i - 1) * m + j];
#pragma omp parallel for
  for (int i = 0; i < 100; i++)
    for (int j = 0; j < 1; j++)
      narrow[i][j] = narrow[i][j + 2];
#pragma omp parallel for
  for (int i = 1; i < 99; i++)
    for (int j = 1 + i % 2; j < 99; j += 2) // Red and black.
      grid[i][j] = grid[i - 1][j] + grid[i + 1][j];
#pragma omp parallel for
  for (int i = 1; i < 99; i++)
    for (int j = 1; j < 99; j += 2)
      grid[i][j] = grid[i - 1][j - 1];
#pragma omp parallel for
  for (int i = 1; i < 100; i++) {
    int j;
    for (j = 0; j < 50; j++)
      grid[i][j] = 1;
    for (j = 50; j < 100; j++)
      flat[i] += grid[i - 1][j];
  }
  for (int diagonal = 2; diagonal < 100; diagonal++)
#pragma omp parallel for
    for (int i = 1; i < diagonal; i++)
      grid[i][diagonal - i] = grid[i - 1][diagonal - i] + grid[i][diagonal - i - 1];
}

void kept_in_order(int n, double *a, double *b) {
#pragma omp parallel for ordered
  for (int i = 1; i < n; i++)
#pragma omp ordered
    a[i] = a[i - 1];
#pragma omp parallel for ordered(1)
  for (int i = 1; i < n; i++) {
#pragma omp ordered depend(sink : i - 1)
    a[i] = a[i - 1];
#pragma omp ordered depend(source)
  }
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
#pragma omp atomic
    a[i] += b[i];
#pragma omp atomic
    a[i + 1] += b[i];
  }
#pragma omp simd safelen(4)
  for (int i = 4; i < n; i++)
    a[i] = a[i - 4];
#pragma omp simd
  for (int i = 0; i < n; i++)
    a[i] = a[i + 1];
#pragma omp parallel for num_threads(1)
  for (int i = 1; i < n; i++)
    a[i] = a[i - 1];
#pragma omp parallel
  {
    double *mine = b + n * omp_get_thread_num();
#pragma omp for
    for (int i = 0; i < n; i++) {
      mine[i] += a[i];
      mine[i + 1] += a[i];
    }
  }
}
