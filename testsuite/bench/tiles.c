// Loops tiled by the directive, and the same loops tiled by hand. A compiler that does not know the
// directive runs them untiled. No order is a multiple of its tiles, or known to its kernel.
#include "bench.h"

#include <string.h>

#pragma GCC diagnostic ignored "-Wunknown-pragmas"

static int least(int a, int b) {
  return a < b ? a : b;
}

// ---- A transpose, on one thread ----

enum { SIDE = 2000, TILE = 32 };

static double source[SIDE * SIDE], transposed[SIDE * SIDE];

KERNEL void transpose(int n, double *restrict to, const double *restrict from) {
#pragma omp tile sizes(TILE, TILE)
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      to[j * n + i] = from[i * n + j];
}

KERNEL void transpose_by_hand(int n, double *restrict to, const double *restrict from) {
  for (int i0 = 0; i0 < n; i0 += TILE)
    for (int j0 = 0; j0 < n; j0 += TILE)
      for (int i = i0; i < least(i0 + TILE, n); i++)
        for (int j = j0; j < least(j0 + TILE, n); j++)
          to[j * n + i] = from[i * n + j];
}

static void transpose_prepare(void) {
  for (int k = 0; k < SIDE * SIDE; k++) {
    source[k] = k;
    transposed[k] = -1;
  }
}

static long transpose_run(void) {
  transpose(SIDE, transposed, source);
  return 1;
}

static long transpose_run_by_hand(void) {
  transpose_by_hand(SIDE, transposed, source);
  return 1;
}

static void transpose_verify(void) {
  for (int i = 0; i < SIDE; i++)
    for (int j = 0; j < SIDE; j++)
      CHECK(transposed[i * SIDE + j] == j * SIDE + i);
}

// ---- A matrix product, whose rows of tiles the threads share ----

enum { ORDER = 500, ROWS = 32, TERMS = 32, COLUMNS = 64 };

static double left[ORDER * ORDER], right[ORDER * ORDER], product[ORDER * ORDER];

KERNEL void multiply(int n, double *restrict c, const double *restrict a,
                     const double *restrict b) {
#pragma omp parallel for
#pragma omp tile sizes(ROWS, TERMS, COLUMNS)
  for (int i = 0; i < n; i++)
    for (int k = 0; k < n; k++)
      for (int j = 0; j < n; j++)
        c[i * n + j] += a[i * n + k] * b[k * n + j];
}

KERNEL void multiply_by_hand(int n, double *restrict c, const double *restrict a,
                             const double *restrict b) {
#pragma omp parallel for
  for (int i0 = 0; i0 < n; i0 += ROWS)
    for (int k0 = 0; k0 < n; k0 += TERMS)
      for (int j0 = 0; j0 < n; j0 += COLUMNS)
        for (int i = i0; i < least(i0 + ROWS, n); i++)
          for (int k = k0; k < least(k0 + TERMS, n); k++)
            for (int j = j0; j < least(j0 + COLUMNS, n); j++)
              c[i * n + j] += a[i * n + k] * b[k * n + j];
}

// With these factors, each element of the product is a polynomial in its row and column.
static void product_prepare(void) {
  for (int i = 0; i < ORDER; i++)
    for (int j = 0; j < ORDER; j++) {
      left[i * ORDER + j] = i + j;
      right[i * ORDER + j] = i - j;
    }
  memset(product, 0, sizeof product);
}

static long product_run(void) {
  multiply(ORDER, product, left, right);
  return 1;
}

static long product_run_by_hand(void) {
  multiply_by_hand(ORDER, product, left, right);
  return 1;
}

static void product_verify(void) {
  const long n = ORDER, sum = n * (n - 1) / 2, squares = sum * (2 * n - 1) / 3;
  for (long i = 0; i < n; i++)
    for (long j = 0; j < n; j++)
      CHECK(product[i * n + j] == squares + (i - j) * sum - n * i * j);
}

const struct row tiled_rows[] = {
    {"transpose", "transpose, on one thread", .run = transpose_run, transpose_prepare,
     transpose_verify},
    {"transpose-by-hand", NULL, .run = transpose_run_by_hand, transpose_prepare, transpose_verify},
    {"product", "matrix product, under parallel for", .run = product_run, product_prepare,
     product_verify},
    {"product-by-hand", NULL, .run = product_run_by_hand, product_prepare, product_verify},
    {0},
};
