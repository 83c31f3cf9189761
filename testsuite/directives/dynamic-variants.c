// A variant's condition, and the device that it asks about, are looked at on each call.
#include "../lowering/check.h"

enum { IS_ENABLED = 1 };
static int level, device;

// clang-format off
static int low(int n) { return n + 1; }
static int dispatched(int n) { return -n; }
static int high(int n) { return n + 2; }
#pragma omp declare variant(low) match(user = {condition(level > 0)})
#pragma omp declare variant(high) match(user = {condition(score(9) : level > 1 && IS_ENABLED)})
#pragma omp declare variant(dispatched) match(construct = {dispatch}, user = {condition(score(20) : level == 1)})
static int by_level(int n) { return n; }

#pragma omp declare variant(low) match(target_device = {device_num(device), kind(host)})
static int by_device(int n) { return n; }

int main(void) {
  for (level = 0; level < 3; level++) {
    CHECK(by_level(10) == 10 + level);
#pragma omp parallel num_threads(2)
    CHECK(by_level(20) == 20 + level);
    int result;
#pragma omp dispatch
    result = by_level(30);
    CHECK(result == (level == 1 ? -30 : 30 + level));
  }
  device = omp_get_initial_device();
  CHECK(by_device(0) == 1);
  device = 1000;
  CHECK(by_device(0) == 0);
}
