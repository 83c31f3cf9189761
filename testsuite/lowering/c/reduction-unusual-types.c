// A reduction leaves a value that the serial loop could leave, also where types make that subtle:
// logical operators on floats, infinities, _Bool, and integers narrower than int.
// { dg-do run }

#include "../check.h"
#include <math.h>

#define CHECK_UNDER(directive, type, operator, initial, update, expected)                          \
  do {                                                                                             \
    type x = (initial);                                                                            \
    OMP(directive reduction(operator: x))                                                          \
    for (int i = 0; i < 40; i++)                                                                   \
      update;                                                                                      \
    type wanted = (expected);                                                                      \
    CHECK(x == wanted && (sizeof x > 1 || __builtin_memcmp(&x, &wanted, 1) == 0));                 \
  } while (0)

#define CHECK_REDUCTION(...)                                                                       \
  CHECK_UNDER(parallel for num_threads(4), __VA_ARGS__);                                           \
  CHECK_UNDER(simd, __VA_ARGS__);                                                                  \
  CHECK_UNDER(parallel master taskloop num_threads(2) num_tasks(3), __VA_ARGS__)

static void logical_on_floats(void) {
  CHECK_REDUCTION(float, &&, 0.25F, x = x && 0.5F, 1);
  CHECK_REDUCTION(double, &&, 3, x = x && i != 17, 0);
  CHECK_REDUCTION(double, ||, 0, x = x || (i == 17) * 0.125, 1);
  CHECK_REDUCTION(_Complex double, &&, 2.0i, x = x && 1.0i, 1);
  CHECK_REDUCTION(_Complex float, ||, 0, x = x || 0, 0);
}

static void infinities(void) {
  CHECK_REDUCTION(double, max, -INFINITY, x = fmax(x, -INFINITY), -INFINITY);
  CHECK_REDUCTION(float, min, INFINITY, x = fminf(x, INFINITY), INFINITY);
  CHECK_REDUCTION(long double, max, -INFINITY, x = -1 - i > x ? -1 - i : x, -1);
}

static void booleans(void) {
  CHECK_REDUCTION(bool, +, true, x += 1, true);
  CHECK_REDUCTION(bool, *, true, x *= i + 1, true);
  CHECK_REDUCTION(bool, &, true, x &= true, true);
  CHECK_REDUCTION(bool, ^, false, x ^= i % 8 == 0, true);
  CHECK_REDUCTION(bool, min, true, x = (i != 9) < x ? false : x, false);
}

static void narrow_integers(void) {
  CHECK_REDUCTION(unsigned char, +, 200, x += 100, (200 + 4000) % 256);
  CHECK_REDUCTION(signed char, +, 0, x += 100, (signed char)4000);
  CHECK_REDUCTION(unsigned short, *, 1, x *= i % 10 ? 1U : 65535U, 1);
  CHECK_REDUCTION(signed char, max, -128, x = -90 - i % 9 > x ? -90 - i % 9 : x, -90);
  CHECK_REDUCTION(unsigned char, min, 255, x = 250 - i < x ? 250 - i : x, 211);
}

int main(void) {
  logical_on_floats();
  infinities();
  booleans();
  narrow_integers();
}
