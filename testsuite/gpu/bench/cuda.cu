// The rows of the GPU benchmark in plain CUDA: a thread for each iteration, and no tuning.
#include <stdio.h>
#include <stdlib.h>

#include "bench.h"

enum { BLOCK = 256, WARP = 32, BLOCKS_FOR_A_SUM = 2048 };

static problem d; // With the device's addresses.
static double *total;

static void check(cudaError_t error) {
  if (error) {
    fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(error));
    exit(1);
  }
}

template <class T> static T *copied(const T *host, int count) {
  T *device;
  check(cudaMalloc(&device, count * sizeof(T)));
  check(cudaMemcpy(device, host, count * sizeof(T), cudaMemcpyHostToDevice));
  return device;
}

void place_on_device(const problem *p) {
  d.x = copied(p->x, p->length);
  d.y = copied(p->y, p->length);
  d.out = copied(p->out, p->length);
  d.index = copied(p->index, p->length);
  total = copied(p->out, 1);
}

void send_output(const problem *p) {
  check(cudaMemcpy(d.out, p->out, p->length * sizeof(double), cudaMemcpyHostToDevice));
  check(cudaDeviceSynchronize());
}

void fetch_output(const problem *p) {
  check(cudaMemcpy(p->out, d.out, p->length * sizeof(double), cudaMemcpyDeviceToHost));
}

template <class... Parameters, class... Arguments>
static double launch(void (*kernel)(Parameters...), int threads, Arguments... arguments) {
  kernel<<<(threads + BLOCK - 1) / BLOCK, BLOCK>>>(arguments...);
  check(cudaGetLastError());
  check(cudaDeviceSynchronize());
  return 0;
}

// Each is named for its row, so that the tests can compare their registers with ours.
#define KERNEL extern "C" __global__ void
#define THREAD ((int)(blockIdx.x * blockDim.x + threadIdx.x))

// The result is in thread 0.
static __device__ double sum_over_block(double mine) {
  __shared__ double of_warp[BLOCK / WARP];
  for (int distance = WARP / 2; distance > 0; distance /= 2)
    mine += __shfl_down_sync(~0U, mine, distance);
  if (threadIdx.x % WARP == 0)
    of_warp[threadIdx.x / WARP] = mine;
  __syncthreads();
  for (int warp = 1; threadIdx.x == 0 && warp < BLOCK / WARP; warp++)
    mine += of_warp[warp];
  return mine;
}

KERNEL triad(int n, const double *x, const double *y, double *out, double scale) {
  int i = THREAD;
  if (i < n)
    out[i] = x[i] + scale * y[i];
}

double run_small(const problem *p) {
  return launch(triad, p->few, p->few, d.x, d.y, d.out, 0.5 * p->side);
}

double run_triad(const problem *p) {
  return launch(triad, p->length, p->length, d.x, d.y, d.out, 0.5 * p->side);
}

double run_triad_simd(const problem *p) {
  return run_triad(p);
}

KERNEL dot(int n, const double *x, const double *y, double *total) {
  double sum = 0;
  for (int i = THREAD; i < n; i += gridDim.x * blockDim.x)
    sum += x[i] * y[i];
  sum = sum_over_block(sum);
  if (threadIdx.x == 0)
    atomicAdd(total, sum);
}

double run_dot(const problem *p) {
  double sum;
  check(cudaMemset(total, 0, sizeof sum));
  dot<<<BLOCKS_FOR_A_SUM, BLOCK>>>(p->length, d.x, d.y, total);
  check(cudaMemcpy(&sum, total, sizeof sum, cudaMemcpyDeviceToHost));
  return sum;
}

KERNEL stencil(int n, const double *x, double *out) {
  int inner = n - 2, point = THREAD;
  int i = ((point / inner / inner + 1) * n + point / inner % inner + 1) * n + point % inner + 1;
  if (point < inner * inner * inner)
    out[i] = x[i - n * n] + x[i - n] + x[i - 1] - 6 * x[i] + x[i + 1] + x[i + n] + x[i + n * n];
}

double run_stencil(const problem *p) {
  int inner = p->cube - 2;
  return launch(stencil, inner * inner * inner, p->cube, d.x, d.out);
}

KERNEL product(int n, const double *x, const double *y, double *out) {
  int row = THREAD / n, column = THREAD % n;
  if (row >= n)
    return;
  double sum = 0;
  for (int k = 0; k < n; k++)
    sum += x[row * n + k] * y[k * n + column];
  out[row * n + column] = sum;
}

double run_product(const problem *p) {
  return launch(product, p->side * p->side, p->side, d.x, d.y, d.out);
}

KERNEL rows(int n, const double *x, const double *y, double *out) {
  int row = blockIdx.x;
  double sum = 0;
  for (int column = threadIdx.x; column < n; column += BLOCK)
    sum += x[row * n + column] * y[column];
  sum = sum_over_block(sum);
  if (threadIdx.x == 0)
    out[row] = sum;
}

double run_rows(const problem *p) {
  return launch(rows, p->rows * BLOCK, p->rows, d.x, d.y, d.out);
}

KERNEL sparse(int n, const double *x, const double *y, const int *index, double *out) {
  int row = THREAD;
  if (row >= n)
    return;
  double sum = 0;
  for (int entry = 8 * row; entry < 8 * row + 8; entry++)
    sum += x[entry] * y[index[entry]];
  out[row] = sum;
}

double run_sparse(const problem *p) {
  return launch(sparse, p->length / 16, p->length / 16, d.x, d.y, d.index, d.out);
}

KERNEL bodies(int n, const double *x, const double *y, double *out) {
  int i = THREAD;
  if (i >= n)
    return;
  double pull = 0;
  for (int other = 0; other < n / 16; other++) {
    double dx = x[other] - x[i], dy = y[other] - y[i], square = dx * dx + dy * dy + 1;
    pull += dx / (square * sqrt(square));
  }
  out[i] = pull;
}

double run_bodies(const problem *p) {
  return launch(bodies, p->bodies, p->bodies, d.x, d.y, d.out);
}

KERNEL exp_log(int n, const double *x, const double *y, double *out) {
  int i = THREAD;
  if (i < n)
    out[i] = pow(x[i] + 1, 1.5) + log(y[i] + 2) * exp(-x[i]);
}

double run_exp_log(const problem *p) {
  return launch(exp_log, p->length / 4, p->length / 4, d.x, d.y, d.out);
}

KERNEL trig(int n, const double *x, const double *y, double *out) {
  int i = THREAD;
  if (i < n)
    out[i] = cos(y[i]) * sin(x[i]);
}

double run_trig(const problem *p) {
  return launch(trig, p->length / 4, p->length / 4, d.x, d.y, d.out);
}

KERNEL scratch(int n, const double *x, const int *index, double *out) {
  int i = THREAD;
  if (i >= n)
    return;
  double bins[32] = {0};
  for (int near = i; near < i + 16; near++)
    bins[index[near] & 31] += x[near];
  out[i] = bins[3] + bins[i & 31];
}

double run_scratch(const problem *p) {
  return launch(scratch, p->length / 16, p->length / 16, d.x, d.index, d.out);
}

KERNEL scatter(int n, const double *x, const int *index, double *out) {
  int i = THREAD;
  if (i < n)
    atomicAdd(&out[index[i]], x[i]);
}

double run_scatter(const problem *p) {
  return launch(scatter, p->length / 4, p->length / 4, d.x, d.index, d.out);
}

KERNEL transfer(int n, double *moved) {
  int i = THREAD;
  if (i < n)
    moved[i] += 1;
}

double run_transfer(const problem *p) {
  int n = p->length / 4;
  double *moved = copied(p->moved, n);
  launch(transfer, n, n, moved);
  check(cudaMemcpy(p->moved, moved, n * sizeof(double), cudaMemcpyDeviceToHost));
  check(cudaFree(moved));
  return p->moved[n - 1];
}
