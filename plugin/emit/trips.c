// SPDX-License-Identifier: GPL-3.0-or-later
// The arithmetic of trips.h.
#include "gcc/bridge.h"

#include "emit/emit.h"
#include "emit/trips.h"

tree step_type(tree type) {
  return POINTER_TYPE_P(type) ? sizetype
                              : build_nonstandard_integer_type(TYPE_PRECISION(type), true);
}

tree variable_type(const loop_level *level) {
  return TYPE_MAIN_VARIANT(TREE_TYPE(level->variable));
}

tree step_size(const loop_level *level) {
  return level->descends ? fold_build1(NEGATE_EXPR, TREE_TYPE(level->step), level->step)
                         : level->step;
}

tree advance(tree value, tree distance) {
  tree type = TYPE_MAIN_VARIANT(TREE_TYPE(value));
  if (POINTER_TYPE_P(type))
    return fold_build_pointer_plus(value, distance);
  return fold_convert(type, binary(PLUS_EXPR, fold_convert(step_type(type), value), distance));
}

tree value_at(const loop_level *level, tree first, tree index) {
  return advance(first, binary(MULT_EXPR, level->step, index));
}

static bool has_own_type(tree value, tree bound) {
  return !POINTER_TYPE_P(TREE_TYPE(value)) &&
         !types_compatible_p(TREE_TYPE(value), TREE_TYPE(bound));
}

tree compared_bound(tree variable, tree bound) {
  bool is_as_written = !lang_GNU_Fortran() && has_own_type(variable, bound);
  return is_as_written ? bound : fold_convert(TYPE_MAIN_VARIANT(TREE_TYPE(variable)), bound);
}

// A bound that the variable cannot reach, so that the serial loop would overflow or never end, is
// taken to be the last value that it can.
static tree reachable_bound(const loop_level *level, tree first, tree bound) {
  tree type = variable_type(level), wide = TREE_TYPE(bound);
  tree last = fold_convert(wide, level->descends ? TYPE_MIN_VALUE(type) : TYPE_MAX_VALUE(type));
  if (TYPE_UNSIGNED(wide) && !TYPE_UNSIGNED(type)) { // Negative values then compare highest.
    tree is_negative = compare(LT_EXPR, first, integer_zero_node);
    last = level->descends ? choose(is_negative, last, integer_zero_node)
                           : choose(is_negative, build_all_ones_cst(wide), last);
  }
  return fold_convert(type, binary(level->descends ? MAX_EXPR : MIN_EXPR, bound, last));
}

static tree passes_test(const loop_level *level, tree value, tree bound) {
  return compare(level->condition, fold_convert(TREE_TYPE(bound), value), bound);
}

tree narrowed_bound(const loop_level *level, tree first, tree bound) {
  if (!has_own_type(first, bound))
    return bound;
  return choose(passes_test(level, first, bound), reachable_bound(level, first, bound), first);
}

bool is_inclusive(const loop_level *level) {
  return level->condition == LE_EXPR || level->condition == GE_EXPR;
}

// `number` + `more`, or the largest count if that is less.
static tree as_count(tree number, int more) {
  if (TYPE_PRECISION(TREE_TYPE(number)) + more > TYPE_PRECISION(COUNT_TYPE))
    number = binary(MIN_EXPR, number, add_constant(TYPE_MAX_VALUE(COUNT_TYPE), -more));
  return add_constant(fold_convert(COUNT_TYPE, number), more);
}

// The distance between two values always fits the unsigned type, even if not the signed one.
tree count_trips(const loop_level *level, tree first, tree bound) {
  tree type = TREE_TYPE(level->step);
  tree end = has_own_type(first, bound) ? reachable_bound(level, first, bound) : bound;
  tree low = level->descends ? end : first, high = level->descends ? first : end;
  tree span = binary(MINUS_EXPR, fold_convert(type, high), low), size = step_size(level);
  if (level->condition == NE_EXPR)
    return as_count(binary(TRUNC_DIV_EXPR, span, size), 0);
  tree count =
      is_inclusive(level)
          ? as_count(binary(TRUNC_DIV_EXPR, span, size), 1)
          : as_count(add_constant(binary(TRUNC_DIV_EXPR, add_constant(span, -1), size), 1), 0);
  return choose(passes_test(level, first, bound), count, integer_zero_node);
}

tree trip_count(const loop_level *level, tree first, tree bound) {
  return evaluate(count_trips(level, first, bound));
}

tree step_of_level(const loop_level *level, tree amount, bool subtracts) {
  tree type = step_type(variable_type(level)), step = fold_convert(type, amount);
  return subtracts ? fold_build1(NEGATE_EXPR, type, step) : step;
}

// The front ends fold `i != MAX` to `i < MAX`, even if the loop counts down, and `i != 0` likewise.
static bool was_written_as_not_equal(const loop_level *level) {
  tree type = variable_type(level), bound = level->upper.offset;
  if (TREE_CODE(type) != INTEGER_TYPE || level->upper.factor || TREE_CODE(bound) != INTEGER_CST ||
      has_own_type(level->variable, bound))
    return false;
  if (level->condition == LT_EXPR)
    return integer_all_onesp(level->step) && tree_int_cst_equal(bound, TYPE_MAX_VALUE(type));
  return level->condition == GT_EXPR && integer_onep(level->step) &&
         tree_int_cst_equal(bound, TYPE_MIN_VALUE(type));
}

void find_direction(loop_level *level) {
  if (was_written_as_not_equal(level))
    level->condition = NE_EXPR;
  if (level->condition == NE_EXPR) // The step is one element, up or down.
    level->descends = TREE_CODE(level->step) == INTEGER_CST && tree_int_cst_sign_bit(level->step);
  else
    level->descends = level->condition == GT_EXPR || level->condition == GE_EXPR;
}

// The optimisers take it that a signed or pointer variable does not wrap. Of an unsigned one they
// know that only from the loop's test, which must then be on the variable itself.
bool tests_own_value(const loop_level *level) {
  return TREE_CODE(variable_type(level)) == INTEGER_TYPE && TYPE_UNSIGNED(variable_type(level)) &&
         (level->condition == LT_EXPR || level->condition == GT_EXPR) &&
         integer_onep(step_size(level));
}

tree advance_as_stride(tree value, tree step) {
  tree type = TREE_TYPE(value);
  if (TREE_CODE(type) == INTEGER_TYPE && TYPE_PRECISION(type) >= TYPE_PRECISION(integer_type_node))
    return binary(PLUS_EXPR, value, step);
  return advance(value, step);
}
