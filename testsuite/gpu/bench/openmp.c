// The rows of the GPU benchmark, as people write them in OpenMP. cuda.cu has the same work.
#include <math.h>

#include "bench.h"

void place_on_device(const struct problem *p) {
  double *x = p->x, *y = p->y, *out = p->out;
  int *index = p->index, n = p->length;
#pragma omp target enter data map(to : x[:n], y[:n], out[:n], index[:n])
  (void)x, (void)y, (void)out, (void)index, (void)n;
}

void send_output(const struct problem *p) {
  double *out = p->out;
#pragma omp target update to(out[:p->length])
  (void)out;
}

void fetch_output(const struct problem *p) {
  double *out = p->out;
#pragma omp target update from(out[:p->length])
  (void)out;
}

// So short that the launch is all of its time.
double run_small(const struct problem *p) {
  double *x = p->x, *y = p->y, *out = p->out, scale = 0.5 * p->side;
  int n = p->few;
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++)
    out[i] = x[i] + scale * y[i];
  return 0;
}

double run_triad(const struct problem *p) {
  double *x = p->x, *y = p->y, *out = p->out, scale = 0.5 * p->side;
  int n = p->length;
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++)
    out[i] = x[i] + scale * y[i];
  return 0;
}

double run_triad_simd(const struct problem *p) {
  double *x = p->x, *y = p->y, *out = p->out, scale = 0.5 * p->side;
  int n = p->length;
#pragma omp target teams distribute parallel for simd
  for (int i = 0; i < n; i++)
    out[i] = x[i] + scale * y[i];
  return 0;
}

double run_dot(const struct problem *p) {
  double *x = p->x, *y = p->y, sum = 0;
  int n = p->length;
#pragma omp target teams distribute parallel for reduction(+ : sum)
  for (int i = 0; i < n; i++)
    sum += x[i] * y[i];
  return sum;
}

double run_stencil(const struct problem *p) {
  double *x = p->x, *out = p->out;
  int n = p->cube;
#pragma omp target teams distribute parallel for collapse(3)
  for (int plane = 1; plane < n - 1; plane++)
    for (int row = 1; row < n - 1; row++)
      for (int column = 1; column < n - 1; column++) {
        int i = (plane * n + row) * n + column;
        out[i] = x[i - n * n] + x[i - n] + x[i - 1] - 6 * x[i] + x[i + 1] + x[i + n] + x[i + n * n];
      }
  return 0;
}

double run_product(const struct problem *p) {
  double *x = p->x, *y = p->y, *out = p->out;
  int n = p->side;
#pragma omp target teams loop collapse(2)
  for (int row = 0; row < n; row++)
    for (int column = 0; column < n; column++) {
      double sum = 0;
      for (int k = 0; k < n; k++)
        sum += x[row * n + k] * y[k * n + column];
      out[row * n + column] = sum;
    }
  return 0;
}

// A matrix times a vector, with a team for each row.
double run_rows(const struct problem *p) {
  double *x = p->x, *y = p->y, *out = p->out;
  int n = p->rows;
#pragma omp target teams distribute
  for (int row = 0; row < n; row++) {
    double sum = 0;
#pragma omp parallel for reduction(+ : sum)
    for (int column = 0; column < n; column++)
      sum += x[row * n + column] * y[column];
    out[row] = sum;
  }
  return 0;
}

double run_sparse(const struct problem *p) {
  double *x = p->x, *y = p->y, *out = p->out;
  int *index = p->index, n = p->length / 16;
#pragma omp target teams distribute parallel for
  for (int row = 0; row < n; row++) {
    double sum = 0;
    for (int entry = 8 * row; entry < 8 * row + 8; entry++)
      sum += x[entry] * y[index[entry]];
    out[row] = sum;
  }
  return 0;
}

double run_bodies(const struct problem *p) {
  double *x = p->x, *y = p->y, *out = p->out;
  int n = p->bodies;
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++) {
    double pull = 0;
    for (int other = 0; other < n / 16; other++) {
      double dx = x[other] - x[i], dy = y[other] - y[i], square = dx * dx + dy * dy + 1;
      pull += dx / (square * sqrt(square));
    }
    out[i] = pull;
  }
  return 0;
}

double run_exp_log(const struct problem *p) {
  double *x = p->x, *y = p->y, *out = p->out;
  int n = p->length / 4;
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++)
    out[i] = pow(x[i] + 1, 1.5) + log(y[i] + 2) * exp(-x[i]);
  return 0;
}

double run_trig(const struct problem *p) {
  double *x = p->x, *y = p->y, *out = p->out;
  int n = p->length / 4;
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++)
    out[i] = cos(y[i]) * sin(x[i]);
  return 0;
}

// Each iteration has a small array, which it indexes by data.
double run_scratch(const struct problem *p) {
  double *x = p->x, *out = p->out;
  int *index = p->index, n = p->length / 16;
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++) {
    double bins[32] = {0};
    for (int near = i; near < i + 16; near++)
      bins[index[near] & 31] += x[near];
    out[i] = bins[3] + bins[i & 31];
  }
  return 0;
}

double run_scatter(const struct problem *p) {
  double *x = p->x, *out = p->out;
  int *index = p->index, n = p->length / 4;
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++) {
#pragma omp atomic
    out[index[i]] += x[i];
  }
  return 0;
}

double run_transfer(const struct problem *p) {
  double *moved = p->moved;
  int n = p->length / 4;
#pragma omp target teams distribute parallel for map(tofrom : moved[:n])
  for (int i = 0; i < n; i++)
    moved[i] += 1;
  return moved[n - 1];
}
