// SPDX-License-Identifier: GPL-3.0-or-later
// Makes the canonical loop of canonical.h, and turns ranges of it back into loops whose innermost
// is a plain counted one over the user's variable, as the vectoriser wants.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "emit/emit.h"
#include "lower/loops/canonical.h"

static loop_bound evaluate_bound(const loop_level *level, const loop_bound *written,
                                 bool is_upper) {
  if (written->factor)
    return {evaluate(written->offset), evaluate(written->factor), written->outer};
  return {evaluate(is_upper ? compared_bound(level->variable, written->offset)
                            : fold_convert(variable_type(level), written->offset)),
          NULL_TREE, 0};
}

static void evaluate_header(loop_level *level, const loop_header *header) {
  level->variable = header->variable;
  level->condition = header->test;
  level->location = header->test_location ?: input_location;
  level->lower = evaluate_bound(level, &header->lower, false);
  level->upper = evaluate_bound(level, &header->upper, true);
  level->step = evaluate(step_of_level(level, header->step, header->subtracts));
  find_direction(level);
}

tree bound_value(const canonical_loop *nest, const loop_level *level, const loop_bound *bound) {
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

void measure_level(const canonical_loop *nest, loop_level *level) {
  level->first = bound_value(nest, level, &level->lower);
  level->count = trip_count(level, level->first, bound_value(nest, level, &level->upper));
}

// The largest trip count that the types allow.
static widest_int most_trips(const loop_level *level) {
  if (TREE_CODE(level->count) == INTEGER_CST)
    return wi::to_widest(level->count);
  return wi::to_widest(TYPE_MAX_VALUE(TREE_TYPE(level->step))) + (int)is_inclusive(level);
}

static void count_rectangular(canonical_loop *nest) {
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

canonical_loop *make_canonical_loop(const region *r) {
  gcc_assert(!composite_outer(r) && !r->loops->generated);
  canonical_loop *nest = NEW(canonical_loop);
  nest->depth = nest->collapsed = r->loops->headers.length();
  if (clause_value(r, CLAUSE_ORDERED))
    nest->collapsed = tree_to_uhwi(clause_value(r, CLAUSE_COLLAPSE) ?: size_one_node);
  nest->levels = (loop_level *)allocate_for_function(nest->depth * sizeof(loop_level));
  nest->is_rectangular = is_rectangular(r->loops);
  emit_in_place(&r->loops->pre_body);
  for (unsigned l = 0; l < nest->depth; l++)
    evaluate_header(&nest->levels[l], &r->loops->headers[l]);
  if (nest->is_rectangular)
    count_rectangular(nest);
  else
    count_non_rectangular(nest);
  return nest;
}

// Runs the iterations [from, to) of one level, and inside each all of any deeper levels.
static void emit_level(canonical_loop *nest, unsigned number, tree from, tree to,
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

void emit_row(canonical_loop *nest, tree from, tree end, const iteration_emitter *emitter) {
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

static void emit_rectangular(canonical_loop *nest, tree begin, tree end,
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

void emit_iterations(canonical_loop *nest, tree begin, tree end, const iteration_emitter *emitter) {
  emit_assign(emitter->logical, begin);
  if (nest->collapsed == 1)
    emit_level(nest, 0, begin, end, emitter);
  else if (nest->is_rectangular)
    emit_rectangular(nest, begin, end, emitter);
  else
    emit_non_rectangular(nest, end, emitter);
}

static void split_number(canonical_loop *nest, tree logical, tree type) {
  tree rest = evaluate(fold_convert(type, logical));
  for (loop_level *level = nest->levels + nest->collapsed - 1; level > nest->levels; level--) {
    tree rows = evaluate(binary(TRUNC_DIV_EXPR, rest, level->count));
    emit_assign(level->index, binary(MINUS_EXPR, rest, binary(MULT_EXPR, rows, level->count)));
    rest = rows;
  }
  emit_assign(nest->levels[0].index, rest);
}

// A GPU divides 32-bit numbers several times as fast.
void emit_one_iteration(canonical_loop *nest, tree logical, const iteration_emitter *emitter) {
  gcc_assert(nest->is_rectangular && nest->depth == nest->collapsed);
  emit_assign(emitter->logical, logical);
  for (unsigned l = 0; l < nest->depth; l++)
    nest->levels[l].index = temporary(COUNT_TYPE, "index");
  tree branch = NULL_TREE;
  if (nest->depth > 1) {
    branch = begin_if(expecting(compare(LE_EXPR, nest->trips, count_constant(UINT_MAX)), true));
    split_number(nest, logical, unsigned_type_node);
    branch = begin_else(branch);
  }
  split_number(nest, logical, COUNT_TYPE);
  end_if(branch);
  for (loop_level *level = nest->levels; level < nest->levels + nest->depth; level++)
    emit_assign(level->variable, value_at(level, level->first, level->index));
  emitter->body(emitter->region);
}

// Only a small step is sure to fit the variable's type when it is multiplied.
static tree advance_by_stride(const loop_level *level, tree value, unsigned stride) {
  tree size = step_size(level), distance = binary(MULT_EXPR, level->step, size_int(stride));
  return tree_fits_uhwi_p(size) && tree_to_uhwi(size) <= INT_MAX / stride
             ? advance_as_stride(value, distance)
             : advance(value, distance);
}

// Divides only on coming to a new row, and steps the variable only to values that it will have.
void emit_strided_iterations(canonical_loop *nest, tree begin, tree end, unsigned stride,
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
