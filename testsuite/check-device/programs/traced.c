// trace.sh knows these lines.
#include <omp.h>

double global[10];

int main(void) {
  int in[100] = {0}, out[50], *raw = omp_target_alloc(8, 0);
  double factor = 2;
#pragma omp target data map(to : in, global)
  {
#pragma omp target map(from : out [0:25])
    for (int i = 0; i < 25; i++)
      out[i] = (int)(in[i] * factor);
#pragma omp target update to(in [10:5])
  }
  omp_target_memcpy(raw, in, 8, 0, 0, 0, omp_get_initial_device());
  omp_target_free(raw, 0);
  return out[0];
}
