// `atom` and `red`. The lanes of a warp take effect one by one, from one that the seed chooses.
#include "decode/decoder.h"

#include <math.h>

#define OPERATIONS ".and .or .xor .cas .exch .add .inc .dec .min .max"
enum { AND, OR, XOR, CAS, EXCH, ADD, INC, DEC, LEAST, GREATEST };

static float flushed(float x) {
  return fabsf(x) < 0x1p-126f ? copysignf(0, x) : x;
}

static uint64_t sum(struct type type, uint64_t a, uint64_t b) {
  if (type.kind != FLOAT)
    return a + b;
  return type.bits == 64 ? f64_bits(as_f64(a) + as_f64(b))
                         : f32_bits(flushed(flushed(as_f32(a)) + flushed(as_f32(b))));
}

static uint64_t updated(const struct instruction *in, uint64_t old, uint64_t b, uint64_t c) {
  switch (in->mode) {
  case AND: return old & b;
  case OR: return old | b;
  case XOR: return old ^ b;
  case CAS: return old == b ? c : old;
  case EXCH: return b;
  case ADD: return sum(in->type, old, b);
  case INC: return old >= b ? 0 : old + 1;
  case DEC: return !old || old > b ? b : old - 1;
  case LEAST: return order_of(in->type, b) < order_of(in->type, old) ? b : old;
  default: return order_of(in->type, b) > order_of(in->type, old) ? b : old;
  }
}

// The host's threads may be updating pinned or managed memory too.
static bool replace(struct place place, int size, uint64_t old, uint64_t new) {
  if (place.key) {
    write_place(place, size, new);
    return true;
  }
  return size == 8   ? __sync_bool_compare_and_swap((uint64_t *)place.bytes, old, new)
         : size == 4 ? __sync_bool_compare_and_swap((uint32_t *)place.bytes, old, new)
                     : __sync_bool_compare_and_swap((uint16_t *)place.bytes, old, new);
}

// Returns whether it changed the memory.
static bool update(struct warp *warp, const struct instruction *in, int lane) {
  struct place place = locate(warp, lane, in, address_in_lane(warp, in, lane), UPDATE);
  int size = in->type.bits / 8;
  uint64_t mask = mask_of(in->type), old, new;
  do {
    old = read_place(place, size);
    new = updated(in, old, row_of(warp, in->source[1])[lane] & mask,
                  row_of(warp, in->source[2])[lane]) &
          mask;
  } while (new != old && !replace(place, size, old, new));
  row_of(warp, in->destination[0])[lane] = old;
  return new != old;
}

static void run_atomic(struct warp *warp, const struct instruction *in, uint32_t lanes) {
  int first = __builtin_ctz(lanes);
  uint64_t address = address_in_lane(warp, in, first);
  uint32_t earlier = ALL_LANES << random_below(&warp->grid->random, WARP_SIZE);
  bool changed = false;
  FOR_EACH_LANE (lane, lanes & earlier)
    changed |= update(warp, in, lane);
  FOR_EACH_LANE (lane, lanes & ~earlier)
    changed |= update(warp, in, lane);
  warp->grid->atomics += __builtin_popcount(lanes);
  warp->last_load = 0;
  if (changed)
    warp->fruitless_polls = warp->grid->idle_turns = 0;
  else if (in->destination[0] && in->mode != LEAST && in->mode != GREATEST)
    note_poll(warp, address, row_of(warp, in->destination[0])[first]);
}

static void decode_red(struct decoder *d) {
  int operation = take_one_of(d, OPERATIONS);
  if (operation < 0 || d->in.type.bits < 16 || (d->in.type.kind == FLOAT && operation != ADD))
    reject_unknown(d);
  d->in.mode = operation;
  take_memory_modifiers(d);
  read_address(d);
  for (int i = 1; i <= (operation == CAS ? 2 : 1); i++)
    d->in.source[i] = read_source(d, d->in.type);
}

static void decode_atom(struct decoder *d) {
  d->in.destination[0] = read_destination(d);
  decode_red(d);
}

const struct form atomic_forms[] = {
    {"atom", NULL, NUMBERS, decode_atom, run_atomic, 0},
    {"red", NULL, NUMBERS, decode_red, run_atomic, 0},
    {0},
};
