// Integer arithmetic. One operation serves every width, because a register's upper bits are
// ignored.
#include "decode/decoder.h"

static uint64_t high_product(struct type type, uint64_t a, uint64_t b) {
  if (type.bits < 64)
    return extend(type, a) * extend(type, b) >> type.bits;
  return type.kind == SIGNED ? (uint64_t)((__int128)(int64_t)a * (int64_t)b >> 64)
                             : (uint64_t)((unsigned __int128)a * b >> 64);
}

static uint64_t product24(struct type type, uint64_t a, uint64_t b) {
  type.bits = 24;
  return extend(type, a) * extend(type, b);
}

// Neither traps: a divisor of zero gives all ones.
static uint64_t quotient(struct type type, uint64_t a, uint64_t b) {
  a = extend(type, a), b = extend(type, b);
  if (!b || type.kind != SIGNED)
    return b ? a / b : UINT64_MAX;
  return b == UINT64_MAX ? -a : (uint64_t)((int64_t)a / (int64_t)b);
}

static uint64_t residue(struct type type, uint64_t a, uint64_t b) {
  return extend(type, b) ? a - quotient(type, a, b) * b : UINT64_MAX;
}

static uint64_t saturate_s32(int64_t value) {
  return MIN(MAX(value, INT32_MIN), INT32_MAX);
}

LANEWISE(run_add, a + b);
static LANEWISE(run_sub, a - b);
static LANEWISE(run_add_sat, saturate_s32(extend(type, a) + extend(type, b)));
static LANEWISE(run_sub_sat, saturate_s32(extend(type, a) - extend(type, b)));
static LANEWISE(run_mul_lo, a * b);
static LANEWISE(run_mad_lo, a * b + c);
static LANE_BY_LANE(run_mul_hi, high_product(type, a, b));
static LANE_BY_LANE(run_mad_hi, high_product(type, a, b) + c);
static LANEWISE(run_mul_wide, extend(type, a) * extend(type, b));
static LANEWISE(run_mad_wide, extend(type, a) * extend(type, b) + c);
static LANEWISE(run_mad24_lo, product24(type, a, b) + c);
static LANEWISE(run_mad24_hi, (product24(type, a, b) >> 16) + c);
static LANEWISE(run_sad, (order_of(type, a) < order_of(type, b) ? b - a : a - b) + c);
static LANE_BY_LANE(run_div, quotient(type, a, b));
static LANE_BY_LANE(run_rem, residue(type, a, b));
static LANEWISE(run_abs, a & sign_of(type) ? -a : a);
static LANEWISE(run_neg, -a);
static LANEWISE(run_min, order_of(type, a) < order_of(type, b) ? a : b);
static LANEWISE(run_max, order_of(type, a) > order_of(type, b) ? a : b);
static LANEWISE(run_vadd, a + b + c);
static LANEWISE(run_vsub, a - b + c);

// The sources are two terms and a carry, and `mode` is the sign. A subtraction adds the
// complement, so it carries when it does not borrow: nvcc's division reads the flag that way
// with an addc.
static void run_with_carry(struct warp *warp, const struct instruction *in, uint32_t lanes) {
  uint64_t mask = mask_of(in->type), complement = in->mode == '-' ? mask : 0;
  FOR_EACH_LANE (lane, lanes) {
    unsigned __int128 sum = row_of(warp, in->source[0])[lane] & mask;
    sum += (row_of(warp, in->source[1])[lane] & mask) ^ complement;
    sum += row_of(warp, in->source[2])[lane] & 1;
    row_of(warp, in->destination[0])[lane] = sum;
    row_of(warp, in->destination[1])[lane] = sum >> in->type.bits;
  }
}

// For a multiplication, a helper makes the product that is the first term.
static void decode_with_carry(struct decoder *d) {
  struct instruction *in = &d->in;
  bool carry_in = d->opcode.start[d->opcode.length - 1] == 'c';
  decode_plain(d);
  if (d->form->sources == 3) {
    int half = take_one_of(d, ".lo .hi");
    if (half < 0)
      reject_unknown(d);
    in->source[0] =
        emit_helper(d, (struct instruction){half ? run_mul_hi : run_mul_lo, .type = in->type,
                                            .source = {in->source[0], in->source[1]}});
    in->source[1] = in->source[2];
  }
  in->mode = *d->opcode.start == 's' ? '-' : '+';
  in->source[2] = carry_in ? CARRY : constant(d, in->mode == '-');
  in->destination[1] = !carry_in || take(d, ".cc") ? CARRY : SINK;
}

static void decode_with_zero(struct decoder *d) {
  decode_plain(d);
  d->in.source[2] = constant(d, 0);
}

// Only the forms on whole words that add a third operand, as GCC's do.
static void decode_video(struct decoder *d) {
  take_one_of(d, ".u32 .s32");
  decode_plain(d);
}

const struct form integer_forms[] = {
    {"add", ".cc", INTEGERS, decode_with_carry, run_with_carry, 2},
    {"add", ".sat", INTEGERS, decode_plain, run_add_sat, 2},
    {"add", NULL, INTEGERS, decode_plain, run_add, 2},
    {"addc", NULL, INTEGERS, decode_with_carry, run_with_carry, 2},
    {"sub", ".cc", INTEGERS, decode_with_carry, run_with_carry, 2},
    {"sub", ".sat", INTEGERS, decode_plain, run_sub_sat, 2},
    {"sub", NULL, INTEGERS, decode_plain, run_sub, 2},
    {"subc", NULL, INTEGERS, decode_with_carry, run_with_carry, 2},
    {"mul", ".lo", INTEGERS, decode_plain, run_mul_lo, 2},
    {"mul", ".hi", INTEGERS, decode_plain, run_mul_hi, 2},
    {"mul", ".wide", INTEGERS, decode_plain, run_mul_wide, 2},
    {"mad", ".cc", INTEGERS, decode_with_carry, run_with_carry, 3},
    {"mad", ".lo", INTEGERS, decode_plain, run_mad_lo, 3},
    {"mad", ".hi", INTEGERS, decode_plain, run_mad_hi, 3},
    {"mad", ".wide", INTEGERS, decode_plain, run_mad_wide, 3},
    {"madc", NULL, INTEGERS, decode_with_carry, run_with_carry, 3},
    {"mul24", ".lo", INTEGERS, decode_with_zero, run_mad24_lo, 2},
    {"mul24", ".hi", INTEGERS, decode_with_zero, run_mad24_hi, 2},
    {"mad24", ".lo", INTEGERS, decode_plain, run_mad24_lo, 3},
    {"mad24", ".hi", INTEGERS, decode_plain, run_mad24_hi, 3},
    {"sad", NULL, INTEGERS, decode_plain, run_sad, 3},
    {"div", NULL, INTEGERS, decode_plain, run_div, 2},
    {"rem", NULL, INTEGERS, decode_plain, run_rem, 2},
    {"abs", NULL, INTEGERS, decode_plain, run_abs, 1},
    {"neg", NULL, INTEGERS, decode_plain, run_neg, 1},
    {"min", NULL, INTEGERS, decode_plain, run_min, 2},
    {"max", NULL, INTEGERS, decode_plain, run_max, 2},
    {"vadd", ".add", INTEGERS, decode_video, run_vadd, 3},
    {"vsub", ".add", INTEGERS, decode_video, run_vsub, 3},
    {0},
};
