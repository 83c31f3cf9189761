// The device's exp, log, pow, sin and cos, and its roundings, against the host's long double ones.

#define _GNU_SOURCE
#include "gpu.h"
#include <float.h>
#include <math.h>
#include <stdio.h>

enum { SPECIALS = 24, PAIRS = SPECIALS * SPECIALS, COUNT = PAIRS + 1500 };

static double xs[COUNT], ys[COUNT];

static double between(double low, double high) {
  return low + (high - low) * drand48();
}

// Arguments of every size and sign, moderate ones, powers near the ends of the range, angles next
// to a multiple of pi / 2, and powers that are exact.
static void choose_pair(int i, int largest_exponent) {
  double sign = i & 8 ? -1 : 1, range = largest_exponent * M_LN2;
  ys[i] = between(-3, 3);
  switch (i % 5) {
  case 0: xs[i] = sign * exp2(between(-1.05, 1) * largest_exponent); break;
  case 1: xs[i] = between(-1.1, 1.1) * (i & 8 ? range : 4); break;
  case 2: xs[i] = between(0.5, 2), ys[i] = between(-1.1, 1.1) * range / log(xs[i]); break;
  case 3: xs[i] = sign * floor(exp2(between(0, 40))) * M_PI_2; break;
  default: xs[i] = sign * floor(between(1, 16)), ys[i] = floor(between(0, 7));
  }
}

static void choose_arguments(double least, double most, int largest_exponent) {
  double specials[SPECIALS / 2] = {0, least, 0.5, 1, 2, 2.5, 3, 1e9, 0x1p70, most, INFINITY, NAN};
  for (int i = 0; i < PAIRS; i++) {
    xs[i] = (i & 1 ? -1 : 1) * specials[i % SPECIALS / 2];
    ys[i] = (i / SPECIALS & 1 ? -1 : 1) * specials[i / SPECIALS / 2];
  }
  for (int i = PAIRS; i < COUNT; i++)
    choose_pair(i, largest_exponent);
}

// A result that the type can hold exactly must be exact, if the function is said to give those.
#define DEFINE_IS_CLOSE(T, suffix)                                                                 \
  static bool is_close_##T(T result, long double wanted, double ulps, bool gives_exact) {          \
    T rounded = wanted;                                                                            \
    if (isnan(rounded) || isnan(result))                                                           \
      return isnan(rounded) && isnan(result);                                                      \
    if (isinf(rounded) || wanted == 0 || !ulps || (gives_exact && rounded == wanted))              \
      return result == rounded && !signbit(result) == !signbit(rounded);                           \
    T size = fabs##suffix(rounded);                                                                \
    return fabsl(result - wanted) <= ulps * (nextafter##suffix(size, INFINITY) - size);            \
  }

DEFINE_IS_CLOSE(double, )
DEFINE_IS_CLOSE(float, f)

static int failures;

#define COMPARE(T, ulps, gives_exact, on_device, on_host)                                          \
  do {                                                                                             \
    static T results[COUNT];                                                                       \
    OMP(target teams distribute parallel for map(to : xs, ys) map(from : results))                 \
    for (int i = 0; i < COUNT; i++) {                                                              \
      T x = xs[i], y = ys[i], other;                                                               \
      results[i] = (on_device);                                                                    \
      (void)y, (void)other;                                                                        \
    }                                                                                              \
    for (int i = 0; i < COUNT; i++) {                                                              \
      long double x = (T)xs[i], y = (T)ys[i];                                                      \
      if (!is_close_##T(results[i], on_host, ulps, gives_exact) && failures++ < 20)                \
        printf("%s is %a for x = %La, y = %La\n", #on_device, results[i], x, y);                   \
    }                                                                                              \
  } while (0)

// Either zero may be the lesser, so the sum makes both positive.
#define COMPARE_ALL(T, suffix)                                                                     \
  COMPARE(T, 1, false, exp##suffix(x), expl(x));                                                   \
  COMPARE(T, 1, false, log##suffix(x), logl(x));                                                   \
  COMPARE(T, 1, x == rintl(x) && y == rintl(y), pow##suffix(x, y), powl(x, y));                    \
  COMPARE(T, 1.5, false, sin##suffix(x), sinl(x));                                                 \
  COMPARE(T, 1.5, false, cos##suffix(x), cosl(x));                                                 \
  COMPARE(T, 1.5, false, (sincos##suffix(x, &y, &other), i & 2 ? y : other),                       \
          i & 2 ? sinl(x) : cosl(x));                                                              \
  COMPARE(T, 0.501, true, sqrt##suffix(x), sqrtl(x));                                              \
  COMPARE(T, 0, true, floor##suffix(x), floorl(x));                                                \
  COMPARE(T, 0, true, ceil##suffix(x), ceill(x));                                                  \
  COMPARE(T, 0, true, trunc##suffix(x), truncl(x));                                                \
  COMPARE(T, 0, true, rint##suffix(x), rintl(x));                                                  \
  COMPARE(T, 0, true, fmin##suffix(x, y) + 0, fminl(x, y) + 0);                                    \
  COMPARE(T, 0, true, fmax##suffix(x, y) + 0, fmaxl(x, y) + 0)

int main(void) {
  choose_arguments(DBL_TRUE_MIN, DBL_MAX, DBL_MAX_EXP);
  COMPARE_ALL(double, );
  choose_arguments(FLT_TRUE_MIN, FLT_MAX, FLT_MAX_EXP);
  COMPARE_ALL(float, f);
  CHECK(failures == 0);
}
