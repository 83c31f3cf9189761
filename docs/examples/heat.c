// Heat spreading through a plate with cold edges. Each time step is implicit, and is solved by
// conjugate gradients: three short parallel loops per iteration, two of them with a reduction.
#include <stdio.h>
#include <time.h>

enum { SIDE = 96, STEPS = 400 };

// The time step, over the square of the grid spacing.
static const double DIFFUSION = 2.0;

// With a border of zeros.
typedef double plate[SIDE + 2][SIDE + 2];

// Sets `out` to (1 - DIFFUSION * Laplacian) applied to `in`, and returns their dot product.
static double apply(plate in, plate out) {
  double dot = 0;
#pragma omp parallel for reduction(+ : dot)
  for (int i = 1; i <= SIDE; i++)
#pragma omp simd reduction(+ : dot)
    for (int j = 1; j <= SIDE; j++) {
      double neighbours = in[i - 1][j] + in[i + 1][j] + in[i][j - 1] + in[i][j + 1];
      out[i][j] = in[i][j] + DIFFUSION * (4 * in[i][j] - neighbours);
      dot += in[i][j] * out[i][j];
    }
  return dot;
}

// Advances `heat` by one time step.
static void step(plate heat) {
  static plate residual, direction, product;
  double error = 0;
  apply(heat, product);
#pragma omp parallel for reduction(+ : error)
  for (int i = 1; i <= SIDE; i++)
    for (int j = 1; j <= SIDE; j++) {
      direction[i][j] = residual[i][j] = heat[i][j] - product[i][j];
      error += residual[i][j] * residual[i][j];
    }

  while (error > 1e-20) {
    double length = error / apply(direction, product), next_error = 0;
#pragma omp parallel for reduction(+ : next_error)
    for (int i = 1; i <= SIDE; i++)
#pragma omp simd reduction(+ : next_error)
      for (int j = 1; j <= SIDE; j++) {
        heat[i][j] += length * direction[i][j];
        residual[i][j] -= length * product[i][j];
        next_error += residual[i][j] * residual[i][j];
      }
    double turn = next_error / error;
#pragma omp parallel for
    for (int i = 1; i <= SIDE; i++)
#pragma omp simd
      for (int j = 1; j <= SIDE; j++)
        direction[i][j] = residual[i][j] + turn * direction[i][j];
    error = next_error;
  }
}

static double seconds(void) {
  struct timespec now;
  timespec_get(&now, TIME_UTC);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

int main(void) {
  static plate heat;
  for (int i = SIDE / 4; i < 3 * SIDE / 4; i++)
    for (int j = SIDE / 4; j < 3 * SIDE / 4; j++)
      heat[i][j] = 1000;

  double start = seconds();
  for (int i = 0; i < STEPS; i++)
    step(heat);
  printf("centre at %.6f degrees, in %.0f ms\n", heat[SIDE / 2][SIDE / 2],
         1000 * (seconds() - start));
  return 0;
}
