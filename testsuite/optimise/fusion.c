// Adjacent loops over the same rows become one, unless that could change a result.
// { dg-additional-options "-fdump-tree-gimple" }
#include <assert.h>

enum { N = 40 };
static int a[N + 1][N], b[N + 1][N], c[N + 1][N];

#define ROW for (int j = 0; j < N; j++)
#define CHECK(array, value)                                                                        \
  for (int i = 0; i < N; i++)                                                                      \
    ROW assert((array)[i][j] == (value));

// One region.
static void fused(int n, int x[restrict][n], int y[restrict][n]) {
  int t;
#pragma omp parallel for private(t)
  for (int i = 0; i < n; i++)
    ROW t = i + j, x[i][j] = t;
#pragma omp parallel for private(t)
  for (int k = 0; k < n; k++)
#pragma omp simd private(t)
    ROW t = x[k][N - 1 - j], y[k][j] = 2 * t;
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    ROW c[i][j] = x[i][j] + y[i][j];
}

// One region, with no barrier.
static void fused_in_region(void) {
#pragma omp parallel
  {
#pragma omp for
    for (int i = 0; i < N; i++)
      ROW a[i][j] = i;
#pragma omp for
    for (int i = 0; i < N; i++)
      ROW b[i][j] = a[i][0] + j;
  }
}

// Two regions each.
static void next_row(void) {
#pragma omp parallel for
  for (int i = 0; i < N; i++)
    ROW a[i][j] = 7;
#pragma omp parallel for
  for (int i = 0; i < N; i++)
    ROW b[i][j] = a[(i + 1) % N][j];
}

static void overlapping(int (*x)[N], int (*y)[N]) {
#pragma omp parallel for
  for (int i = 0; i < N; i++)
    ROW c[i][j] = x[i][j];
#pragma omp parallel for
  for (int i = 0; i < N; i++)
    ROW y[i][j] = c[i][j] + 1;
}

static void moved(int (*restrict x)[N], int (*restrict y)[N]) {
  y = x + 1;
#pragma omp parallel for
  for (int i = 0; i < N; i++)
    ROW c[i][j] = x[i][j];
#pragma omp parallel for
  for (int i = 0; i < N; i++)
    ROW y[i][j] = c[i][j] + 1;
}

int named[N + 1][N];
extern int renamed[N + 1][N] __asm__("named");

static void labelled(void) {
#pragma omp parallel for
  for (int i = 0; i < N; i++)
    ROW named[i][j] = 3;
#pragma omp parallel for
  for (int i = 0; i < N; i++)
    ROW b[i][j] = renamed[(i + 1) % N][j] + named[i][j];
}

// One region each, which keeps its barriers.
static void carried(void) {
#pragma omp parallel num_threads(2)
  {
    int count;
#pragma omp barrier
#pragma omp for
    for (int i = 0; i < N; i++) {
      count = i % (N / 2) ? count + 1 : 1;
      ROW a[i][j] = count;
    }
#pragma omp for
    for (int i = 0; i < N; i++)
      ROW count = 0, b[i][j] = a[i][j] + count;
  }
}

static void earlier_work(void) {
#pragma omp parallel
  {
#pragma omp for nowait
    for (int i = 1; i <= N; i++)
      ROW c[i - 1][j] = 5;
#pragma omp for
    for (int i = 0; i < N; i++)
      ROW a[i][j] = 1;
#pragma omp for
    for (int i = 0; i < N; i++)
      ROW b[i][j] = a[i][j] + c[N - 1 - i][j];
  }
}

int main(void) {
  fused(N, a, b);
  CHECK(c, i + j + 2 * (i + N - 1 - j))
  fused_in_region();
  CHECK(b, i + j)
  next_row();
  CHECK(b, 7)
  overlapping(a, a + 1);
  CHECK(a, i ? 8 : 7)
  moved(b, c);
  CHECK(b, i ? 8 : 7)
  labelled();
  CHECK(b, 6)
  carried();
  CHECK(b, i % (N / 2) + 1)
  earlier_work();
  CHECK(b, 6)
}

// { dg-final { scan-tree-dump-times {pragma omp task} 12 gimple } }
// { dg-final { scan-tree-dump-times {GOMP_barrier} 3 gimple } }
