// Ghost cells, coloured sweeps and their like, in which no two iterations meet.
// { dg-do compile }
// { dg-options "-fplugin-arg-omp-Wall" }
enum { N = 64 };
double one_ghost[N][N + 1], grid[N][N], line[16];
static const int ghosts = 1;

void ghost_cells(int n, int depth, double *flat) {
  int width = 1;
#pragma omp parallel for
  for (int i = 0; i < N; i++) {
    for (int g = 0; g < 1; g++)
      one_ghost[i][N + g] = one_ghost[i][g];
    for (int g = 0; g < depth; g++)
      one_ghost[i][g] = one_ghost[i][N + g];
  }
#pragma omp parallel for collapse(2)
  for (int i = 0; i < N; i++)
    for (int g = 0; g < ghosts; g++)
      one_ghost[i][N + g] = one_ghost[i][g];
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    for (int g = 0; g < width; g++)
      flat[i * (n + 1) + n + g] = flat[i * (n + 1) + g];
    for (int j = n; j <= n; j++)
      flat[i * (n + 1) + j] = flat[i * (n + 1) + j - n];
  }
#pragma omp parallel for
  for (int i = 0; i < n; i++)
#pragma omp simd
    for (int g = 0; g < ghosts; g++)
      flat[i * (n + 1) + n + g] = flat[i * (n + 1) + g];
}

void colours(int n, int colour) {
  int j;
#pragma omp parallel for private(j)
  for (int i = 1; i < N; i++) {
    for (j = 1; j < N; j += 2)
      grid[i][j] = grid[i - 1][j - 1];
    for (j = 0; j < 16; j++)
      one_ghost[i][j] = 0;
  }
#pragma omp parallel for
  for (int i = 1; i < n; i++)
    for (int k = 1; k < n; k++)
      if (k % 2 == colour)
        grid[i][k] = grid[i - 1][k - 1];
#pragma omp parallel for
  for (int i = 1; i < n; i++)
    for (int k = 1; k < n; k++) {
      if ((i + k + colour) & 1)
        continue;
      grid[i][k] = grid[i - 1][k] + grid[i][k - 1];
    }
#pragma omp parallel for
  for (int i = 1; i < n; i++)
    for (int k = 1; k < n; k++) {
      grid[i][k] = grid[i - 1][k - 1];
      k++;
    }
#pragma omp parallel for collapse(2)
  for (int i = 1; i < n; i++)
    for (int k = i; k < i + 1; k++)
      grid[i][k] = grid[i - 1][k];
}

void short_ranges(int n, double *a) {
#pragma omp parallel for
  for (int i = 0; i < 16; i++)
    if (i < 8)
      line[i] = line[i + 8];
#pragma omp parallel for
  for (int i = n; i < n + 2; i++)
    a[i] = a[i - 2];
#pragma omp parallel for
  for (int i = 0; i < 3; i++)
    if (i != 1)
      a[i] = a[i + 1];
#pragma omp parallel for
  for (int i = 1; i < n; i++)
    for (int j = 0; j < N; j++)
      if (j == N - 1)
        grid[i][j] = grid[i - 1][j - 1];
#pragma omp parallel for
  for (int i = 1; i < n; i++)
    for (int j = 1; j < N; j++) {
      if (j == 2)
        break;
      grid[i][j] = grid[i - 1][j - 1];
    }
}
