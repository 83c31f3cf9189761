// Times kernels on the default device, checks their results, and prints "NAME MILLISECONDS" for
// each. The data stays on the device, so a time is that of one launch and its kernel.
// Usage: bench SIZE RUNS, where the vectors have SIZE * SIZE elements.

#include "programs/gpu.h"
#include <stdio.h>

// Stock GCC uses one lane of each warp unless a loop says simd, so both spellings are timed.
#ifdef WITH_SIMD
#define LOOP(...) OMP(target teams distribute parallel for simd __VA_ARGS__)
#else
#define LOOP(...) OMP(target teams distribute parallel for __VA_ARGS__)
#endif

// Each kernel reads `a` and `b`, whose values are whole numbers, so every result is exact.
typedef void Kernel(int side, const double *a, const double *b, double *out);
typedef double Expected(int side, const double *a, const double *b, int at);

static void triad(int side, const double *a, const double *b, double *out) {
  int count = side * side;
  LOOP()
  for (int i = 0; i < count; i++)
    out[i] = a[i] + 3 * b[i];
}

static double triad_at(int side, const double *a, const double *b, int at) {
  (void)side;
  return a[at] + 3 * b[at];
}

static double dot_product;

static void reduction(int side, const double *a, const double *b, double *out) {
  (void)out;
  int count = side * side;
  double sum = 0;
  LOOP(reduction(+ : sum))
  for (int i = 0; i < count; i++)
    sum += a[i] * b[i];
  dot_product = sum;
}

static void stencil(int side, const double *a, const double *b, double *out) {
  LOOP(collapse(2))
  for (int i = 1; i < side - 1; i++)
    for (int j = 1; j < side - 1; j++) {
      int at = i * side + j;
      out[at] = b[at] + 0.25 * (a[at - side] + a[at - 1] + a[at + 1] + a[at + side]);
    }
}

static double stencil_at(int side, const double *a, const double *b, int at) {
  if (at / side % (side - 1) == 0 || at % side % (side - 1) == 0)
    return 0;
  return b[at] + 0.25 * (a[at - side] + a[at - 1] + a[at + 1] + a[at + side]);
}

static double row_times_column(int side, const double *a, const double *b, int row, int column) {
  double sum = 0;
  for (int k = 0; k < side; k++)
    sum += a[row * side + k] * b[k * side + column];
  return sum;
}

static void product(int side, const double *a, const double *b, double *out) {
  LOOP(collapse(2))
  for (int i = 0; i < side; i++)
    for (int j = 0; j < side; j++)
      out[i * side + j] = row_times_column(side, a, b, i, j);
}

static double product_at(int side, const double *a, const double *b, int at) {
  return row_times_column(side, a, b, at / side, at % side);
}

static double *numbers(int count, int period) {
  double *values = malloc(count * sizeof *values);
  CHECK(values);
  for (int i = 0; i < count; i++)
    values[i] = i % period;
  return values;
}

// A kernel with no EXPECTED leaves its result in dot_product.
static void measure(const char *name, Kernel *kernel, Expected *expected, int side, int runs) {
  int count = side * side;
  double *a = numbers(count, 7), *b = numbers(count, 11), *out = numbers(count, 1), best = 0;
#pragma omp target data map(to : a[:count], b[:count]) map(out[:count])
  for (int run = 0; run < runs; run++) {
    double start = omp_get_wtime();
    kernel(side, a, b, out);
    double time = omp_get_wtime() - start;
    best = run == 0 || time < best ? time : best;
  }
  if (expected) {
    CHECK_EACH(at, count, out[at] == expected(side, a, b, at));
  } else {
    for (int i = 0; i < count; i++)
      dot_product -= a[i] * b[i];
    CHECK(dot_product == 0);
  }
  printf("%s %.4f\n", name, 1000 * best);
  free(a);
  free(b);
  free(out);
}

int main(int argc, char **argv) {
  CHECK(argc == 3);
  int side = (int)strtol(argv[1], NULL, 10), runs = (int)strtol(argv[2], NULL, 10);
  CHECK(side >= 8 && side <= 32768 && runs > 0);
  measure("launch", triad, triad_at, 1, 10 * runs);
  measure("triad", triad, triad_at, side, runs);
  measure("reduction", reduction, NULL, side, runs);
  measure("stencil", stencil, stencil_at, side, runs);
  measure("product", product, product_at, side / 8, runs);
}
