// The rules on device(ancestor).
// { dg-do compile }
// { dg-require-gcc 12 }
#include <omp.h>
#pragma omp requires reverse_offload

void misuses(int x) {
#pragma omp target update to(x) device(ancestor : 1) // { dg-error "modifier on 'target update'" }
#pragma omp target device(ancestor : 1) depend(in : x) // { dg-error "'depend' cannot be used with" }
  x++;
#pragma omp target device(ancestor : 1) // { dg-note "enclosing 'target'" }
  {
#pragma omp parallel // { dg-error "'parallel' cannot be used in a region with device.ancestor" }
    x++;
    x = omp_get_level(); // { dg-error "'omp_get_level' cannot be called in a region with device" }
  }
}
