// What the OpenMP and CUDA forms of the GPU benchmark have in common. main.c drives either.
#ifndef GPU_BENCH_H
#define GPU_BENCH_H

#ifdef __cplusplus
extern "C" {
#endif

// Each of the arrays has `length` elements, which is enough for every row.
struct problem {
  double *x, *y, *out;
  int *index;
  int length, few, cube, side, rows, bodies;
  double *moved; // It has length / 4, and is not kept on the device.
};

// clang-format off
#define FOR_EACH_ROW(ROW) \
  ROW(small) ROW(triad) ROW(triad_simd) ROW(dot) ROW(stencil) ROW(product) ROW(rows) ROW(sparse) \
  ROW(bodies) ROW(exp_log) ROW(trig) ROW(scratch) ROW(scatter) ROW(transfer)
// clang-format on

// Each waits for its work, and returns any result that is not in `out`.
#define DECLARE_ROW(name) double run_##name(const struct problem *p);
FOR_EACH_ROW(DECLARE_ROW)

void place_on_device(const struct problem *p);
void send_output(const struct problem *p);
void fetch_output(const struct problem *p);

#ifdef __cplusplus
}
#endif
#endif
