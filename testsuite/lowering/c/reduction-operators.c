// Every built-in operator starts its copies at the identity and combines them with the original.
// { dg-do run }

#include "../check.h"
#include <limits.h>

#define CHECK_REDUCTION(type, operator, identity, initial, update)                                 \
  do {                                                                                             \
    type x = (initial), serial;                                                                    \
    for (int i = 0; i < 4; i++)                                                                    \
      update;                                                                                      \
    serial = x, x = (initial);                                                                     \
    OMP(parallel num_threads(4) reduction(operator: x)) {                                          \
      int i = me();                                                                                \
      CHECK(x == (identity));                                                                      \
      update;                                                                                      \
    }                                                                                              \
    CHECK(x == serial);                                                                            \
  } while (0)

int main(void) {
  CHECK_REDUCTION(int, +, 0, 10, x += i);
  CHECK_REDUCTION(long, -, 0, 10, x -= i);
  CHECK_REDUCTION(unsigned, *, 1, 3, x *= i + 2);
  CHECK_REDUCTION(unsigned long, &, ~0UL, ~16UL, x &= ~(1UL << i));
  CHECK_REDUCTION(int, |, 0, 64, x |= 1 << i);
  CHECK_REDUCTION(int, ^, 0, 5, x ^= 3 * i);
  CHECK_REDUCTION(int, &&, 1, 4, x = x && i < 9);
  CHECK_REDUCTION(int, &&, 1, 1, x = x && i != 2);
  CHECK_REDUCTION(int, ||, 0, 0, x = x || i == 3);
  CHECK_REDUCTION(int, min, INT_MAX, 9, x = 7 - i < x ? 7 - i : x);
  CHECK_REDUCTION(long, max, LONG_MIN, -9, x = -5 - i > x ? -5 - i : x);
  CHECK_REDUCTION(unsigned, min, UINT_MAX, ~1U, x = ~0U - i < x ? ~0U - i : x);
  CHECK_REDUCTION(unsigned, max, 0, 1, x = 1U << (28 + i) > x ? 1U << (28 + i) : x);
  CHECK_REDUCTION(__int128, +, 0, 1, x += (__int128)i << 80);
  CHECK_REDUCTION(float, +, 0, 0.5, x += i);
  CHECK_REDUCTION(double, *, 1, 0.5, x *= i + 1);
  CHECK_REDUCTION(long double, -, 0, 0.25, x -= i);
  CHECK_REDUCTION(_Complex double, +, 0, 1, x += i * 1.0i);
  CHECK_REDUCTION(_Complex float, *, 1, 2, x *= i + 1.0if);
}
