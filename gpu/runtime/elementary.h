// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// exp, log, pow, sin and cos for one type, `real`. math.c includes this once for each,
// after that type's constants, which it uses up.
//
// Ordinary arguments take no branch that could part a warp's lanes, and no function has a frame.
// The polynomials are Taylor series, economised over the reduced range. None sets errno.

// ---- Arithmetic ----

#define fused NAME(__builtin_fma)
#define magnitude NAME(__builtin_fabs)
#define pair struct NAME(pair)

// A number of twice the precision, as a sum.
pair {
  real high, low;
};

static inline BITS NAME(bits_of)(real x) {
  union {
    real number;
    BITS bits;
  } both = {x};
  return both.bits;
}

static inline real NAME(from_bits)(BITS bits) {
  union {
    BITS bits;
    real number;
  } both = {bits};
  return both.number;
}

// The driver's compiler would be free to fuse a plain product with a sum.
static inline real NAME(product)(real a, real b) {
  return BINARY("mul.rn." PTX_TYPE, a, b);
}

static inline pair NAME(exact_product)(real a, real b) {
  real high = NAME(product)(a, b);
  return (pair){high, fused(a, b, -high)};
}

// `larger` may be the smaller, if it has no bits below the other's last.
static inline pair NAME(exact_sum)(real larger, real smaller) {
  real high = larger + smaller;
  return (pair){high, (larger - high) + smaller};
}

// Adding this leaves a small number's nearest integer in the low bits.
#define ROUNDER ((real)((BITS)3 << (FRACTION_BITS - 1)))

static inline real NAME(power_of_two)(int exponent) {
  return NAME(from_bits)((BITS)(exponent + BIAS) << FRACTION_BITS);
}

// ---- Exponentials ----

// e^x is 2^k * `scaled`. The result may be subnormal, and is then rounded again.
static inline real NAME(scale_exp)(real x, real scaled, int k) {
  if (likely(magnitude(x) < (BIAS - 2) * LN2))
    return NAME(from_bits)(NAME(bits_of)(scaled) + ((BITS)k << FRACTION_BITS));
  if (magnitude(x) < (BIAS + 2 * FRACTION_BITS) * LN2)
    return scaled * NAME(power_of_two)(k / 2) * NAME(power_of_two)(k - k / 2);
  return x < 0 ? 0 : x + INFINITY;
}

FLATTEN real NAME(exp)(real x) {
  real rounded = fused(x, LOG2_E, ROUNDER), k = rounded - ROUNDER;
  real r = fused(k, -LN2_LOW, fused(k, -LN2, x));
  real scaled = fused(fused(POLYNOMIAL(r, EXP_TERMS), r, 1), r, 1);
  return NAME(scale_exp)(x, scaled, (int)NAME(bits_of)(rounded) - (int)NAME(bits_of)(ROUNDER));
}

// With only the last rounding of any size, so that a power which is representable comes out exact.
static inline real NAME(exp_of_pair)(pair x) {
  real rounded = fused(x.high, LOG2_E, ROUNDER), k = rounded - ROUNDER;
  pair r = NAME(exact_sum)(fused(k, -LN2, x.high), fused(k, -LN2_LOW, x.low));
  pair first = NAME(exact_sum)(1, r.high);
  real rest = fused(r.high * r.high, POLYNOMIAL(r.high, EXP_TERMS), fused(r.low, r.high, r.low));
  return NAME(scale_exp)(x.high, first.high + (first.low + rest),
                         (int)NAME(bits_of)(rounded) - (int)NAME(bits_of)(ROUNDER));
}

// ---- Logarithms ----

// For a positive, finite x = 2^k * m with m near 1, log m = 2 atanh(u / 2) = u + u^3 / 12 + ...
static inline pair NAME(reduce_for_log)(real x, real *k) {
  bool is_subnormal = NAME(bits_of)(x) >> FRACTION_BITS == 0;
  BITS bits = NAME(bits_of)(is_subnormal ? x * NAME(power_of_two)(FRACTION_BITS) : x);
  int exponent = (SIGNED_BITS)(bits - NAME(bits_of)(0x1.6a09ep-1)) >> FRACTION_BITS;
  real m = NAME(from_bits)(bits - ((BITS)exponent << FRACTION_BITS));
  *k = exponent - (is_subnormal ? FRACTION_BITS : 0);
  real f = m - 1, inverse = NAME(reciprocal)(m + 1), u = NAME(product)(f + f, inverse);
  return (pair){u, NAME(product)(fused(-u, f, 2 * (f - u)), inverse)};
}

static inline pair NAME(add_logs_of_two)(pair x, real k) {
  pair whole = NAME(exact_product)(k, LN2), sum = NAME(exact_sum)(whole.high, x.high);
  return (pair){sum.high, sum.low + (fused(k, LN2_LOW, whole.low) + x.low)};
}

static inline bool NAME(is_positive_and_finite)(real x) {
  return NAME(bits_of)(x) - 1 < NAME(bits_of)(INFINITY) - 1;
}

FLATTEN real NAME(log)(real x) {
  if (unlikely(!NAME(is_positive_and_finite)(x)))
    return x == 0 ? -INFINITY : x < 0 ? NAN : x + x;
  real k;
  pair u = NAME(reduce_for_log)(x, &k);
  real square = u.high * u.high;
  u.low = fused(u.high * square, POLYNOMIAL(square, LOG_TERMS), u.low);
  pair sum = NAME(add_logs_of_two)(u, k);
  return sum.high + sum.low;
}

// A power multiplies the logarithm's error by up to a thousand, so the cubic term is a pair too.
static inline pair NAME(log_as_pair)(real x) {
  real k;
  pair u = NAME(reduce_for_log)(x, &k), square = NAME(exact_product)(u.high, u.high);
  square.low = fused(2 * u.high, u.low, square.low);
  pair cube = NAME(exact_product)(square.high, u.high);
  cube.low += fused(square.high, u.low, square.low * u.high);
  real later = fused(square.high, POLYNOMIAL(square.high, POW_TERMS), TWELFTH_LOW);
  pair factor = NAME(exact_sum)(TWELFTH, later), term = NAME(exact_product)(cube.high, factor.high);
  term.low += fused(cube.high, factor.low, cube.low * factor.high);
  pair sum = NAME(exact_sum)(u.high, term.high);
  sum = NAME(add_logs_of_two)((pair){sum.high, sum.low + (term.low + u.low)}, k);
  return NAME(exact_sum)(sum.high, sum.low);
}

// ---- Powers ----

static inline real NAME(positive_power)(real x, real y) {
  if (unlikely(!NAME(is_positive_and_finite)(x) || !(magnitude(y) < INFINITY))) {
    if (x == 1 || y == 0)
      return 1;
    return x != x || y != y ? x + y : (x < 1) == (y < 0) ? INFINITY : 0;
  }
  pair logarithm = NAME(log_as_pair)(x), exponent = NAME(exact_product)(y, logarithm.high);
  exponent.low = fused(y, logarithm.low, exponent.low);
  return NAME(exp_of_pair)(exponent);
}

FLATTEN real NAME(pow)(real x, real y) {
  real power = NAME(positive_power)(magnitude(x), y);
  if (likely((SIGNED_BITS)NAME(bits_of)(x) >= 0))
    return power;
  if (NAME(trunc)(y) != y)
    return x < 0 && x > -INFINITY ? NAN : power;
  return NAME(trunc)(y / 2) != y / 2 ? -power : power;
}

// ---- Sines and cosines ----

// Of r + quadrant * pi / 2, where |r| is at most pi / 4.
static inline real NAME(sine_in_quadrant)(pair r, unsigned quadrant) {
  real square = r.high * r.high;
  real sine = r.high + fused(r.high * square, POLYNOMIAL(square, SIN_TERMS), r.low);
  real slope = fused(square, POLYNOMIAL(square, COS_TERMS), -0.5F);
  real cosine = 1 + fused(square, slope, -r.high * r.low);
  real value = SELECT(quadrant & 1, cosine, sine);
  return SELECT(quadrant & 2, -value, value);
}

// Returns x - quadrant * pi / 2, for an x below LEAST_HUGE_ANGLE. The first product is exact.
static inline pair NAME(reduce_angle)(real x, unsigned *quadrant) {
  real rounded = fused(x, TWO_OVER_PI, ROUNDER), k = rounded - ROUNDER;
  pair middle = NAME(exact_product)(k, -HALF_PI_MIDDLE);
  pair r = NAME(exact_sum)(fused(k, -HALF_PI, x), middle.high);
  *quadrant = NAME(bits_of)(rounded);
  return (pair){r.high, r.low + fused(k, -HALF_PI_LOW, middle.low)};
}

static inline real NAME(turned_sine)(real x, unsigned quarter_turns) {
  if (unlikely(!(magnitude(x) < LEAST_HUGE_ANGLE)))
    return huge_sine(x, quarter_turns);
  unsigned quadrant;
  pair r = NAME(reduce_angle)(x, &quadrant);
  real value = NAME(sine_in_quadrant)(r, quadrant + quarter_turns);
  return quarter_turns ? value : SELECT(x == 0, x, value);
}

FLATTEN real NAME(sin)(real x) {
  return NAME(turned_sine)(x, 0);
}

FLATTEN real NAME(cos)(real x) {
  return NAME(turned_sine)(x, 1);
}

FLATTEN void NAME(sincos)(real x, real *sine, real *cosine) {
  if (unlikely(!(magnitude(x) < LEAST_HUGE_ANGLE))) {
    *sine = huge_sine(x, 0);
    *cosine = huge_sine(x, 1);
  } else {
    *sine = NAME(turned_sine)(x, 0);
    *cosine = NAME(turned_sine)(x, 1);
  }
}

#undef fused
#undef magnitude
#undef pair
#undef real
#undef NAME
#undef PTX_TYPE
#undef BITS
#undef SIGNED_BITS
#undef FRACTION_BITS
#undef BIAS
#undef LEAST_HUGE_ANGLE
#undef HALF_PI
#undef HALF_PI_MIDDLE
#undef HALF_PI_LOW
#undef LN2
#undef LN2_LOW
#undef LOG2_E
#undef TWO_OVER_PI
#undef TWELFTH
#undef TWELFTH_LOW
#undef EXP_TERMS
#undef LOG_TERMS
#undef POW_TERMS
#undef SIN_TERMS
#undef COS_TERMS
