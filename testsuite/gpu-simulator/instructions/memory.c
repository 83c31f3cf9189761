// Loads, stores and fences. The first source is the address; a store's values follow it.
#include "decode/decoder.h"

// The most turns that a warp misses between reading a place and writing to it.
enum { RACE_WINDOW = 24 };

// Returns whether they are the same in all of `lanes`.
static inline bool find_addresses(const struct warp *warp, const struct instruction *in,
                                  uint32_t lanes, uint64_t *restrict addresses) {
  uint64_t first = address_in_lane(warp, in, __builtin_ctz(lanes)), differences = 0;
  for (uint64_t lane = 0; lane < WARP_SIZE; lane++) {
    addresses[lane] = address_in_lane(warp, in, lane);
    differences |= (addresses[lane] ^ first) & lane_selector(lanes, lane);
  }
  return !differences && in->space != LOCAL && first >> 56 != LOCAL_WINDOW;
}

// Whether each lane's element follows the last one's, so that they can be moved as vectors.
static inline bool is_coalesced(struct type type, const uint64_t *offsets) {
  uint64_t differences = 0;
  for (uint64_t lane = 0; lane < WARP_SIZE; lane++)
    differences |= offsets[lane] ^ (offsets[0] + lane * (type.bits / 8));
  return !differences;
}

#define GATHER(element)                                                                            \
  if (is_coalesced(type, offsets))                                                                 \
    for (int lane = 0; lane < WARP_SIZE; lane++)                                                   \
      values[lane] = ((const element *)(base.bytes + offsets[0]))[lane];                           \
  else                                                                                             \
    for (int lane = 0; lane < WARP_SIZE; lane++)                                                   \
    values[lane] = *(const element *)(base.bytes + offsets[lane])

static inline void gather(struct type type, struct place base, const uint64_t *offsets,
                          uint64_t *restrict values) {
  switch (type.bits) {
  case 8: GATHER(uint8_t); break;
  case 16: GATHER(uint16_t); break;
  case 32: GATHER(uint32_t); break;
  default: GATHER(uint64_t);
  }
  for (int lane = 0; lane < WARP_SIZE; lane++)
    values[lane] = extend(type, values[lane] ^ base.key);
}

#define SCATTER(element)                                                                           \
  if (lanes == ALL_LANES && is_coalesced(type, offsets))                                           \
    for (int lane = 0; lane < WARP_SIZE; lane++)                                                   \
      ((element *)(base.bytes + offsets[0]))[lane] = values[lane] ^ base.key;                      \
  else                                                                                             \
    FOR_EACH_LANE (lane, lanes)                                                                    \
    *(element *)(base.bytes + offsets[lane]) = values[lane] ^ base.key

static inline void scatter(struct type type, struct place base, const uint64_t *restrict offsets,
                           const uint64_t *restrict values, uint32_t lanes) {
  switch (type.bits) {
  case 8: SCATTER(uint8_t); break;
  case 16: SCATTER(uint16_t); break;
  case 32: SCATTER(uint32_t); break;
  default: SCATTER(uint64_t);
  }
}

// Gives what one lane loads to all of `lanes`.
static void load_once(struct warp *warp, const struct instruction *in, uint64_t address,
                      uint32_t lanes) {
  int size = in->type.bits / 8;
  struct place place = locate(warp, __builtin_ctz(lanes), in, address, LOAD);
  for (int i = 0; i < in->vector; i++)
    fill_row(row_of(warp, in->destination[i]),
             extend(in->type, read_place(place_at(place, i * size), size)), lanes);
}

static void run_load(struct warp *warp, const struct instruction *in, uint32_t lanes) {
  row addresses, values;
  struct place base;
  int first = __builtin_ctz(lanes);
  bool uniform = find_addresses(warp, in, lanes, addresses);
  warp->last_load = addresses[first];
  if (uniform) {
    load_once(warp, in, addresses[first], lanes);
  } else if (locate_together(warp, in, lanes, LOAD, addresses, &base)) {
    for (int i = 0; i < in->vector; i++) {
      gather(in->type, place_at(base, i * in->type.bits / 8), addresses, values);
      write_row(row_of(warp, in->destination[i]), values, lanes);
    }
  } else {
    FOR_EACH_LANE (lane, lanes)
      load_once(warp, in, addresses[lane], 1u << lane);
  }
  warp->last_loaded = row_of(warp, in->destination[0])[first] & mask_of(in->type);
  if (in->polls)
    note_poll(warp, warp->last_load, warp->last_loaded);
}

static void store_once(struct warp *warp, const struct instruction *in, uint64_t address,
                       int lane) {
  int size = in->type.bits / 8;
  struct place place = locate(warp, lane, in, address, STORE);
  for (int i = 0; i < in->vector; i++)
    write_place(place_at(place, i * size), size, row_of(warp, in->source[1 + i])[lane]);
}

// Between a load and a store to the same place is where another warp's update would be lost.
static bool pause_before_store(struct warp *warp, const struct instruction *in, uint64_t address) {
  if (address != warp->last_load || !is_young(warp->grid) || in->space == LOCAL ||
      address >> 56 == LOCAL_WINDOW)
    return false;
  warp->last_load = 0;
  warp->delay = random_below(&warp->grid->random, RACE_WINDOW);
  warp->interrupted = warp->turn_over = true;
  warp->path->next = in;
  warp->grid->instructions--, warp->grid->active_lanes -= __builtin_popcount(warp->path->lanes);
  return true;
}

void run_store(struct warp *warp, const struct instruction *in, uint32_t lanes) {
  row addresses;
  struct place base;
  int first = __builtin_ctz(lanes);
  bool uniform = find_addresses(warp, in, lanes, addresses);
  if (pause_before_store(warp, in, addresses[first]))
    return;
  warp->grid->idle_turns = 0;
  if (uniform)
    store_once(warp, in, addresses[first], first);
  else if (locate_together(warp, in, lanes, STORE, addresses, &base))
    for (int i = 0; i < in->vector; i++)
      scatter(in->type, place_at(base, i * in->type.bits / 8), addresses,
              row_of(warp, in->source[1 + i]), lanes);
  else
    FOR_EACH_LANE (lane, lanes)
      store_once(warp, in, addresses[lane], lane);
}

// A part of a .param variable that is kept in rows; `mode` is its position in bits.
static LANEWISE(run_load_parameter, extend(type, a >> in->mode));
static LANEWISE(run_store_parameter, b ^ ((b ^ a << in->mode) & mask_of(type) << in->mode));

static struct binding *peek_parameter(struct decoder *d) {
  struct lexer start = d->lexer;
  struct binding *binding = consume(&d->lexer, "[") ? peek_binding(d) : NULL;
  d->lexer = start;
  return binding && binding->kind == IN_ROWS && binding->as.space == PARAM ? binding : NULL;
}

static uint64_t read_parameter_offset(struct decoder *d, const struct binding *parameter) {
  expect(&d->lexer, "["), advance(&d->lexer);
  uint64_t offset = read_offset(&d->lexer), size = d->in.type.bits / 8;
  expect(&d->lexer, "]"), consume(&d->lexer, ",");
  if (offset % size || offset >= parameter->as.size ||
      offset + size * d->in.vector > round_up(parameter->as.size, 8))
    reject(&d->lexer, "an access outside the parameter '%.*s'", SPELL(parameter->as.name));
  return offset;
}

// Makes an instruction for each element, of which the last is the one being read.
static void access_parameter(struct decoder *d, struct binding *parameter, uint64_t offset,
                             const operand *elements, enum access access) {
  struct instruction *in = &d->in;
  for (int i = 0; i < in->vector; i++, offset += in->type.bits / 8) {
    if (i) {
      APPEND(d->code->instructions, *in);
      in->counted = false;
    }
    operand part = rows_of(d, parameter) + ROW(offset / 8);
    bool whole = in->type.bits == 64 || in->type.bits == 8 * parameter->as.size;
    in->mode = offset % 8 * 8;
    in->run = access == LOAD ? run_load_parameter : whole ? run_move : run_store_parameter;
    in->destination[0] = access == LOAD ? elements[i] : part;
    in->source[0] = access == LOAD ? part : elements[i], in->source[1] = part;
  }
}

bool take_memory_modifiers(struct decoder *d) {
  d->in.space = take_one_of(d, ".global .const .shared .local .param");
  if (take(d, ".shared::cta"))
    d->in.space = SHARED;
  if (take_one_of(d, ".param::entry .param::func") >= 0)
    d->in.space = PARAM;
  take_one_of(d, ".cta .gpu .sys");
  return take_one_of(d, ".weak .volatile .relaxed .acquire .release .acq_rel") > 0;
}

static void take_access_modifiers(struct decoder *d) {
  d->in.polls = take_memory_modifiers(d);
  d->in.vector = 1 << (1 + take_one_of(d, ".v2 .v4"));
  while (take_one_of(
             d,
             ".nc .ca .cg .cs .lu .cv .wb .wt .L1::evict_normal .L1::evict_unchanged "
             ".L1::evict_first .L1::evict_last .L1::no_allocate .L2::64B .L2::128B .L2::256B") >= 0)
    continue;
}

static void read_elements(struct decoder *d, bool written, operand *elements) {
  if (read_vector(d, d->in.type, written, elements) != d->in.vector)
    reject(&d->lexer, "expected %d elements", d->in.vector);
}

static void decode_ld(struct decoder *d) {
  operand elements[4] = {SINK};
  take_access_modifiers(d);
  read_elements(d, true, elements);
  struct binding *parameter = peek_parameter(d);
  if (parameter) {
    access_parameter(d, parameter, read_parameter_offset(d, parameter), elements, LOAD);
  } else {
    memcpy(d->in.destination, elements, sizeof elements);
    read_address(d);
  }
}

static void decode_st(struct decoder *d) {
  operand elements[4] = {SINK};
  uint64_t offset = 0;
  take_access_modifiers(d);
  struct binding *parameter = peek_parameter(d);
  if (parameter)
    offset = read_parameter_offset(d, parameter);
  else
    read_address(d);
  read_elements(d, false, elements);
  if (parameter)
    access_parameter(d, parameter, offset, elements, STORE);
  else
    memcpy(&d->in.source[1], elements, sizeof elements);
}

// GCC makes an atomic load of a plain one and a fence.
static void run_fence(struct warp *warp, UNUSED const struct instruction *in,
                      UNUSED uint32_t lanes) {
  __atomic_thread_fence(__ATOMIC_ACQ_REL);
  if (warp->last_load)
    note_poll(warp, warp->last_load, warp->last_loaded);
  warp->last_load = 0;
}

static void decode_fence(struct decoder *d) {
  take_one_of(d, ".sc .acq_rel .acquire .release");
  if (take_one_of(d, ".cta .gl .gpu .sys") < 0)
    reject_unknown(d);
}

static void run_nothing(UNUSED struct warp *warp, UNUSED const struct instruction *in,
                        UNUSED uint32_t lanes) {}

static void decode_prefetch(struct decoder *d) {
  take_memory_modifiers(d);
  take_one_of(d, ".L1 .L2");
  read_address(d);
}

const struct form memory_forms[] = {
    {"ld", NULL, NUMBERS | F16, decode_ld, run_load, 0},
    {"ldu", NULL, NUMBERS, decode_ld, run_load, 0},
    {"st", NULL, NUMBERS | F16, decode_st, run_store, 0},
    {"membar", NULL, NO_TYPE, decode_fence, run_fence, 0},
    {"fence", NULL, NO_TYPE, decode_fence, run_fence, 0},
    {"prefetch", NULL, NO_TYPE, decode_prefetch, run_nothing, 0},
    {0},
};
