// SPDX-License-Identifier: GPL-3.0-or-later
// Makes the canonical loop of loop-nest.h, and turns ranges of it back into loops whose innermost
// is a plain counted one over the user's variable, as the vectoriser wants.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "emit/emit.h"
#include "lower/loops/loop-nest.h"

tree step_type(tree type) {
  return POINTER_TYPE_P(type) ? sizetype
                              : build_nonstandard_integer_type(TYPE_PRECISION(type), true);
}

static tree variable_type(const loop_level *level) {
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

static loop_bound read_bound(const loop_nest *nest, const loop_level *level, tree expr,
                             bool is_upper) {
  if (TREE_CODE(expr) != TREE_VEC)
    return {evaluate(is_upper ? compared_bound(level->variable, expr)
                              : fold_convert(variable_type(level), expr)),
            NULL_TREE, 0};
  loop_bound bound = {evaluate(TREE_VEC_ELT(expr, 2)), evaluate(TREE_VEC_ELT(expr, 1)), 0};
  while (nest->levels[bound.outer].variable != TREE_VEC_ELT(expr, 0))
    bound.outer++;
  return bound;
}

tree written_step(const loop_level *level, tree increment) {
  tree type = step_type(variable_type(level));
  switch (TREE_CODE(increment)) {
  case PREINCREMENT_EXPR:
  case POSTINCREMENT_EXPR: return build_one_cst(type);
  case PREDECREMENT_EXPR:
  case POSTDECREMENT_EXPR: return build_minus_one_cst(type);
  default: break;
  }
  tree sum = TREE_OPERAND(increment, 1);
  tree step =
      fold_convert(type, TREE_OPERAND(sum, TREE_OPERAND(sum, 1) == level->variable ? 0 : 1));
  return TREE_CODE(sum) == MINUS_EXPR ? fold_build1(NEGATE_EXPR, type, step) : step;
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

static void read_level(loop_nest *nest, tree loop, unsigned number) {
  loop_level *level = &nest->levels[number];
  tree start = TREE_VEC_ELT(OMP_FOR_INIT(loop), number),
       test = TREE_VEC_ELT(OMP_FOR_COND(loop), number);
  level->variable = TREE_OPERAND(start, 0);
  level->condition = TREE_CODE(test);
  level->location = EXPR_LOC_OR_LOC(test, input_location);
  level->lower = read_bound(nest, level, TREE_OPERAND(start, 1), false);
  level->upper = read_bound(nest, level, TREE_OPERAND(test, 1), true);
  level->step = evaluate(written_step(level, TREE_VEC_ELT(OMP_FOR_INCR(loop), number)));
  find_direction(level);
  nest->is_rectangular &= !level->lower.factor && !level->upper.factor;
}

tree bound_value(const loop_nest *nest, const loop_level *level, const loop_bound *bound) {
  if (!bound->factor)
    return bound->offset;
  const loop_level *outer = &nest->levels[bound->outer];
  tree value = fold_convert(variable_type(level), value_at(outer, outer->first, outer->index));
  if (POINTER_TYPE_P(TREE_TYPE(value)))
    return evaluate(advance(value, fold_convert(sizetype, bound->offset)));
  tree type = TREE_TYPE(compared_bound(value, bound->offset));
  tree product = binary(MULT_EXPR, fold_convert(step_type(type), value), bound->factor);
  return evaluate(fold_convert(type, binary(PLUS_EXPR, product, bound->offset)));
}

void measure_level(const loop_nest *nest, loop_level *level) {
  level->first = bound_value(nest, level, &level->lower);
  level->count = trip_count(level, level->first, bound_value(nest, level, &level->upper));
}

// The largest trip count that the types allow.
static widest_int most_trips(const loop_level *level) {
  if (TREE_CODE(level->count) == INTEGER_CST)
    return wi::to_widest(level->count);
  return wi::to_widest(TYPE_MAX_VALUE(TREE_TYPE(level->step))) + (int)is_inclusive(level);
}

static void count_rectangular(loop_nest *nest) {
  widest_int most = 1, limit = wi::to_widest(TYPE_MAX_VALUE(COUNT_TYPE));
  for (unsigned l = 0; l < nest->depth; l++) {
    loop_level *level = &nest->levels[l];
    measure_level(nest, level);
    level->final_value = value_at(level, level->first, level->count);
    if (l >= nest->collapsed)
      continue;
    most = wi::umin(most, limit) * wi::umin(most_trips(level), limit);
    nest->trips = l == 0                   ? level->count
                  : wi::leu_p(most, limit) ? evaluate(binary(MULT_EXPR, nest->trips, level->count))
                                           : saturating(MULT_EXPR, nest->trips, level->count);
  }
}

loop_nest *make_loop_nest(tree loop) {
  loop_nest *nest = NEW(loop_nest);
  nest->depth = nest->collapsed = TREE_VEC_LENGTH(OMP_FOR_INIT(loop));
  if (tree ordered = omp_find_clause(OMP_FOR_CLAUSES(loop), OMP_CLAUSE_ORDERED)) {
    tree collapse = omp_find_clause(OMP_FOR_CLAUSES(loop), OMP_CLAUSE_COLLAPSE);
    if (OMP_CLAUSE_ORDERED_EXPR(ordered))
      nest->collapsed = collapse ? tree_to_uhwi(OMP_CLAUSE_COLLAPSE_EXPR(collapse)) : 1;
  }
  nest->levels = (loop_level *)allocate_for_function(nest->depth * sizeof(loop_level));
  nest->is_rectangular = true;
  emit_in_place(&OMP_FOR_PRE_BODY(loop));
  for (unsigned l = 0; l < nest->depth; l++)
    read_level(nest, loop, l);
  if (nest->is_rectangular)
    count_rectangular(nest);
  else
    count_non_rectangular(nest);
  return nest;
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

// Runs the iterations [from, to) of one level, and inside each all of any deeper levels.
static void emit_level(loop_nest *nest, unsigned number, tree from, tree to,
                       const iteration_emitter *emitter) {
  loop_level *level = &nest->levels[number];
  tree value = temporary_with(value_at(level, level->first, from), get_name(level->variable));
  level->index = temporary_with(from, "index");
  tree test = tests_own_value(level)
                  ? compare(level->condition, value, evaluate(value_at(level, level->first, to)))
                  : compare(NE_EXPR, level->index, to);
  tree top = new_label();
  emit_label(top);
  if (emitter->loop_header)
    emitter->loop_header(emitter->region);
  tree done = begin_if(test);
  emit_assign(level->variable, value);
  if (number + 1 < nest->depth)
    emit_level(nest, number + 1, count_constant(0), level[1].count, emitter);
  else
    emitter->body(emitter->region);
  // A debugger steps from the end of the body to the user's loop, and not to its directive.
  location_t directive = input_location;
  input_location = level->location;
  emit_assign(value, advance_as_stride(value, level->step));
  emit_increment(level->index);
  if (number + 1 == nest->collapsed)
    emit_increment(emitter->logical);
  emit_goto(top);
  input_location = directive;
  end_if(done);
}

void emit_row(loop_nest *nest, tree from, tree end, const iteration_emitter *emitter) {
  unsigned inner = nest->collapsed - 1;
  for (loop_level *level = nest->levels; level < nest->levels + inner; level++)
    emit_assign(level->variable, value_at(level, level->first, level->index));
  tree row_start = emitter->logical;
  tree length = evaluate(binary(MIN_EXPR, binary(MINUS_EXPR, nest->levels[inner].count, from),
                                binary(MINUS_EXPR, end, row_start)));
  // Not taken from the loop, so that its counter can go if nothing else needs it.
  tree row_end = evaluate(binary(PLUS_EXPR, row_start, length));
  emit_level(nest, inner, from, evaluate(binary(PLUS_EXPR, from, length)), emitter);
  emit_assign(emitter->logical, row_end);
}

static void emit_rectangular(loop_nest *nest, tree begin, tree end,
                             const iteration_emitter *emitter) {
  unsigned inner = nest->collapsed - 1;
  tree from = evaluate(binary(TRUNC_MOD_EXPR, begin, nest->levels[inner].count));
  from = temporary_with(from, "from");
  tree rest = begin;
  for (unsigned l = inner; l-- > 0;) {
    rest = evaluate(binary(TRUNC_DIV_EXPR, rest, nest->levels[l + 1].count));
    nest->levels[l].index =
        temporary_with(l ? binary(TRUNC_MOD_EXPR, rest, nest->levels[l].count) : rest, "index");
  }
  tree row = new_label();
  emit_label(row);
  emit_row(nest, from, end, emitter);
  tree done = begin_if(compare(LT_EXPR, emitter->logical, end));
  emit_assign(from, integer_zero_node);
  for (unsigned l = inner; l-- > 1;) {
    emit_increment(nest->levels[l].index);
    emit_goto_if(compare(LT_EXPR, nest->levels[l].index, nest->levels[l].count), row);
    emit_assign(nest->levels[l].index, integer_zero_node);
  }
  emit_increment(nest->levels[0].index);
  emit_goto(row);
  end_if(done);
}

void emit_iterations(loop_nest *nest, tree begin, tree end, const iteration_emitter *emitter) {
  emit_assign(emitter->logical, begin);
  if (nest->collapsed == 1)
    emit_level(nest, 0, begin, end, emitter);
  else if (nest->is_rectangular)
    emit_rectangular(nest, begin, end, emitter);
  else
    emit_non_rectangular(nest, end, emitter);
}

// Only a small step is sure to fit the variable's type when it is multiplied.
static tree advance_by_stride(const loop_level *level, tree value, unsigned stride) {
  tree size = step_size(level), distance = binary(MULT_EXPR, level->step, size_int(stride));
  return tree_fits_uhwi_p(size) && tree_to_uhwi(size) <= INT_MAX / stride
             ? advance_as_stride(value, distance)
             : advance(value, distance);
}

// Divides only on coming to a new row, and steps the variable only to values that it will have.
void emit_strided_iterations(loop_nest *nest, tree begin, tree end, unsigned stride,
                             const iteration_emitter *emitter) {
  loop_level *inner = &nest->levels[nest->collapsed - 1];
  tree logical = emitter->logical, row = new_label(), top = new_label();
  emit_assign(logical, begin);
  emit_label(row);
  tree done = begin_if(compare(LT_EXPR, logical, end));
  tree rest = logical, row_end = end;
  auto_vec<tree> values;
  for (loop_level *level = inner; level >= nest->levels; level--) {
    tree index = rest;
    if (level > nest->levels) {
      rest = evaluate(binary(TRUNC_DIV_EXPR, rest, level->count));
      index = evaluate(binary(MINUS_EXPR, index, binary(MULT_EXPR, rest, level->count)));
    }
    if (level == inner && level > nest->levels)
      row_end =
          evaluate(binary(MIN_EXPR, binary(MULT_EXPR, add_constant(rest, 1), level->count), end));
    values.safe_push(temporary_with(value_at(level, level->first, index), NULL));
  }
  emit_label(top);
  for (unsigned l = 0; l < values.length(); l++)
    emit_assign(inner[-(int)l].variable, values[l]);
  emitter->body(emitter->region);
  emit_assign(logical, add_constant(logical, stride));
  emit_goto_if(compare(GE_EXPR, logical, row_end), inner == nest->levels ? done : row);
  emit_assign(values[0], advance_by_stride(inner, values[0], stride));
  emit_goto(top);
  end_if(done);
}
