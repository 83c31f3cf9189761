// Logic, shifts and bit fields.
#include "decode/decoder.h"

static uint64_t low_bits(uint64_t count) {
  return count < 64 ? (1ull << count) - 1 : UINT64_MAX;
}

// A shift by more than the width shifts everything out.
static inline uint64_t shift_right(struct type type, uint64_t a, uint64_t count) {
  uint64_t fill = a & sign_of(type) ? UINT64_MAX : 0;
  return (((extend(type, a) ^ fill) >> (count & 63)) & -(uint64_t)(count < 64)) ^ fill;
}

static uint64_t leading_zeros(struct type type, uint64_t a) {
  a &= mask_of(type);
  return a ? __builtin_clzll(a) - (64 - type.bits) : type.bits;
}

// The highest bit that is not a copy of the sign, or the shift that would make it the top one.
static uint64_t find_bit(struct type type, uint64_t a, bool as_shift) {
  uint64_t zeros = leading_zeros(type, a & sign_of(type) ? ~a : a);
  return zeros == type.bits ? UINT32_MAX : as_shift ? zeros : type.bits - 1 - zeros;
}

static uint64_t reverse(struct type type, uint64_t a) {
  uint64_t result = 0;
  for (int i = 0; i < type.bits; i++)
    result = result << 1 | (a >> i & 1);
  return result;
}

static uint64_t extract_field(struct type type, uint64_t a, uint8_t start, uint8_t length) {
  if (!length)
    return 0;
  return extend((struct type){type.kind, MIN(length, 64)}, shift_right(type, a, start));
}

static uint64_t insert_field(uint64_t field, uint64_t into, uint8_t start, uint8_t length) {
  return start < 64 ? into ^ ((into ^ field << start) & low_bits(length) << start) : into;
}

static uint64_t look_up(uint64_t a, uint64_t b, uint64_t c, uint64_t table) {
  uint64_t result = 0;
  for (int i = 0; i < 8; i++)
    if (table >> i & 1)
      result |= (i & 4 ? a : ~a) & (i & 2 ? b : ~b) & (i & 1 ? c : ~c);
  return result;
}

static uint64_t joined(uint64_t low, uint64_t high) {
  return (uint32_t)low | high << 32;
}

static uint64_t permute(uint64_t bytes, uint64_t selectors) {
  uint64_t result = 0;
  for (int i = 0; i < 4; i++, selectors >>= 4) {
    int8_t byte = bytes >> 8 * (selectors & 7);
    result |= (uint64_t)(uint8_t)(selectors & 8 ? byte >> 7 : byte) << 8 * i;
  }
  return result;
}

static uint64_t amount(const struct instruction *in, uint32_t count) {
  bool clamps = in->mode;
  return clamps ? MIN(count, 32) : count & 31;
}

static LANEWISE(run_and, a & b);
static LANEWISE(run_or, a | b);
static LANEWISE(run_xor, a ^ b);
static LANEWISE(run_not, ~a);
static LANEWISE(run_cnot, !(a & mask_of(type)));
static LANEWISE(run_shl, a << (b & 63) & -(uint64_t)((b & UINT32_MAX) < 64));
static LANEWISE(run_shr, shift_right(type, a, b & UINT32_MAX));
static LANE_BY_LANE(run_shf_left, joined(a, b) << amount(in, c) >> 32);
static LANE_BY_LANE(run_shf_right, joined(a, b) >> amount(in, c));
static LANE_BY_LANE(run_lop3, look_up(a, b, c, d));
static LANE_BY_LANE(run_popc, __builtin_popcountll(extend(type, a)));
static LANE_BY_LANE(run_clz, leading_zeros(type, a));
static LANE_BY_LANE(run_bfind, find_bit(type, a, false));
static LANE_BY_LANE(run_bfind_shift, find_bit(type, a, true));
static LANE_BY_LANE(run_brev, reverse(type, a));
static LANE_BY_LANE(run_bfe, extract_field(type, a, b, c));
static LANE_BY_LANE(run_bfi, insert_field(a, b, c, d));
static LANE_BY_LANE(run_prmt, permute(joined(a, b), c));
static LANE_BY_LANE(run_szext, extract_field(type, a, 0, amount(in, b)));
static LANE_BY_LANE(run_bmsk, low_bits(amount(in, b)) << amount(in, a));

#define ON_PREDICATES(name, result)                                                                \
  void name(struct warp *warp, const struct instruction *in, uint32_t lanes) {                     \
    UNUSED uint32_t a = *row_of(warp, in->source[0]), b = *row_of(warp, in->source[1]);            \
    write_predicate(row_of(warp, in->destination[0]), result, lanes);                              \
  }                                                                                                \
  _Static_assert(true, "a semicolon follows")

static ON_PREDICATES(run_and_predicate, a & b);
static ON_PREDICATES(run_or_predicate, a | b);
static ON_PREDICATES(run_xor_predicate, a ^ b);
ON_PREDICATES(run_not_predicate, ~a);
static ON_PREDICATES(run_move_predicate, a);

static void decode_wrap_or_clamp(struct decoder *d) {
  int mode = take_one_of(d, ".wrap .clamp");
  if (mode < 0)
    reject_unknown(d);
  d->in.mode = mode;
  decode_plain(d);
}

const struct form bit_forms[] = {
    {"and", NULL, INTEGERS, decode_plain, run_and, 2},
    {"or", NULL, INTEGERS, decode_plain, run_or, 2},
    {"xor", NULL, INTEGERS, decode_plain, run_xor, 2},
    {"not", NULL, INTEGERS, decode_plain, run_not, 1},
    {"and", NULL, PRED, decode_plain, run_and_predicate, 2},
    {"or", NULL, PRED, decode_plain, run_or_predicate, 2},
    {"xor", NULL, PRED, decode_plain, run_xor_predicate, 2},
    {"not", NULL, PRED, decode_plain, run_not_predicate, 1},
    {"mov", NULL, PRED, decode_plain, run_move_predicate, 1},
    {"cnot", NULL, INTEGERS, decode_plain, run_cnot, 1},
    {"shl", NULL, INTEGERS, decode_plain, run_shl, 2},
    {"shr", NULL, INTEGERS, decode_plain, run_shr, 2},
    {"shf", ".l", INTEGERS, decode_wrap_or_clamp, run_shf_left, 3},
    {"shf", ".r", INTEGERS, decode_wrap_or_clamp, run_shf_right, 3},
    {"lop3", NULL, INTEGERS, decode_plain, run_lop3, 4},
    {"popc", NULL, INTEGERS, decode_plain, run_popc, 1},
    {"clz", NULL, INTEGERS, decode_plain, run_clz, 1},
    {"bfind", ".shiftamt", INTEGERS, decode_plain, run_bfind_shift, 1},
    {"bfind", NULL, INTEGERS, decode_plain, run_bfind, 1},
    {"brev", NULL, INTEGERS, decode_plain, run_brev, 1},
    {"bfe", NULL, INTEGERS, decode_plain, run_bfe, 3},
    {"bfi", NULL, INTEGERS, decode_plain, run_bfi, 4},
    {"prmt", NULL, INTEGERS, decode_plain, run_prmt, 3},
    {"szext", NULL, INTEGERS, decode_wrap_or_clamp, run_szext, 2},
    {"bmsk", NULL, INTEGERS, decode_wrap_or_clamp, run_bmsk, 2},
    {0},
};
