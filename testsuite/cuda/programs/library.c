// A library whose region works on data that its caller has mapped.
#include <omp.h>

static int calls;
#pragma omp declare target(calls)

void add(int *cell) {
#pragma omp target map(alloc : cell[:1]) nowait
  *cell += omp_is_initial_device() ? -1000 : ++calls;
}
