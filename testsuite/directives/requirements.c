// The host meets every requirement: it maps objects to themselves, and is its own ancestor.
#include "../lowering/check.h"

#pragma omp requires self_maps, reverse_offload
#pragma omp requires dynamic_allocators, unified_address(1), atomic_default_mem_order(acquire)

int main(void) {
  int value = 1, *address = NULL, on_host = 0, required = 0, copy;
#pragma omp target_data map(to : value)
#pragma omp target map(to : value) map(from : address) map(on_host) device(device_num : 0)
  {
    address = &value;
#pragma omp target device(ancestor : 1) map(always, tofrom : on_host)
    on_host = 1;
#pragma omp target device(ancestor : 1) map(always, tofrom : on_host) nowait
    on_host++;
#pragma omp taskwait
  }
  CHECK(address == &value && on_host == 2);
#pragma omp atomic read
  copy = value;
#pragma omp assume no_openmp_constructs(0) no_parallelism(0)
#pragma omp metadirective when(implementation = {reverse_offload} : parallel num_threads(2))
  bump(&required);
  CHECK(copy == 1 && required == 2);
  return 0;
}
