// The present modifier, and the ways to name the host as the device.
// { dg-do run }
// { dg-require-gcc 14 }

#include "recorder.h"

#pragma omp requires reverse_offload

int main(void) {
  int in = 1, both[2] = {0}, unnamed[3] = {0};
#pragma omp target map(present, to                                                                 \
                       : in) map(always, present, tofrom                                           \
                                 : both) defaultmap(present                                        \
                                                    : all)
  both[0] = in + unnamed[0];
  CHECK(has_entry(&in, 4, PRESENT) && has_entry(both, 8, ALWAYS_PRESENT | TOFROM));
  CHECK(has_entry(unnamed, 12, PRESENT));
#pragma omp target update to(present : in) from(present : both) device(opaque(omp_initial_device))
  CHECK(has_entry(&in, 4, ALWAYS_PRESENT | TO) && has_entry(both, 8, ALWAYS_PRESENT | FROM));
  CHECK(last.device == HOST_FALLBACK);
#pragma omp target enter data map(to : in) device(opaque(0))
  CHECK(last.device == 0);
#pragma omp target device(ancestor : 1)
  both[0] = 1;
  CHECK(last.entry_point == REGION && last.device == HOST_FALLBACK);
}
