// { dg-do compile }
// { dg-options "-fplugin-arg-omp-Wall" }
struct point {
  double x, y;
};
double grid[100][100], line[1000];

void one_dimension(int n, double *a, double *b, struct point *p) {
#pragma omp parallel for
  for (int i = 1; i < n; i++)
    a[i] = a[i - 1] + 1; // { dg-warning "reads the 'a.\.\.\..' that the iteration before writes" }
#pragma omp parallel for
  for (int i = 0; i < n - 1; i++)
    a[i] = a[i + 1]; // { dg-warning "that the next iteration writes" }
#pragma omp parallel for
  for (unsigned i = 2; i < 100; i += 2)
    a[i] += a[i - 2]; // { dg-warning "the iteration before" }
#pragma omp parallel for
  for (int i = n - 2; i >= 0; i--)
    a[i] = a[i + 1]; // { dg-warning "the iteration before" }
#pragma omp parallel for
  for (int i = 10; i < 1000; i++)
    line[i] = line[i - 10]; // { dg-warning "the iteration 10 before" }
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    a[i] = b[i];
    if (i > 0)
      b[i] = a[i - 1]; // { dg-warning "loop-carried" }
  }
#pragma omp parallel for
  for (int i = 1; i < n; i++) {
    int before = i - 1;
    p[i].x = p[before].x + p[i].y; // { dg-warning "'p.\.\.\..\.x'" }
  }
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    a[i] += b[i]; // { dg-warning "loop-carried" }
    a[i + 1] -= b[i];
  }
}

void two_dimensions(int n, int m, double *flat, double **rows, double sized[n][m]) {
#pragma omp parallel for
  for (int i = 1; i < 100; i++)
    for (int j = 1; j < 100; j++)
      grid[i][j] = grid[i - 1][j - 1]; // { dg-warning "loop-carried" }
#pragma omp parallel for
  for (int i = 1; i < n - 1; i++)
    for (int j = 0; j < m; j++)
      flat[i * m + j] = flat[(i - 1) * m + j]; // { dg-warning "loop-carried" }
#pragma omp parallel for
  for (int i = 1; i < n; i++)
    for (int j = 0; j < m; j++)
      rows[i][j] += rows[i - 1][j]; // { dg-warning "loop-carried" }
#pragma omp parallel for collapse(2)
  for (int i = 0; i < n; i++)
    for (int j = 1; j < m; j++)
      sized[i][j] = sized[i][j - 1]; // { dg-warning "loop-carried" }
#pragma omp parallel for
  for (int i = 1; i < 100; i++)
#pragma omp simd
    for (int j = 0; j < 100; j++)
      grid[i][j] = grid[i - 1][j]; // { dg-warning "of this 'parallel for'" }
}

void other_constructs(int n, double *a) {
#pragma omp for
  for (int i = 1; i < n; i++)
    a[i] = a[i - 1]; // { dg-warning "of this 'for'" }
#pragma omp simd safelen(4)
  for (int i = 2; i < n; i++)
    a[i] = a[i - 2]; // { dg-warning "of this 'simd'" }
#pragma omp taskloop
  for (double *p = a + 1; p < a + n; p++)
    *p += p[-1]; // { dg-warning "of this 'taskloop'" }
}
