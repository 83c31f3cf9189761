// Comparison and selection. A comparison's `from` is the type compared, `mode` the relations that
// make it true, and `submode` how it is combined with a third source.
#include "decode/decoder.h"

#include <math.h>

enum combination { ALONE, AND, OR, XOR };

static uint32_t combine(enum combination how, uint32_t a, uint32_t b) {
  return how == ALONE ? a : how == AND ? a & b : how == OR ? a | b : a ^ b;
}

static inline void write_outcome(struct warp *warp, const struct instruction *in, uint32_t outcome,
                                 uint32_t lanes) {
  uint32_t other = *row_of(warp, in->source[2]);
  write_predicate(row_of(warp, in->destination[0]), combine(in->submode, outcome, other), lanes);
  if (in->destination[1])
    write_predicate(row_of(warp, in->destination[1]), combine(in->submode, ~outcome, other), lanes);
}

#define RELATION(x, y) ((x) < (y) ? LESS : (x) == (y) ? EQUAL : (x) > (y) ? GREATER : UNORDERED)

#define COMPARISON(name, relation)                                                                 \
  void name(struct warp *warp, const struct instruction *in, uint32_t lanes) {                     \
    UNUSED struct type from = in->from;                                                            \
    uint64_t outcome = 0, accepted = in->mode;                                                     \
    for (uint64_t lane = 0; lane < WARP_SIZE; lane++) {                                            \
      UNUSED uint64_t a = row_of(warp, in->source[0])[lane],                                       \
                      b = row_of(warp, in->source[1])[lane];                                       \
      outcome |= (uint64_t)(((uint64_t)(relation)&accepted) != 0) << lane;                         \
    }                                                                                              \
    write_outcome(warp, in, outcome, lanes);                                                       \
  }                                                                                                \
  _Static_assert(true, "a semicolon follows")

// The bits that `testp` has in its mode.
enum { ZERO = 1, SUBNORMAL = 2, NORMAL = 4, INFINITE = 8, NOT_A_NUMBER = 16 };
#define CLASS(x) __builtin_fpclassify(NOT_A_NUMBER, INFINITE, NORMAL, SUBNORMAL, ZERO, x)

COMPARISON(run_compare_integers, RELATION(order_of(from, a), order_of(from, b)));
static COMPARISON(run_compare_f32, RELATION(as_f32(a), as_f32(b)));
static COMPARISON(run_compare_f64, RELATION(as_f64(a), as_f64(b)));
static COMPARISON(run_test_f32, CLASS(as_f32(a)));
static COMPARISON(run_test_f64, CLASS(as_f64(a)));

void run_select(struct warp *warp, const struct instruction *in, uint32_t lanes) {
  row results;
  write_row(results, row_of(warp, in->source[1]), ALL_LANES);
  write_row(results, row_of(warp, in->source[0]), *row_of(warp, in->source[2]));
  write_row(row_of(warp, in->destination[0]), results, lanes);
}

static void choose_comparison(struct decoder *d, struct type type) {
  d->in.from = type, d->in.type = PREDICATE_TYPE;
  if (!type.kind || (type.kind == FLOAT && type.bits < 32))
    reject_unknown(d);
  d->in.run = type.kind != FLOAT ? run_compare_integers
              : type.bits == 32  ? run_compare_f32
                                 : run_compare_f64;
  take_floating_modifiers(d);
}

static void read_comparison(struct decoder *d, struct type type) {
  // Each is at the position that is its set of relations, less one.
  int relations =
      1 + take_one_of(d, ".lt .eq .le .gt .ne .ge .num .nan .ltu .equ .leu .gtu .neu .geu");
  if (!relations)
    relations = 1 + take_one_of(d, ".lo - .ls .hi - .hs");
  if (!relations)
    reject_unknown(d);
  choose_comparison(d, type);
  d->in.mode = relations, d->in.submode = 1 + take_one_of(d, ".and .or .xor");
  d->in.source[0] = read_source(d, type), d->in.source[1] = read_source(d, type);
  if (d->in.submode)
    d->in.source[2] = read_source(d, PREDICATE_TYPE);
}

static void decode_setp(struct decoder *d) {
  read_destination_pair(d);
  read_comparison(d, d->in.type);
}

// Makes a helper of the comparison that has been decoded, and the instruction a choice by it.
static void select_by_comparison(struct decoder *d, operand destination, operand yes, operand no) {
  struct instruction comparison = d->in;
  comparison.guard = SINK, comparison.counted = false;
  d->in.run = run_select, d->in.destination[0] = destination;
  d->in.source[0] = yes, d->in.source[1] = no, d->in.source[2] = emit_helper(d, comparison);
}

static void decode_set(struct decoder *d) {
  operand destination = read_destination(d);
  operand yes = constant(d, d->in.type.kind == FLOAT ? f32_bits(1) : UINT64_MAX);
  read_comparison(d, d->in.from);
  select_by_comparison(d, destination, yes, constant(d, 0));
}

static void decode_slct(struct decoder *d) {
  operand destination = read_destination(d), yes = read_source(d, d->in.type),
          no = read_source(d, d->in.type);
  choose_comparison(d, d->in.from);
  d->in.mode = GREATER | EQUAL;
  d->in.source[0] = read_source(d, d->in.from), d->in.source[1] = constant(d, 0);
  select_by_comparison(d, destination, yes, no);
}

static void decode_selp(struct decoder *d) {
  decode_plain(d);
  d->in.source[2] = read_source(d, PREDICATE_TYPE);
}

// Zero counts as normal.
static void decode_testp(struct decoder *d) {
  static const uint8_t classes[] = {ZERO | SUBNORMAL | NORMAL,
                                    INFINITE,
                                    NOT_A_NUMBER - 1,
                                    NOT_A_NUMBER,
                                    ZERO | NORMAL,
                                    SUBNORMAL};
  int test = take_one_of(d, ".finite .infinite .number .notanumber .normal .subnormal");
  if (test < 0)
    reject_unknown(d);
  d->in.mode = classes[test];
  decode_plain(d);
}

const struct form comparison_forms[] = {
    {"setp", NULL, NUMBERS, decode_setp, NULL, 0},
    {"set", NULL, INTEGERS | F32, decode_set, NULL, 0},
    {"selp", NULL, NUMBERS, decode_selp, run_select, 2},
    {"slct", NULL, NUMBERS, decode_slct, NULL, 0},
    {"testp", NULL, F32, decode_testp, run_test_f32, 1},
    {"testp", NULL, F64, decode_testp, run_test_f64, 1},
    {0},
};
