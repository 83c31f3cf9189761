// `enter` puts a variable on the device for good, so that a target region no longer copies it.
// { dg-do run { target lite } }
// { dg-set-target-env-var OMP_LITE_DEVICE "check" }
#include "../lowering/check.h"

int entered = 1, ordinary = 1;

static int twice(int value) {
  return 2 * value;
}

#pragma omp declare target enter(entered, twice)

int main(void) {
  int seen = 0;
  entered = ordinary = 2;
#pragma omp target update to(entered)
#pragma omp target map(from : seen)
  seen = twice(entered + ordinary);
  CHECK(seen == 8);
  int device = omp_get_default_device();
  CHECK(omp_target_is_present(&entered, device));
  CHECK(!omp_get_num_devices() || !omp_target_is_present(&ordinary, device));
}
