// Runs code with and without its versions for AVX2, by hiding that from the generated code.
#include "../lowering/check.h"

#include <stdlib.h>
#include <string.h>

// A file that has no version does not define it.
__attribute__((weak)) extern volatile unsigned omp_lite_cpu_features;

// `run` fills the `size` bytes at `result`, and must do so in the same way both times.
static void check_same_bits(void (*run)(void), void *result, size_t size) {
  void *with = malloc(size);
  CHECK(&omp_lite_cpu_features);
  unsigned features = omp_lite_cpu_features;
  CHECK(!__builtin_cpu_supports("avx2") || features);
  memset(result, 0, size);
  run();
  memcpy(with, result, size);
  omp_lite_cpu_features = 0;
  memset(result, 0, size);
  run();
  omp_lite_cpu_features = features;
  CHECK(memcmp(with, result, size) == 0);
  free(with);
}
