// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The commonest functions of libm, which take the place of newlib's. Those have many branches and
// large frames.
#include "state.h"

#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")
// A pair that was passed to a function would need a frame.
#define FLATTEN __attribute__((flatten))

// ---- Single instructions ----

#define OF_ONE(T, name, instruction)                                                               \
  T name(T x);                                                                                     \
  inline T name(T x) {                                                                             \
    return UNARY(instruction, x);                                                                  \
  }

#define OF_TWO(T, name, instruction)                                                               \
  T name(T x, T y);                                                                                \
  inline T name(T x, T y) {                                                                        \
    return BINARY(instruction, x, y);                                                              \
  }

#define INSTRUCTIONS(T, suffix, type)                                                              \
  OF_ONE(T, sqrt##suffix, "sqrt.rn" type)                                                          \
  OF_ONE(T, floor##suffix, "cvt.rmi" type type)                                                    \
  OF_ONE(T, ceil##suffix, "cvt.rpi" type type)                                                     \
  OF_ONE(T, trunc##suffix, "cvt.rzi" type type)                                                    \
  OF_ONE(T, rint##suffix, "cvt.rni" type type)                                                     \
  OF_ONE(T, nearbyint##suffix, "cvt.rni" type type)                                                \
  OF_TWO(T, fmin##suffix, "min" type)                                                              \
  OF_TWO(T, fmax##suffix, "max" type)

INSTRUCTIONS(double, , ".f64")
INSTRUCTIONS(float, f, ".f32")

// ---- What elementary.h builds on ----

// Within an ulp or two, for an x near 2. Division would call a routine that also handles the rest.
static inline double reciprocal(double x) {
  double estimate = UNARY("rcp.approx.ftz.f64", x);
  double error = __builtin_fma(-x, estimate, 1);
  return __builtin_fma(__builtin_fma(error, error, error), estimate, estimate);
}

static inline float reciprocalf(float x) {
  return UNARY("rcp.approx.ftz.f32", x);
}

// By Horner's rule, from the constant term on. It has at most ten terms.
#define POLYNOMIAL(x, ...) HORNER(x, __VA_ARGS__, 0, 0, 0, 0, 0, 0, 0, 0)
#define HORNER(x, a, b, c, d, e, f, g, h, i, j, ...)                                               \
  TERM(x, a, b,                                                                                    \
       TERM(x, b, c,                                                                               \
            TERM(x, c, d,                                                                          \
                 TERM(x, d, e,                                                                     \
                      TERM(x, e, f,                                                                \
                           TERM(x, f, g, TERM(x, g, h, TERM(x, h, i, TERM(x, i, j, j)))))))))
#define TERM(x, coefficient, next, rest) (next == 0 ? coefficient : fused(x, rest, coefficient))

// sin(x + quarter_turns * pi / 2), for an x that is huge or not finite.
static double huge_sine(double x, unsigned quarter_turns);

// ---- double ----

#define real double
#define NAME(name) name
#define PTX_TYPE "f64"
#define BITS uint64_t
#define SIGNED_BITS int64_t
#define FRACTION_BITS 52
#define BIAS 1023
#define LEAST_HUGE_ANGLE 0x1p31
#define HALF_PI 0x1.921fb54442d18p+0
#define HALF_PI_MIDDLE 0x1.1a62633145c07p-54
#define HALF_PI_LOW (-0x1.f1976b7ed8fbcp-110)
#define LN2 0x1.62e42fefa39efp-1
#define LN2_LOW 0x1.abc9e3b39803fp-56
#define LOG2_E 0x1.71547652b82fep+0
#define TWO_OVER_PI 0x1.45f306dc9c883p-1
#define TWELFTH 0x1.5555555555555p-4
#define TWELFTH_LOW 0x1.5555555555555p-58
#define EXP_TERMS                                                                                  \
  0x1.0000000000001p-1, 0x1.5555555555557p-3, 0x1.5555555553d55p-5, 0x1.11111111100d2p-7,          \
      0x1.6c16c17891214p-10, 0x1.a01a01abecf31p-13, 0x1.a019b8f8c56ffp-16, 0x1.71de0221ee58cp-19,  \
      0x1.28919d85e600cp-22, 0x1.af4e09f575337p-26
#define LOG_TERMS                                                                                  \
  0x1.5555555555558p-4, 0x1.9999999995258p-7, 0x1.2492492dff4adp-9, 0x1.c71c62d4e0443p-12,         \
      0x1.7462b91e10712p-14, 0x1.39fdd4350a1f8p-16, 0x1.2b5ec04130bcbp-18
#define POW_TERMS                                                                                  \
  0x1.999999999999ap-7, 0x1.2492492492523p-9, 0x1.c71c71c6ea53ap-12, 0x1.745d177ad5fa8p-14,        \
      0x1.3b1395b8f7275p-16, 0x1.1118ccf4c469fp-18, 0x1.df7bc6493af6dp-21, 0x1.e0388fe702c8ap-23
#define SIN_TERMS                                                                                  \
  -0x1.5555555555555p-3, 0x1.1111111110bap-7, -0x1.a01a019e7f6bfp-13, 0x1.71de379105bc5p-19,       \
      -0x1.ae600541290cfp-26, 0x1.5e0906c79fc5cp-33
#define COS_TERMS                                                                                  \
  0x1.5555555555555p-5, -0x1.6c16c16c1695ep-10, 0x1.a01a019f4c8e8p-16, -0x1.27e4fa15156c8p-22,     \
      0x1.1eeb66061b57p-29, -0x1.907b8ea371bd4p-37
#include "elementary.h"

// ---- float ----

#define real float
#define NAME(name) name##f
#define PTX_TYPE "f32"
#define BITS uint32_t
#define SIGNED_BITS int32_t
#define FRACTION_BITS 23
#define BIAS 127
#define LEAST_HUGE_ANGLE 0x1p17F
#define HALF_PI 0x1.921fb6p+0F
#define HALF_PI_MIDDLE (-0x1.777a5cp-25F)
#define HALF_PI_LOW (-0x1.ee59dap-50F)
#define LN2 0x1.62e43p-1F
#define LN2_LOW (-0x1.05c61p-29F)
#define LOG2_E 0x1.715476p+0F
#define TWO_OVER_PI 0x1.45f306p-1F
#define TWELFTH 0x1.555556p-4F
#define TWELFTH_LOW (-0x1.555556p-29F)
#define EXP_TERMS 0x1p-1F, 0x1.5554dcp-3F, 0x1.5554e8p-5F, 0x1.120b96p-7F, 0x1.6d4352p-10F
#define LOG_TERMS 0x1.55555cp-4F, 0x1.997c16p-7F, 0x1.2ee9fep-9F
#define POW_TERMS 0x1.99999ap-7F, 0x1.24928ep-9F, 0x1.c6c0a8p-12F, 0x1.879c0cp-14F
#define SIN_TERMS -0x1.555552p-3F, 0x1.110c22p-7F, -0x1.9ac664p-13F
#define COS_TERMS 0x1.555554p-5F, -0x1.6c12cep-10F, 0x1.9bd5ecp-16F
#include "elementary.h"

// ---- Huge angles ----

// The binary digits of 2 / pi, after a word for its whole part.
__attribute__((used)) const uint64_t omp_lite_two_over_pi[] = {0,
                                                               0xa2f9836e4e441529,
                                                               0xfc2757d1f534ddc0,
                                                               0xdb6295993c439041,
                                                               0xfe5163abdebbc561,
                                                               0xb7246e3a424dd2e0,
                                                               0x06492eea09d1921c,
                                                               0xfe1deb1cb129a73e,
                                                               0xe88235f52ebb4484,
                                                               0xe99c7026b45f7e41,
                                                               0x3991d639835339f4,
                                                               0x9c845f8bbdf9283b,
                                                               0x1ff897ffde05980f,
                                                               0xef2f118b5a0a6d1f,
                                                               0x6d367ecf27cb09b7,
                                                               0x4f463f669e5fea2d,
                                                               0x7527bac7ebe5f17b,
                                                               0x3d0739f78a5292ea,
                                                               0x6bfb5fb11f8d5d08,
                                                               0x56033046fc7b6bab};

// The 64 digits from that one on.
static inline uint64_t digits_at(unsigned position) {
  const uint64_t *words = &omp_lite_two_over_pi[position / 64];
  return words[0] << position % 64 | words[1] >> 1 >> (63 - position % 64);
}

static inline uint64_t high_product(uint64_t a, uint64_t b) {
  return BINARY("mul.hi.u64", a, b);
}

// Payne and Hanek's reduction: earlier digits than these 192 add only whole turns, and later ones
// too little to matter. Returns the fraction of a quadrant.
static inline struct pair count_quadrants(double x, unsigned *quadrant) {
  uint64_t significand = (bits_of(x) & ((1UL << 52) - 1)) | 1UL << 52;
  unsigned position = (bits_of(x) >> 52 & 0x7ff) - (1023 + 52) + 62;
  uint64_t second = digits_at(position + 64), low = significand * second;
  uint64_t middle = low + high_product(significand, digits_at(position + 128));
  uint64_t top =
      significand * digits_at(position) + high_product(significand, second) + (middle < low);
  *quadrant = (top + (1UL << 61)) >> 62;
  struct pair fraction = exact_sum((double)((int64_t)(top << 2) >> 11) * 0x1p-53,
                                   (double)((top & 0x1ff) << 44 | middle >> 20) * 0x1p-106);
  fraction.low += (double)(middle & 0xfffff) * 0x1p-126;
  return fraction;
}

static NOINLINE FLATTEN double huge_sine(double x, unsigned quarter_turns) {
  const struct pair half_pi = {0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54};
  if (!(__builtin_fabs(x) < INFINITY))
    return NAN;
  unsigned quadrant;
  struct pair fraction = count_quadrants(x, &quadrant),
              r = exact_product(fraction.high, half_pi.high);
  r.low += __builtin_fma(fraction.high, half_pi.low, fraction.low * half_pi.high);
  double value = sine_in_quadrant(r, quadrant + quarter_turns);
  return x < 0 && !quarter_turns ? -value : value;
}
