// Loop nests in canonical form. The serial loop never overflows, though it may end on its type's
// last value, and the distance between its bounds need not fit in the type.

#include <inttypes.h>
#include <stddef.h>

#include "generator.h"

static const struct iterator_type types[] = {
    {"int", 32, true, NULL},
    {"int", 32, true, NULL},
    {"unsigned", 32, false, NULL},
    {"long long", 64, true, NULL},
    {"u64", 64, false, NULL},
    {"short", 16, true, NULL},
    {"unsigned short", 16, false, NULL},
    {"signed char", 8, true, NULL},
    {"unsigned char", 8, false, NULL},
    {"i128", 128, true, NULL},
    {"u128", 128, false, NULL},
    {"char *", 12, false, "chars"},
    {"record *", 12, false, "records"},
};

static u128 last_position(const struct iterator_type *type) {
  return ~(u128)0 >> (128 - type->bits);
}

static u128 zero_position(const struct iterator_type *type) {
  return type->is_signed ? (u128)1 << (type->bits - 1) : 0;
}

static u128 lesser(u128 a, u128 b) {
  return a < b ? a : b;
}

static u128 choose_step(const struct loop *loop, int steps) {
  u128 last = last_position(loop->type);
  u128 most = lesser(last / (steps ? steps : 1), last - zero_position(loop->type));
  if (chance(45))
    return 1;
  if (chance(70))
    return lesser(between(2, 9), most);
  return chance(50) ? most : 1 + up_to(most - 1);
}

// The lowest position of a walk that covers `extent`.
static u128 choose_lowest(const struct iterator_type *type, u128 extent) {
  u128 room = last_position(type) - extent;
  u128 nudge = chance(60) ? 0 : up_to(lesser(room, 3));
  u128 middle = last_position(type) / 2;
  switch (below(8)) {
  case 0: return nudge;
  case 1: return room - nudge;
  case 2: return lesser(room, middle - lesser(middle, extent / 2));
  case 3: return up_to(room);
  default: return lesser(room, zero_position(type) + nudge);
  }
}

static u128 advance(const struct loop *loop, u128 position, u128 distance) {
  return loop->descends ? position - distance : position + distance;
}

// Any bound will do that lies after the last iteration and not after the value that ends the loop.
static void choose_bound(struct loop *loop) {
  u128 end = advance(loop, loop->first, loop->trips * loop->step);
  u128 behind = loop->descends ? last_position(loop->type) - end : end;
  u128 slack = loop->trips ? loop->step : chance(50) ? behind : lesser(behind, 5);
  loop->inclusive = slack > 0 && chance(40);
  u128 back = slack > 0 && chance(50) ? up_to(slack - 1) : 0;
  loop->bound = advance(loop, end, -(back + loop->inclusive));
}

static void plan_loop(struct loop *loop, int most_trips, bool room_before_first) {
  loop->type = &PICK(types);
  loop->descends = chance(40);
  loop->trips = chance(5) ? 0 : between(1, most_trips);
  int steps = loop->trips + room_before_first;
  loop->step = choose_step(loop, steps);
  u128 extent = steps * loop->step;
  u128 lowest = choose_lowest(loop->type, extent);
  loop->first =
      advance(loop, loop->descends ? lowest + extent : lowest, room_before_first ? loop->step : 0);
  choose_bound(loop);
}

// Loops of a non-rectangular nest share a type and stay far from its limits.
static void plan_dependent_loop(struct nest *nest, int level, const struct iterator_type *type,
                                int most_trips) {
  struct loop *loop = &nest->loops[level];
  loop->type = type;
  loop->descends = chance(40);
  loop->trips = between(1, most_trips);
  loop->step = chance(60) ? 1 : between(2, 3);
  loop->first = (type->is_signed ? zero_position(type) : 2000) + between(-4, 4);
  choose_bound(loop);
  if (level == 0 || (level > 1 && chance(30)))
    return;
  loop->outer = below(level);
  int least = type->array ? 0 : -2, most = type->array ? 1 : 2;
  int outer_step = (int)nest->loops[loop->outer].step;
  // The specification wants the trip count to change by a whole number per outer iteration.
  do {
    loop->first_factor = chance(40) ? 0 : between(least, most);
    loop->bound_factor = chance(40) ? 0 : between(least, most);
  } while ((!loop->first_factor && !loop->bound_factor) ||
           (loop->bound_factor - loop->first_factor) * outer_step % (int)loop->step != 0);
}

static bool continues(const struct loop *loop, u128 position, u128 bound) {
  return position == bound ? loop->inclusive : (position > bound) == loop->descends;
}

static void count_iterations(struct nest *nest, int level, u128 positions[]) {
  if (level == nest->depth) {
    nest->iterations++;
    return;
  }
  const struct loop *loop = &nest->loops[level];
  u128 moved = positions[loop->outer] - nest->loops[loop->outer].first;
  u128 bound = loop->bound + loop->bound_factor * moved;
  positions[level] = loop->first + loop->first_factor * moved;
  nest->has_empty_loop |= !continues(loop, positions[level], bound);
  while (continues(loop, positions[level], bound)) {
    count_iterations(nest, level + 1, positions);
    positions[level] = advance(loop, positions[level], loop->step);
  }
}

static void draft_nest(struct nest *nest, struct nest_limits limits) {
  static const int depths[] = {1, 1, 1, 1, 1, 2, 2, 2, 3, 3, 4};
  static const int most_trips[] = {0, 100, 12, 6, 4};
  *nest = (struct nest){.depth = PICK(depths)};
  nest->collapsed = nest->depth;
  nest->rectangular = limits.rectangular || nest->depth == 1 || chance(55);
  // GCC's parser does not recognise an outer iterator that is promoted to int, nor GCC 11's a
  // pointer.
  const struct iterator_type *common_type;
  do
    common_type = &PICK(types);
  while (common_type->array ? only_openmp_5_0 : common_type->bits < 32);
  int most = chance(25) ? 3 : most_trips[nest->depth];
  for (int level = 0; level < nest->depth; level++) {
    if (nest->rectangular)
      plan_loop(&nest->loops[level], most, limits.room_before_first);
    else
      plan_dependent_loop(nest, level, common_type, most);
    nest->loops[level].declared_before = !limits.local_iterators && chance(35);
  }
  count_iterations(nest, 0, (u128[MAX_DEPTH]){0});
}

void plan_nest(struct nest *nest, struct nest_limits limits) {
  do
    draft_nest(nest, limits);
  while (nest->iterations > limits.iterations);
}

// `value` is in two's complement.
static const char *integer(const char *type_name, u128 value) {
  if (value + 100000 < 200000)
    return format("(%s)%d", type_name, (int)value);
  if ((u128)(int64_t)value == value || value >> 64 == 0)
    return format("(%s)%s0x%" PRIx64 "ull", type_name, value >> 64 ? "(long long)" : "",
                  (uint64_t)value);
  return format("(%s)U128(0x%" PRIx64 ", 0x%" PRIx64 ")", type_name, (uint64_t)(value >> 64),
                (uint64_t)value);
}

static const char *distance_type(const struct iterator_type *type) {
  return type->array ? "long" : type->name;
}

static const char *hidden_operand(const struct iterator_type *type, u128 value, const char *stem) {
  const char *name = fresh_name(stem);
  line("%s %s = hide(%s);", distance_type(type), name, integer(distance_type(type), value));
  return name;
}

// A constant, or a variable whose value the compiler does not know.
static const char *operand(const struct iterator_type *type, u128 value, const char *stem) {
  return chance(50) ? integer(distance_type(type), value) : hidden_operand(type, value, stem);
}

static const char *limit_text(const struct nest *nest, const struct loop *loop, u128 position,
                              int factor, const char *stem) {
  const struct iterator_type *type = loop->type;
  const struct loop *outer = &nest->loops[loop->outer];
  u128 zero = zero_position(type);
  u128 value = position - zero - factor * (outer->first - zero);
  if (factor == 0 && type->array)
    return format("%s + %s", type->array, operand(type, value, stem));
  // GCC's parser rejects a condition that it can fold to false, such as `u < 0`.
  if (loop->trips == 0)
    return hidden_operand(type, value, stem);
  if (factor == 0)
    return operand(type, value, stem);
  if (factor == 1 && value == 0)
    return outer->name;
  const char *offset = operand(type, value, stem);
  if (factor == 1)
    return format("%s + %s", outer->name, offset);
  if (factor == -1)
    return format("%s - %s", offset, outer->name);
  return format("%s * %s + %s", operand(type, factor, "factor"), outer->name, offset);
}

// A bound of a wider type than the iterator's. That of an empty loop may be out of the iterator's
// range, and would give it iterations if it were cut to fit.
static const char *wide_bound_text(const struct loop *loop) {
  static const struct iterator_type wider[] = {{"long long", 64, true, NULL},
                                               {"i128", 128, true, NULL}};
  u128 value = loop->bound - zero_position(loop->type);
  if (loop->trips == 0)
    value = advance(loop, loop->first - zero_position(loop->type),
                    between(1, 9) - ((u128)1 << loop->type->bits));
  return hidden_operand(&wider[loop->type->bits == 64 || chance(30)], value, "bound");
}

static const char *condition_text(const struct loop *loop, const char *bound, bool unequal) {
  if (unequal)
    return format("%s != %s", loop->name, bound);
  const char *equals = loop->inclusive ? "=" : "";
  if (chance(15))
    return format("%s %c%s %s", bound, loop->descends ? '<' : '>', equals, loop->name);
  return format("%s %c%s %s", loop->name, loop->descends ? '>' : '<', equals, bound);
}

static const char *increment_text(const struct loop *loop, bool unequal) {
  const char *name = loop->name;
  char sign = loop->descends ? '-' : '+';
  if (loop->step == 1 && (unequal || chance(70)))
    return chance(50) ? format("%s%c%c", name, sign, sign) : format("%c%c%s", sign, sign, name);
  bool negated = (loop->type->is_signed || loop->type->array) && chance(25);
  if (negated)
    sign = loop->descends ? '+' : '-';
  const char *step = operand(loop->type, negated ? -loop->step : loop->step, "step");
  if (chance(70))
    return format("%s %c= %s", name, sign, step);
  if (sign == '+' && chance(50))
    return format("%s = %s + %s", name, step, name);
  return format("%s = %s %c %s", name, name, sign, step);
}

void declare_nest(struct nest *nest) {
  for (struct loop *loop = nest->loops; loop < nest->loops + nest->depth; loop++) {
    loop->name = fresh_name("i");
    const char *declaration = format("%s %s", loop->type->name, loop->name);
    if (loop->declared_before)
      line("%s;", declaration);
    bool lands_on_bound = loop->step == 1 && loop->bound == advance(loop, loop->first, loop->trips);
    bool unequal = nest->rectangular && lands_on_bound && chance(30);
    const char *first = limit_text(nest, loop, loop->first, loop->first_factor, "first");
    bool is_wide = nest->rectangular && !unequal && !loop->type->array && loop->type->bits <= 64 &&
                   chance(loop->trips ? 15 : 60);
    const char *bound = is_wide ? wide_bound_text(loop)
                                : limit_text(nest, loop, loop->bound, loop->bound_factor, "bound");
    const char *condition = condition_text(loop, bound, unequal);
    loop->header = format("for (%s = %s; %s; %s)", loop->declared_before ? loop->name : declaration,
                          first, condition, increment_text(loop, unequal));
  }
}

void open_nest(const struct nest *nest) {
  for (int level = 0; level < nest->depth; level++) {
    write_transformations(&nest->loops[level]);
    open_block("%s {", nest->loops[level].header);
  }
}

void close_nest(const struct nest *nest) {
  for (int level = 0; level < nest->depth; level++)
    close_block();
}

static const char *iterator_value(const struct loop *loop) {
  return loop->type->array ? format("(%s - %s)", loop->name, loop->type->array) : loop->name;
}

void mix_iterator(const struct loop *loop, const char *key) {
  line("MIX(%s, %s);", key, iterator_value(loop));
  if (loop->type->bits > 64)
    line("MIX(%s, %s >> 64);", key, loop->name);
}

const char *logical_index(const struct loop *loop) {
  const char *wide = loop->type->bits > 64 ? "u128" : "u64";
  const char *now = format("(%s)%s", wide, iterator_value(loop));
  const char *first = integer(wide, loop->first - zero_position(loop->type));
  return format("(%s - %s) / %s", loop->descends ? first : now, loop->descends ? now : first,
                integer(wide, loop->step));
}
