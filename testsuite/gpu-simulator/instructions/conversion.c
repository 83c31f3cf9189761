// `cvt`, to `type` from `from`. Where it rounds to an integer, `mode` is 1 more than the rounding.
#include "decode/decoder.h"

#include <math.h>

static double round_by(enum rounding rounding, double x) {
  return rounding == NEAREST   ? rint(x)
         : rounding == TO_ZERO ? trunc(x)
         : rounding == DOWN    ? floor(x)
                               : ceil(x);
}

static double as_f16(uint64_t bits) {
  int exponent = bits >> 10 & 31, fraction = bits & 1023;
  double size = exponent == 31 ? (fraction ? NAN : INFINITY)
                : exponent     ? ldexp(1024 + fraction, exponent - 25)
                               : ldexp(fraction, -24);
  return bits & 0x8000 ? -size : size;
}

static uint64_t f16_bits(enum rounding rounding, double x) {
  enum { INFINITE = 0x7c00 };
  uint64_t sign = signbit(x) ? 0x8000 : 0;
  if (!isfinite(x))
    return isnan(x) ? 0x7fff : sign | INFINITE;
  int exponent = x ? MAX(ilogb(x), -14) : -14;
  uint64_t size = ((exponent + 14) << 10) + fabs(round_by(rounding, ldexp(x, 10 - exponent)));
  bool outwards = rounding == NEAREST || rounding == (sign ? DOWN : UP);
  return sign | MIN(size, outwards ? INFINITE : INFINITE - 1);
}

static double real_of(struct type type, uint64_t bits) {
  return type.bits == 64 ? as_f64(bits) : type.bits == 32 ? as_f32(bits) : as_f16(bits);
}

static uint64_t clamp_integer(struct type type, __int128 value) {
  __int128 lowest = -(__int128)sign_of(type), highest = mask_of(type) - sign_of(type);
  return MIN(MAX(value, lowest), highest);
}

static __int128 value_of(struct type type, uint64_t bits) {
  return type.kind == SIGNED ? (__int128)(int64_t)extend(type, bits) : (__int128)extend(type, bits);
}

static uint64_t to_integer(const struct instruction *in, double x) {
  if (isnan(x))
    return in->from.bits == 64 || in->type.bits == 64
               ? extend(in->type, 1ull << (in->type.bits - 1))
               : 0;
  x = round_by(in->mode - 1, x);
  return clamp_integer(in->type,
                       fabs(x) < 0x1p63 ? (int64_t)x : (__int128)MIN(MAX(x, -0x1p64), 0x1p64));
}

static uint64_t to_real(const struct instruction *in, double x) {
  if (in->mode)
    x = round_by(in->mode - 1, x);
  if (in->type.bits == 16)
    return f16_bits(in->rounding, !in->saturate ? x : x > 0 ? MIN(x, 1) : 0);
  return in->type.bits == 64 ? f64_bits(x) : f32_bits(x);
}

static uint64_t integer_to_real(const struct instruction *in, uint64_t value) {
  bool is_signed = in->from.kind == SIGNED || value <= INT64_MAX;
  // Halved, with the bit that is lost kept for the rounding to see.
  int64_t exact = is_signed ? value : value >> 1 | (value & 1);
  if (in->type.bits == 32)
    return f32_bits(is_signed ? (float)exact : 2 * (float)exact);
  return to_real(in, is_signed ? (double)exact : 2 * (double)exact);
}

static LANEWISE(run_resize, extend(type, extend(from, a)));
static LANE_BY_LANE(run_resize_sat, clamp_integer(type, value_of(from, a)));
static LANE_BY_LANE(run_to_integer, to_integer(in, real_of(from, a)));
static LANE_BY_LANE(run_real_to_real, to_real(in, real_of(from, a)));
static LANE_BY_LANE(run_integer_to_real, integer_to_real(in, extend(from, a)));
// The commonest, which vectorise.
static LANEWISE(run_signed_to_f32, f32_bits((int64_t)extend(from, a)));
static LANEWISE(run_signed_to_f64, f64_bits((int64_t)extend(from, a)));
static LANEWISE(run_f32_to_f64, f64_bits(as_f32(a)));
static LANEWISE(run_f64_to_f32, f32_bits(as_f64(a)));

static operation *conversion_to_real(const struct instruction *in) {
  int to = in->type.bits, from = in->from.bits;
  if (in->from.kind == FLOAT && !in->mode && to + from == 32 + 64)
    return to == 64 ? run_f32_to_f64 : run_f64_to_f32;
  if (in->from.kind == FLOAT)
    return run_real_to_real;
  if (to == 16 || (from == 64 && in->from.kind != SIGNED))
    return run_integer_to_real;
  return to == 64 ? run_signed_to_f64 : run_signed_to_f32;
}

static void decode_cvt(struct decoder *d) {
  struct instruction *in = &d->in;
  if (!in->from.kind)
    reject_unknown(d);
  if (in->from.kind == FLOAT)
    in->mode = 1 + take_one_of(d, ".rni .rzi .rmi .rpi");
  if (in->type.kind == FLOAT)
    in->run = conversion_to_real(in);
  else if (in->from.kind != FLOAT)
    in->run = take(d, ".sat") ? run_resize_sat : run_resize;
  else if (!in->mode)
    reject_unknown(d);
  take_floating_modifiers(d);
  in->destination[0] = read_destination(d);
  in->source[0] = read_source(d, in->from);
}

const struct form conversion_forms[] = {
    {"cvt", NULL, NUMBERS | F16, decode_cvt, run_to_integer, 1},
    {0},
};
