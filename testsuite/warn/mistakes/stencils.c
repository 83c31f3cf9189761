// Sweeps that look as if they kept their iterations apart, and do not.
// { dg-do compile }
// { dg-options "-fplugin-arg-omp-Wall" }
double grid[64][64], line[16];

void sweeps(int n, double *flat) {
#pragma omp parallel for
  for (int i = 1; i < n; i++)
    for (int j = 2; j < 64; j += 2)
      grid[i][j] = grid[i - 1][j - 2]; // { dg-warning "loop-carried" }
#pragma omp parallel for
  for (int i = 1; i < n; i++)
    for (int j = 0; j < n; j++)
      if (j > 0)
        grid[i][j] = grid[i - 1][j - 1]; // { dg-warning "loop-carried" }
#pragma omp parallel for
  for (int i = 1; i < n; i++)
    for (int j = n - 2; j >= 0; j--)
      flat[i * n + j] = flat[(i - 1) * n + j + 1]; // { dg-warning "loop-carried" }
#pragma omp parallel for
  for (int i = 1; i < n; i++)
    for (int j = 0; j < n; j++)
      if (j % 2)
        grid[i][j] = grid[i - 1][j]; // { dg-warning "loop-carried" }
#pragma omp parallel for
  for (int i = 0; i < 16; i++)
    if (i < 9)
      line[i] = line[i + 7]; // { dg-warning "the iteration 7 after" }
}
