// Usage: from-nvcc PTX-FILE NVCC-FLAG
// Runs the kernels of kernels.cu, and compares their results with the host's.
#include "harness.h"
#include "computations.h"

static CUmodule module;
static double inputs[ITEMS];

static void run(const char *name, void *results, size_t size) {
  CUdeviceptr in = zeroed(sizeof inputs), out = zeroed(size);
  OK(cuMemcpyHtoD_v2(in, inputs, sizeof inputs));
  OK(cuLaunchKernel(function_in(module, name), ITEMS / THREADS, 1, 1, THREADS, 1, 1, 0, NULL,
                    (void *[]){&in, &out}, NULL));
  OK(cuMemcpyDtoH_v2(results, out, size));
}

static void check_near(int which, double got, double expected, double tolerance) {
  if (fabs(got - expected) <= tolerance * fmax(1, fabs(expected)))
    return;
  fprintf(stderr, "function %d: %.17g, not %.17g\n", which, got, expected);
  exit(1);
}

static void check_maths(double single_tolerance) {
  static double results[FUNCTIONS][ITEMS][2];
  run("maths", results, sizeof results);
  for (int which = 0; which < FUNCTIONS; which++)
    for (int i = 0; i < ITEMS; i++) {
      check_near(which, results[which][i][0], in_double(which, inputs[i]), 4e-15);
      check_near(which, results[which][i][1], in_single(which, inputs[i]), single_tolerance);
    }
}

int main(int count, char **arguments) {
  CHECK(count == 3);
  start();
  OK(cuModuleLoad(&module, arguments[1]));
  double sum, expected_sum = 0;
  unsigned bins[BINS], expected_bins[BINS] = {0}, sides[2];
  for (int i = 0; i < ITEMS; i++) {
    expected_sum += inputs[i] = (i * 7919 % 8191 + 1) / 1024.;
    expected_bins[(unsigned)(inputs[i] * 1000) % BINS]++;
  }
  check_maths(strstr(arguments[2], "fast") ? 1e-5 : 1e-6);

  static uint64_t numbers[ITEMS];
  run("arithmetic", numbers, sizeof numbers);
  for (int i = 0; i < ITEMS; i++)
    CHECK(numbers[i] == integers(i));
  run("total", &sum, sizeof sum);
  CHECK(sum == expected_sum);
  run("histogram", bins, sizeof bins);
  CHECK(!memcmp(bins, expected_bins, sizeof bins));
  run("objects", sides, sizeof sides);
  CHECK(sides[0] == 7 * ITEMS / 2);
}
