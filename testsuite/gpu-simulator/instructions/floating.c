// Floating-point arithmetic, on the host's own. An .approx instruction gives the exact result.
#include "decode/decoder.h"

#include <math.h>
#include <xmmintrin.h>

// Every .f32 NaN that a GPU computes has the same bits.
static inline uint64_t f32_result(float value) {
  return value != value ? 0x7fffffff : f32_bits(value);
}

// A NaN loses to a number, and -0 is less than +0.
static inline double least(double x, double y) {
  return x != x || y < x || (y == x && signbit(y)) ? y : x;
}

static inline double greatest(double x, double y) {
  return x != x || y > x || (y == x && signbit(x)) ? y : x;
}

static LANEWISE(run_add_f32, f32_result(as_f32(a) + as_f32(b)));
static LANEWISE(run_sub_f32, f32_result(as_f32(a) - as_f32(b)));
static LANEWISE(run_mul_f32, f32_result(as_f32(a) * as_f32(b)));
static LANEWISE(run_div_f32, f32_result(as_f32(a) / as_f32(b)));
static LANEWISE(run_fma_f32, f32_result(fmaf(as_f32(a), as_f32(b), as_f32(c))));
static LANEWISE(run_rcp_f32, f32_result(1 / as_f32(a)));
static LANEWISE(run_sqrt_f32, f32_result(sqrtf(as_f32(a))));
static LANE_BY_LANE(run_rsqrt_f32, f32_result(1 / sqrt(as_f32(a))));
static LANE_BY_LANE(run_min_f32, f32_result(least(as_f32(a), as_f32(b))));
static LANE_BY_LANE(run_max_f32, f32_result(greatest(as_f32(a), as_f32(b))));
static LANE_BY_LANE(run_min_nan,
                    f32_result(isunordered(as_f32(a), as_f32(b)) ? NAN
                                                                 : least(as_f32(a), as_f32(b))));
static LANE_BY_LANE(run_max_nan,
                    f32_result(isunordered(as_f32(a), as_f32(b)) ? NAN
                                                                 : greatest(as_f32(a), as_f32(b))));
static LANE_BY_LANE(run_sin, f32_result(sin(as_f32(a))));
static LANE_BY_LANE(run_cos, f32_result(cos(as_f32(a))));
static LANE_BY_LANE(run_lg2, f32_result(log2(as_f32(a))));
static LANE_BY_LANE(run_ex2, f32_result(exp2(as_f32(a))));
static LANE_BY_LANE(run_tanh, f32_result(tanh(as_f32(a))));

static LANEWISE(run_add_f64, f64_bits(as_f64(a) + as_f64(b)));
static LANEWISE(run_sub_f64, f64_bits(as_f64(a) - as_f64(b)));
static LANEWISE(run_mul_f64, f64_bits(as_f64(a) * as_f64(b)));
static LANEWISE(run_div_f64, f64_bits(as_f64(a) / as_f64(b)));
static LANEWISE(run_fma_f64, f64_bits(fma(as_f64(a), as_f64(b), as_f64(c))));
static LANEWISE(run_rcp_f64, f64_bits(1 / as_f64(a)));
static LANEWISE(run_sqrt_f64, f64_bits(sqrt(as_f64(a))));
static LANEWISE(run_rsqrt_f64, f64_bits(1 / sqrt(as_f64(a))));
static LANE_BY_LANE(run_min_f64, f64_bits(least(as_f64(a), as_f64(b))));
static LANE_BY_LANE(run_max_f64, f64_bits(greatest(as_f64(a), as_f64(b))));

static LANEWISE(run_abs, a & mask_of(type) >> 1);
static LANEWISE(run_neg, a ^ 1ull << (type.bits - 1));
static LANEWISE(run_copysign, a ^ ((a ^ b) & mask_of(type) >> 1));

static uint64_t finish(const struct instruction *in, uint64_t bits) {
  double value = in->type.bits == 32 ? as_f32(bits) : as_f64(bits);
  if (in->ftz && in->type.bits == 32 && fabs(value) < 0x1p-126)
    value = copysign(0, value);
  if (in->saturate)
    value = value > 0 ? MIN(value, 1) : 0;
  return in->type.bits == 32 ? f32_result(value) : f64_bits(value);
}

static void run_modified(struct warp *warp, const struct instruction *in, uint32_t lanes) {
  static const unsigned roundings[] = {_MM_ROUND_NEAREST, _MM_ROUND_TOWARD_ZERO, _MM_ROUND_DOWN,
                                       _MM_ROUND_UP};
  enum { SUBNORMAL_INPUTS_ARE_ZERO = 0x40 };
  unsigned usual = _mm_getcsr();
  _mm_setcsr(usual | roundings[in->rounding] | (in->ftz ? SUBNORMAL_INPUTS_ARE_ZERO : 0));
  in->inner(warp, in, lanes);
  _mm_setcsr(usual);
  uint64_t *results = row_of(warp, in->destination[0]);
  if (in->type.kind == FLOAT && in->type.bits >= 32 && (in->ftz || in->saturate))
    FOR_EACH_LANE (lane, lanes)
      results[lane] = finish(in, results[lane]);
}

void take_floating_modifiers(struct decoder *d) {
  struct instruction *in = &d->in;
  int rounding = take_one_of(d, ".rn .rz .rm .rp");
  in->rounding = MAX(rounding, NEAREST);
  in->ftz = take(d, ".ftz"), in->saturate = take(d, ".sat");
  if (in->rounding || in->ftz || in->saturate)
    in->inner = in->run, in->run = run_modified;
}

static void decode_floating(struct decoder *d) {
  take_one_of(d, ".approx .full");
  take_floating_modifiers(d);
  decode_plain(d);
}

const struct form floating_forms[] = {
    {"add", NULL, F32, decode_floating, run_add_f32, 2},
    {"add", NULL, F64, decode_floating, run_add_f64, 2},
    {"sub", NULL, F32, decode_floating, run_sub_f32, 2},
    {"sub", NULL, F64, decode_floating, run_sub_f64, 2},
    {"mul", NULL, F32, decode_floating, run_mul_f32, 2},
    {"mul", NULL, F64, decode_floating, run_mul_f64, 2},
    {"div", NULL, F32, decode_floating, run_div_f32, 2},
    {"div", NULL, F64, decode_floating, run_div_f64, 2},
    {"fma", NULL, F32, decode_floating, run_fma_f32, 3},
    {"fma", NULL, F64, decode_floating, run_fma_f64, 3},
    {"mad", NULL, F32, decode_floating, run_fma_f32, 3},
    {"mad", NULL, F64, decode_floating, run_fma_f64, 3},
    {"rcp", NULL, F32, decode_floating, run_rcp_f32, 1},
    {"rcp", NULL, F64, decode_floating, run_rcp_f64, 1},
    {"sqrt", NULL, F32, decode_floating, run_sqrt_f32, 1},
    {"sqrt", NULL, F64, decode_floating, run_sqrt_f64, 1},
    {"rsqrt", NULL, F32, decode_floating, run_rsqrt_f32, 1},
    {"rsqrt", NULL, F64, decode_floating, run_rsqrt_f64, 1},
    {"min", ".NaN", F32, decode_floating, run_min_nan, 2},
    {"min", NULL, F32, decode_floating, run_min_f32, 2},
    {"min", NULL, F64, decode_floating, run_min_f64, 2},
    {"max", ".NaN", F32, decode_floating, run_max_nan, 2},
    {"max", NULL, F32, decode_floating, run_max_f32, 2},
    {"max", NULL, F64, decode_floating, run_max_f64, 2},
    {"abs", NULL, FLOATS, decode_floating, run_abs, 1},
    {"neg", NULL, FLOATS, decode_floating, run_neg, 1},
    {"copysign", NULL, FLOATS, decode_plain, run_copysign, 2},
    {"sin", NULL, F32, decode_floating, run_sin, 1},
    {"cos", NULL, F32, decode_floating, run_cos, 1},
    {"lg2", NULL, F32, decode_floating, run_lg2, 1},
    {"ex2", NULL, F32, decode_floating, run_ex2, 1},
    {"tanh", NULL, F32, decode_floating, run_tanh, 1},
    {0},
};
