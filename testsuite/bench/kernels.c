// Small computations written as users write them. Without OpenMP they are the serial column.
#include "bench.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

// A fixed pseudo-random number for each index.
static uint32_t noise(uint64_t index) {
  index = (index + 1) * 0x9e3779b97f4a7c15;
  return (index ^ (index >> 29)) * 0xbf58476d1ce4e5b9 >> 32;
}

// ---- Conjugate gradients on a one-dimensional Laplacian ----

enum { UNKNOWNS = 1000, SOLVES = 7 };

// Vectors have a zero at each end.
static double cg_x[UNKNOWNS + 2], cg_b[UNKNOWNS + 2];

KERNEL void conjugate_gradients(int n, double *x, const double *b) {
  static double r[UNKNOWNS + 2], p[UNKNOWNS + 2], q[UNKNOWNS + 2];
  double rr = 0;
  for (int i = 1; i <= n; i++) {
    x[i] = 0;
    r[i] = p[i] = b[i];
    rr += b[i] * b[i];
  }
  for (int step = 0; step < n; step++) {
    double pq = 0, next_rr = 0;
#pragma omp parallel for reduction(+ : pq)
    for (int i = 1; i <= n; i++) {
      q[i] = 2 * p[i] - p[i - 1] - p[i + 1];
      pq += p[i] * q[i];
    }
    double alpha = rr / pq;
#pragma omp parallel for reduction(+ : next_rr)
    for (int i = 1; i <= n; i++) {
      x[i] += alpha * p[i];
      r[i] -= alpha * q[i];
      next_rr += r[i] * r[i];
    }
    double beta = next_rr / rr;
#pragma omp parallel for
    for (int i = 1; i <= n; i++)
      p[i] = r[i] + beta * p[i];
    rr = next_rr;
  }
}

static void cg_prepare(void) {
  for (int i = 1; i <= UNKNOWNS; i++)
    cg_b[i] = noise(i) % 100 / 100.0;
}

static long cg_run(void) {
  for (int i = 0; i < SOLVES; i++)
    conjugate_gradients(UNKNOWNS, cg_x, cg_b);
  return 1;
}

static void cg_verify(void) {
  for (int i = 1; i <= UNKNOWNS; i++)
    CHECK(fabs(2 * cg_x[i] - cg_x[i - 1] - cg_x[i + 1] - cg_b[i]) < 1e-6);
}

// ---- Seven restrict arrays: too many for the vectoriser to test for overlap at run time ----

enum { PARTICLES = 20000, PUSHES = 2000 };

static float particles[7][PARTICLES];

KERNEL void push(int n, float *restrict x, float *restrict y, float *restrict z,
                 const float *restrict u, const float *restrict v, const float *restrict w,
                 const float *restrict step) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    x[i] += u[i] * step[i];
    y[i] += v[i] * step[i];
    z[i] += w[i] * step[i];
  }
}

static void restrict_prepare(void) {
  for (int array = 0; array < 7; array++)
    for (int i = 0; i < PARTICLES; i++)
      particles[array][i] = array < 3 ? 0 : (float)(1 + noise(7 * i + array) % 8);
}

static long restrict_run(void) {
  float(*p)[PARTICLES] = particles;
  for (int i = 0; i < PUSHES; i++)
    push(PARTICLES, p[0], p[1], p[2], p[3], p[4], p[5], p[6]);
  return 1;
}

static void restrict_verify(void) {
  for (int axis = 0; axis < 3; axis++)
    for (int i = 0; i < PARTICLES; i++)
      CHECK(particles[axis][i] == PUSHES * particles[3 + axis][i] * particles[6][i]);
}

// ---- A float dot product, of small whole numbers so that any order of addition is exact ----

enum { DOT_LENGTH = 32768, DOTS = 4000 };

static float dot_a[DOT_LENGTH], dot_b[DOT_LENGTH], dot_expected;

KERNEL float dot(int n, const float *a, const float *b) {
  float sum = 0;
#pragma omp parallel for simd reduction(+ : sum)
  for (int i = 0; i < n; i++)
    sum += a[i] * b[i];
  return sum;
}

static void dot_prepare(void) {
  dot_expected = 0;
  for (int i = 0; i < DOT_LENGTH; i++) {
    dot_a[i] = (float)(noise(i) % 8);
    dot_b[i] = (float)(noise(i + DOT_LENGTH) % 8);
    dot_expected += dot_a[i] * dot_b[i];
  }
}

static long dot_run(void) {
  for (int i = 0; i < DOTS; i++) {
    opaque();
    CHECK(dot(DOT_LENGTH, dot_a, dot_b) == dot_expected);
  }
  return 1;
}

// ---- Jacobi sweeps over a grid that holds an eigenvector, so that the answer is known ----

enum { SIDE = 500, SWEEPS = 300, WAVES = 7 };

static double grids[2][SIDE * SIDE];

KERNEL void sweep(int n, const double *from, double *to) {
#pragma omp parallel for collapse(2)
  for (int i = 1; i < n - 1; i++)
    for (int j = 1; j < n - 1; j++)
      to[i * n + j] = 0.25 * (from[(i - 1) * n + j] + from[(i + 1) * n + j] + from[i * n + j - 1] +
                              from[i * n + j + 1]);
}

static const double WAVE_STEP = WAVES * M_PI / (SIDE - 1);

static void stencil_prepare(void) {
  for (int i = 0; i < SIDE; i++)
    for (int j = 0; j < SIDE; j++)
      grids[0][i * SIDE + j] = sin(i * WAVE_STEP) * sin(j * WAVE_STEP);
}

static long stencil_run(void) {
  for (int i = 0; i < SWEEPS; i++)
    sweep(SIDE, grids[i % 2], grids[1 - i % 2]);
  return 1;
}

static void stencil_verify(void) {
  double decay = pow(cos(WAVE_STEP), SWEEPS);
  for (int i = 0; i < SIDE; i++)
    for (int j = 0; j < SIDE; j++)
      CHECK(fabs(grids[SWEEPS % 2][i * SIDE + j] -
                 decay * sin(i * WAVE_STEP) * sin(j * WAVE_STEP)) < 1e-9);
}

// ---- A histogram through an array reduction ----

enum { BINS = 16384, SAMPLES = 100000, HISTOGRAMS = 600 };

static uint16_t samples[SAMPLES];
static int bins[BINS];

KERNEL void histogram(int n, const uint16_t *values, int *counts) {
#pragma omp parallel for reduction(+ : counts[:BINS])
  for (int i = 0; i < n; i++)
    counts[values[i]]++;
}

static void histogram_prepare(void) {
  memset(bins, 0, sizeof bins);
  for (int i = 0; i < SAMPLES; i++)
    samples[i] = noise(i) % BINS;
}

static long histogram_run(void) {
  for (int i = 0; i < HISTOGRAMS; i++)
    histogram(SAMPLES, samples, bins);
  return 1;
}

static void histogram_verify(void) {
  for (int i = 0; i < SAMPLES; i++)
    bins[samples[i]] -= HISTOGRAMS;
  for (int i = 0; i < BINS; i++)
    CHECK(bins[i] == 0);
}

// ---- Sums of tiny rows of uneven length, under a dynamic schedule ----

enum { ROWS = 20000, LONGEST_ROW = 32, ROW_PASSES = 40 };

static int row_start[ROWS + 1];
static double row_values[ROWS * LONGEST_ROW], row_sums[ROWS];

KERNEL void add_rows(int n, const int *start, const double *values, double *sums) {
#pragma omp parallel for schedule(dynamic)
  for (int row = 0; row < n; row++) {
    double sum = 0;
    for (int i = start[row]; i < start[row + 1]; i++)
      sum += values[i];
    sums[row] += sum;
  }
}

static void rows_prepare(void) {
  for (int row = 0; row < ROWS; row++) {
    row_start[row + 1] = row_start[row] + 1 + (int)(noise(row) % LONGEST_ROW);
    for (int i = row_start[row]; i < row_start[row + 1]; i++)
      row_values[i] = row;
    row_sums[row] = 0;
  }
}

static long rows_run(void) {
  for (int i = 0; i < ROW_PASSES; i++)
    add_rows(ROWS, row_start, row_values, row_sums);
  return 1;
}

static void rows_verify(void) {
  for (int row = 0; row < ROWS; row++)
    CHECK(row_sums[row] == ROW_PASSES * row * (row_start[row + 1] - row_start[row]));
}

// ---- N queens, with a task for every safe square ----

enum { QUEENS = 10, QUEENS_SOLUTIONS = 724 };

struct board {
  signed char column[QUEENS];
};

static bool is_safe(const struct board *board, int row, int column) {
  for (int above = 0; above < row; above++) {
    int offset = board->column[above] - column;
    if (offset == 0 || offset == row - above || offset == above - row)
      return false;
  }
  return true;
}

static int count_solutions(struct board board, int row) {
  if (row == QUEENS)
    return 1;
  int found[QUEENS] = {0}, total = 0;
  for (int column = 0; column < QUEENS; column++) {
    if (!is_safe(&board, row, column))
      continue;
    board.column[row] = (signed char)column;
#pragma omp task shared(found)
    found[column] = count_solutions(board, row + 1);
  }
#pragma omp taskwait
  for (int column = 0; column < QUEENS; column++)
    total += found[column];
  return total;
}

static long queens_run(void) {
#pragma omp parallel
#pragma omp single
  CHECK(count_solutions((struct board){{0}}, 0) == QUEENS_SOLUTIONS);
  return 1;
}

// ---- Quicksort, with a task for every part ----

enum { KEYS = 200000 };

static int keys[KEYS];

static void quicksort(int *first, int *last) {
  if (first >= last)
    return;
  int pivot = first[(last - first) / 2], *low = first, *high = last;
  while (low <= high) {
    while (*low < pivot)
      low++;
    while (*high > pivot)
      high--;
    if (low <= high) {
      int key = *low;
      *low++ = *high;
      *high-- = key;
    }
  }
#pragma omp task
  quicksort(first, high);
#pragma omp task
  quicksort(low, last);
}

// A shuffle of 0 to KEYS - 1.
static void quicksort_prepare(void) {
  for (int i = 0; i < KEYS; i++) {
    uint32_t other = noise(i) % (i + 1);
    keys[i] = keys[other];
    keys[other] = i;
  }
}

static long quicksort_run(void) {
#pragma omp parallel
#pragma omp single
  quicksort(keys, keys + KEYS - 1);
  return 1;
}

static void quicksort_verify(void) {
  for (int i = 0; i < KEYS; i++)
    CHECK(keys[i] == i);
}

// ---- Square roots by Newton's method, written for a device and run on the host ----

enum { ROOTS = 100000, ROOT_PASSES = 10, NEWTON_STEPS = 16 };

static double roots[ROOTS];

KERNEL void square_roots(int n, double *out) {
#pragma omp target teams distribute parallel for map(from : out[:n])
  for (int i = 0; i < n; i++) {
    double root = 1;
    for (int step = 0; step < NEWTON_STEPS; step++)
      root = 0.5 * (root + (i + 1) / root);
    out[i] = root;
  }
}

static void teams_prepare(void) {
  memset(roots, 0, sizeof roots);
}

static long teams_run(void) {
  for (int i = 0; i < ROOT_PASSES; i++)
    square_roots(ROOTS, roots);
  return 1;
}

static void teams_verify(void) {
  for (int i = 0; i < ROOTS; i++)
    CHECK(fabs(roots[i] - sqrt(i + 1)) < 1e-9);
}

const struct row kernel_rows[] = {
    {"cg", "CG on 1,000 unknowns", .run = cg_run, cg_prepare, cg_verify},
    {"restrict", "seven restrict arrays", .run = restrict_run, restrict_prepare, restrict_verify},
    {"dot", "for simd float dot", .run = dot_run, dot_prepare, NULL},
    {"stencil", "collapse(2) stencil", .run = stencil_run, stencil_prepare, stencil_verify},
    {"histogram", "array-reduction histogram", .run = histogram_run, histogram_prepare,
     histogram_verify},
    {"rows", "tiny uneven dynamic rows", .run = rows_run, rows_prepare, rows_verify},
    {"queens", "n-queens, no cut-off", .run = queens_run, NULL, NULL},
    {"quicksort", "task quicksort, no cut-off", .run = quicksort_run, quicksort_prepare,
     quicksort_verify},
    {"teams", "target teams on the host", .run = teams_run, teams_prepare, teams_verify},
    {0},
};
