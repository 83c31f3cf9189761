// Moves between registers, and conversions of addresses between state spaces.
#include "decode/decoder.h"

LANEWISE(run_move, a);

// A vector's elements are all read before any is written.
static void run_move_vector(struct warp *warp, const struct instruction *in, uint32_t lanes) {
  row elements[4];
  for (int i = 0; i < in->vector; i++)
    write_row(elements[i], row_of(warp, in->source[i]), ALL_LANES);
  for (int i = 0; i < in->vector; i++)
    write_row(row_of(warp, in->destination[i]), elements[i], lanes);
}

static void run_pack(struct warp *warp, const struct instruction *in, uint32_t lanes) {
  uint64_t bits = in->type.bits / in->vector;
  row packed = {0};
  for (uint64_t i = 0; i < in->vector; i++)
    for (int lane = 0; lane < WARP_SIZE; lane++)
      packed[lane] |= (row_of(warp, in->source[i])[lane] & ((1ull << bits) - 1)) << i * bits;
  write_row(row_of(warp, in->destination[0]), packed, lanes);
}

static void run_unpack(struct warp *warp, const struct instruction *in, uint32_t lanes) {
  uint64_t bits = in->type.bits / in->vector;
  row rest;
  write_row(rest, row_of(warp, in->source[0]), ALL_LANES);
  for (int i = 0; i < in->vector; i++) {
    write_row(row_of(warp, in->destination[i]), rest, lanes);
    for (int lane = 0; lane < WARP_SIZE; lane++)
      rest[lane] >>= bits;
  }
}

static void decode_mov(struct decoder *d) {
  struct instruction *in = &d->in;
  take_one_of(d, ".v2 .v4");
  int written = read_vector(d, in->type, true, in->destination);
  int read = read_vector(d, in->type, false, in->source);
  in->vector = MAX(written, read);
  if (in->vector > 1)
    in->run = written == read ? run_move_vector : written == 1 ? run_pack : run_unpack;
}

// On a GPU, the generic address of a .local variable is the same in every thread. Here it names its
// thread, so that another's use of it is caught.
static LANEWISE(run_local_to_generic, a + local_window(warp, lane));
static LANEWISE(run_local_to_warp, a + local_window(warp, WARP_SIZE));
static LANE_BY_LANE(run_generic_to_local, is_own_local(warp, lane, a) ? a & 0xffffff : a);

// GCC's code with -mgomp keeps one pointer into every lane's .local memory for the whole warp.
static bool has_soft_stack(const struct symbol *function) {
  FOR_EACH (used, function->uses)
    if (text_is((*used)->as.name, "__nvptx_stacks"))
      return true;
  return false;
}

static enum space take_space(struct decoder *d) {
  enum space space = take_one_of(d, ".global .const .shared .local .param");
  if (space == GENERIC && take(d, ".shared::cta"))
    return SHARED;
  if (space == GENERIC)
    reject_unknown(d);
  return space;
}

static void decode_cvta(struct decoder *d) {
  bool to_space = take(d, ".to");
  enum space space = take_space(d);
  decode_plain(d);
  uint64_t base = window_base(window_for(space));
  if (space != LOCAL)
    d->in.source[1] = constant(d, to_space ? -base : base);
  else if (to_space)
    d->in.run = run_generic_to_local;
  else
    d->in.run = has_soft_stack(d->function) ? run_local_to_warp : run_local_to_generic;
}

static bool is_in_space(uint64_t address, enum space space) {
  if (address >> 56 != window_for(space))
    return false;
  const struct allocation *allocation = space == CONST ? find_allocation(address, NULL) : NULL;
  return space != CONST || (allocation && allocation->kind == CONSTANT);
}

static void run_isspacep(struct warp *warp, const struct instruction *in, uint32_t lanes) {
  uint32_t outcome = 0;
  FOR_EACH_LANE (lane, lanes)
    outcome |= (uint32_t)is_in_space(row_of(warp, in->source[0])[lane], in->space) << lane;
  write_predicate(row_of(warp, in->destination[0]), outcome, lanes);
}

static void decode_isspacep(struct decoder *d) {
  d->in.space = take_space(d), d->in.type = U64;
  decode_plain(d);
}

static void run_alloca(struct warp *warp, const struct instruction *in, uint32_t lanes) {
  uint64_t limit = warp->grid->launch.gpu->stack_limit;
  FOR_EACH_LANE (lane, lanes) {
    uint64_t size = row_of(warp, in->source[0])[lane] & mask_of(in->type);
    if (size > limit)
      fault(warp, lane, CUDA_ERROR_ILLEGAL_ADDRESS,
            "stack overflow: alloca of %lu bytes, and the limit is %lu", size, limit);
    row_of(warp, in->destination[0])[lane] = grow_stack(warp, lane, size, in->offset);
  }
}

static void decode_alloca(struct decoder *d) {
  decode_plain(d);
  d->in.offset = d->lexer.token == NUMBER ? expect_integer(&d->lexer) : 8;
  d->code->uses_stack = true;
}

static LANEWISE(run_stacksave, warp->stack_top[lane]);

static void run_stackrestore(struct warp *warp, const struct instruction *in, uint32_t lanes) {
  FOR_EACH_LANE (lane, lanes) {
    uint64_t top = row_of(warp, in->source[0])[lane] & mask_of(in->type);
    if (top < STACK_START || top > warp->stack_top[lane])
      fault(warp, lane, CUDA_ERROR_ILLEGAL_ADDRESS, "bad address: %#lx is not from stacksave", top);
    warp->stack_top[lane] = top;
  }
}

static void decode_stackrestore(struct decoder *d) {
  d->in.source[0] = read_source(d, d->in.type);
}

const struct form move_forms[] = {
    {"mov", NULL, NUMBERS | F16, decode_mov, run_move, 0},
    {"cvta", NULL, INTEGERS, decode_cvta, run_add, 1},
    {"isspacep", NULL, NO_TYPE, decode_isspacep, run_isspacep, 1},
    {"alloca", NULL, INTEGERS, decode_alloca, run_alloca, 1},
    {"stacksave", NULL, INTEGERS, decode_plain, run_stacksave, 0},
    {"stackrestore", NULL, INTEGERS, decode_stackrestore, run_stackrestore, 0},
    {0},
};
