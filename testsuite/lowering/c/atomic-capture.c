// Each capture form hands out every value once; reads and writes never tear.
// { dg-do run }

#include "../check.h"

enum { COUNT = 20000 };

// The statement steps `x` from 0 and captures in `v` either the old or the new value.
#define CHECK_TICKETS(type, first, ...)                                                            \
  do {                                                                                             \
    static int taken[COUNT];                                                                       \
    type x = 0;                                                                                    \
    OMP(parallel for num_threads(4))                                                               \
    for (int i = 0; i < COUNT; i++) {                                                              \
      type v;                                                                                      \
      OMP(atomic capture)                                                                          \
      __VA_ARGS__ bump(&taken[(int)v - (first)]);                                                  \
    }                                                                                              \
    CHECK_EACH(k, COUNT, taken[k] == 1);                                                           \
  } while (0)

static void swap_loses_nothing(void) {
  long slot = 0, total = 0;
#pragma omp parallel for num_threads(4) reduction(+ : total)
  for (int i = 1; i <= COUNT; i++) {
    long before;
#pragma omp atomic capture
    {
      before = slot;
      slot = i;
    }
    total += before;
  }
  CHECK(total + slot == COUNT * (COUNT + 1L) / 2);
}

static void wide_values_do_not_tear(void) {
  unsigned __int128 wide = 0;
#pragma omp parallel for num_threads(4)
  for (int i = 0; i < COUNT; i++) {
    unsigned __int128 seen;
#pragma omp atomic write
    wide = (unsigned __int128)i << 64 | i;
#pragma omp atomic read
    seen = wide;
    CHECK(seen >> 64 == (unsigned long long)seen);
  }
}

int main(void) {
  // clang-format off
  CHECK_TICKETS(int, 0, v = x++;);
  CHECK_TICKETS(short, 1, v = ++x;);
  CHECK_TICKETS(long, -COUNT, v = x -= 1;);
  CHECK_TICKETS(float, 1, v = x = 1 + x;);
  CHECK_TICKETS(double, 0, { v = x; x += 1; });
  CHECK_TICKETS(long double, 1, { x = x + 1; v = x; });
  CHECK_TICKETS(__int128, 1 - COUNT, { v = x; x--; });
  // clang-format on
  swap_loses_nothing();
  wide_values_do_not_tear();
}
