// SPDX-License-Identifier: GPL-3.0-or-later
// Makes the canonical loop of loop-nest.h, and turns ranges of it back into loops whose innermost
// is a plain counted one over the user's variable, as the vectoriser wants.
#include "gcc/bridge.h"

#include "region.h"
#include "emit/emit.h"
#include "lower/loop-nest.h"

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

// The distance between two values always fits the unsigned type, even if not the signed one.
tree count_trips(const loop_level *level, tree first, tree bound) {
  tree type = TREE_TYPE(level->step);
  tree low = level->descends ? bound : first, high = level->descends ? first : bound;
  tree span = binary(MINUS_EXPR, fold_convert(type, high), low);
  if (level->condition == NE_EXPR)
    return fold_convert(COUNT_TYPE, binary(TRUNC_DIV_EXPR, span, step_size(level)));
  if (level->condition == LT_EXPR || level->condition == GT_EXPR)
    span = add_constant(span, -1);
  tree steps = fold_convert(COUNT_TYPE, binary(TRUNC_DIV_EXPR, span, step_size(level)));
  return choose(compare(level->condition, first, bound), add_constant(steps, 1), integer_zero_node);
}

tree trip_count(const loop_level *level, tree first, tree bound) {
  return evaluate(count_trips(level, first, bound));
}

static loop_bound read_bound(const loop_nest *nest, const loop_level *level, tree expr) {
  if (TREE_CODE(expr) != TREE_VEC)
    return {evaluate(fold_convert(variable_type(level), expr)), NULL_TREE, 0};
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
  if (TREE_CODE(type) != INTEGER_TYPE || level->upper.factor || TREE_CODE(bound) != INTEGER_CST)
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
  level->lower = read_bound(nest, level, TREE_OPERAND(start, 1));
  level->upper = read_bound(nest, level, TREE_OPERAND(test, 1));
  level->step = evaluate(written_step(level, TREE_VEC_ELT(OMP_FOR_INCR(loop), number)));
  find_direction(level);
  nest->is_rectangular &= !level->lower.factor && !level->upper.factor;
}

static tree bound_value(const loop_nest *nest, const loop_level *level, const loop_bound *bound) {
  if (!bound->factor)
    return bound->offset;
  const loop_level *outer = &nest->levels[bound->outer];
  tree value = fold_convert(variable_type(level), value_at(outer, outer->first, outer->index));
  if (!POINTER_TYPE_P(TREE_TYPE(value)))
    value =
        fold_convert(TREE_TYPE(value),
                     binary(MULT_EXPR, fold_convert(TREE_TYPE(level->step), value), bound->factor));
  return evaluate(advance(value, fold_convert(TREE_TYPE(level->step), bound->offset)));
}

static void measure_level(const loop_nest *nest, loop_level *level) {
  level->first = bound_value(nest, level, &level->lower);
  level->count = trip_count(level, level->first, bound_value(nest, level, &level->upper));
}

// Opens plain loops over all but the innermost level of a non-rectangular nest.
static void begin_rows(loop_nest *nest, vec<counted_loop> *loops, bool record_final_values) {
  for (unsigned l = 0; l < nest->depth; l++) {
    loop_level *level = &nest->levels[l];
    measure_level(nest, level);
    if (record_final_values)
      emit_assign(level->final_value, value_at(level, level->first, level->count));
    if (l + 1 < nest->depth)
      level->index = loops->safe_push(begin_loop(integer_zero_node, level->count))->index;
  }
}

static void end_rows(vec<counted_loop> *loops) {
  while (!loops->is_empty())
    end_loop(&loops->pop());
}

static void count_non_rectangular(loop_nest *nest) {
  nest->trips = temporary_with(count_constant(0), "trips");
  for (unsigned l = 0; l < nest->depth; l++)
    nest->levels[l].final_value =
        temporary_with(build_zero_cst(variable_type(&nest->levels[l])), NULL);
  auto_vec<counted_loop> loops;
  begin_rows(nest, &loops, true);
  emit_assign(nest->trips, binary(PLUS_EXPR, nest->trips, nest->levels[nest->depth - 1].count));
  end_rows(&loops);
}

static void count_rectangular(loop_nest *nest) {
  nest->trips = count_constant(1);
  for (unsigned l = 0; l < nest->depth; l++) {
    loop_level *level = &nest->levels[l];
    measure_level(nest, level);
    level->final_value = value_at(level, level->first, level->count);
    if (l < nest->collapsed)
      nest->trips = l ? evaluate(binary(MULT_EXPR, nest->trips, level->count)) : level->count;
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

// Runs what is left of the current row from `from`, stopping at logical iteration `end`.
static void emit_row(loop_nest *nest, tree from, tree end, const iteration_emitter *emitter) {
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

// Walks the rows from the first, passing over those before the range.
static void emit_non_rectangular(loop_nest *nest, tree begin, tree end,
                                 const iteration_emitter *emitter) {
  tree to_skip = temporary_with(begin, "skip"), finished = new_label();
  auto_vec<counted_loop> loops;
  begin_rows(nest, &loops, false);
  tree count = nest->levels[nest->depth - 1].count;
  tree branch = begin_if(compare(LT_EXPR, to_skip, count));
  emit_row(nest, evaluate(to_skip), end, emitter);
  emit_goto_if(compare(GE_EXPR, emitter->logical, end), finished);
  emit_assign(to_skip, integer_zero_node);
  branch = begin_else(branch);
  emit_assign(to_skip, binary(MINUS_EXPR, to_skip, count));
  end_if(branch);
  end_rows(&loops);
  emit_label(finished);
}

void emit_iterations(loop_nest *nest, tree begin, tree end, const iteration_emitter *emitter) {
  emit_assign(emitter->logical, begin);
  if (nest->collapsed == 1)
    emit_level(nest, 0, begin, end, emitter);
  else if (nest->is_rectangular)
    emit_rectangular(nest, begin, end, emitter);
  else
    emit_non_rectangular(nest, begin, end, emitter);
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
