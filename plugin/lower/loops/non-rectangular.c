// SPDX-License-Identifier: GPL-3.0-or-later
// Counts the iterations of a non-rectangular nest, and finds the one with a given number.
//
// Both walk the nest's rows, each a whole run of the innermost loop, and pass over a number of
// iterations. That is right for any nest. Two short cuts spare most of the walk. Leading levels on
// which nothing depends are found by division. And where one level's trip count is linear in an
// outer index, the counts form an arithmetic series, in which that index is searched for.
#include "gcc/bridge.h"

#include "internal-fn.h"

#include "ir/region.h"
#include "emit/emit.h"
#include "lower/loops/canonical.h"

// From outer index `start` on, the dependent level's trip counts are first, first + growth, and so
// on. The last row that has any is not among the terms, as the walk must come to it.
struct series {
  tree start, terms, first, growth;
};

struct row_plan {
  unsigned leading;      // How many levels come before the first that another depends on.
  tree slab;             // The iterations in each of theirs.
  unsigned outer;        // The last level that another depends on.
  loop_level *dependent; // On that, if only one is, and its values fit 64 bits.
  series known;          // If `outer` comes straight after the leading levels, it is found once.
};

#define SIGNED_TYPE long_long_integer_type_node

// ---- The series ----

struct row {
  tree lower, upper, count; // The bounds as signed numbers.
};

static tree as_signed(tree value, tree unfit) {
  if (POINTER_TYPE_P(TREE_TYPE(value)))
    value = fold_convert(pointer_sized_int_node, value);
  return checked(PLUS_EXPR, SIGNED_TYPE, value, build_zero_cst(TREE_TYPE(value)), unfit);
}

static row row_at(canonical_loop *nest, tree index, tree unfit) {
  const loop_level *level = nest->rows->dependent;
  nest->levels[nest->rows->outer].index = index;
  tree lower = bound_value(nest, level, &level->lower);
  tree upper = bound_value(nest, level, &level->upper);
  return {as_signed(lower, unfit), as_signed(upper, unfit), trip_count(level, lower, upper)};
}

// A bound is linear but for wrapping, and has wrapped nowhere if it is on the line at its far end.
static void check_line(tree first, tree second, tree last, tree last_index, tree unfit) {
  tree slope = checked(MINUS_EXPR, SIGNED_TYPE, second, first, unfit);
  tree rise = checked(MULT_EXPR, SIGNED_TYPE, slope, last_index, unfit);
  tree expected = checked(PLUS_EXPR, SIGNED_TYPE, first, rise, unfit);
  emit_assign(unfit, binary(BIT_IOR_EXPR, unfit, compare(NE_EXPR, expected, last)));
}

// How many values lie between the bounds, whatever the step. Negative if the bounds have crossed.
static tree width_of(const loop_level *level, const row *r, tree unfit) {
  tree width = level->descends ? checked(MINUS_EXPR, SIGNED_TYPE, r->lower, r->upper, unfit)
                               : checked(MINUS_EXPR, SIGNED_TYPE, r->upper, r->lower, unfit);
  return is_inclusive(level) ? checked(PLUS_EXPR, SIGNED_TYPE, width, integer_one_node, unfit)
                             : width;
}

static tree steps_in(tree width, tree step) {
  tree steps = binary(TRUNC_DIV_EXPR, add_constant(fold_convert(COUNT_TYPE, width), -1), step);
  return choose(compare(GT_EXPR, width, integer_zero_node), add_constant(steps, 1),
                integer_zero_node);
}

// A test with `!=`, or in another type than the variable's, need not go by the width.
static void check_count(const row *r, tree width, tree step, tree unfit) {
  emit_assign(unfit,
              binary(BIT_IOR_EXPR, unfit, compare(NE_EXPR, r->count, steps_in(width, step))));
}

static tree magnitude(tree number) {
  return evaluate(fold_build1(ABSU_EXPR, COUNT_TYPE, number));
}

// Sets the start, and returns how many outer iterations from there on have a positive width.
static tree find_filled_rows(const series *s, tree width, tree slope, tree last_index) {
  tree filled = temporary_with(add_constant(last_index, 1), "filled");
  tree pace = evaluate(binary(MAX_EXPR, magnitude(slope), integer_one_node));
  tree branch = begin_if(compare(LE_EXPR, width, integer_zero_node));
  tree empty = add_constant(binary(TRUNC_DIV_EXPR, magnitude(width), pace), 1);
  emit_assign(s->start, choose(compare(GT_EXPR, slope, integer_zero_node),
                               binary(MIN_EXPR, empty, last_index), last_index));
  emit_assign(filled, binary(MINUS_EXPR, filled, s->start));
  branch = begin_else(branch);
  tree widens = begin_if(compare(LT_EXPR, slope, integer_zero_node));
  emit_assign(filled, binary(MIN_EXPR, filled, steps_in(width, pace)));
  end_if(widens);
  end_if(branch);
  return filled;
}

static series empty_series(void) {
  return {temporary_with(count_constant(0), "start"), temporary_with(count_constant(0), "terms"),
          temporary_with(count_constant(0), "first"),
          temporary_with(build_zero_cst(SIGNED_TYPE), "growth")};
}

static void fill_series(const series *s, tree width, tree slope, tree step, tree last_index) {
  emit_assign(s->terms, add_constant(find_filled_rows(s, width, slope, last_index), -1));
  emit_assign(s->growth, binary(TRUNC_DIV_EXPR, slope, step));
  tree rise = binary(MULT_EXPR, s->start, slope);
  emit_assign(s->first,
              steps_in(evaluate(fold_convert(SIGNED_TYPE, binary(PLUS_EXPR, rise, width))), step));
}

// Leaves the series empty if the counts are not linear, or their arithmetic does not fit.
static void find_series(canonical_loop *nest, const series *s) {
  const loop_level *level = nest->rows->dependent, *outer = &nest->levels[nest->rows->outer];
  tree too_few = begin_if(compare(GT_EXPR, outer->count, integer_one_node));
  tree unfit = temporary_with(boolean_false_node, "unfit");
  tree last_index = evaluate(add_constant(outer->count, -1));
  tree step =
      evaluate(binary(MAX_EXPR, fold_convert(COUNT_TYPE, step_size(level)), integer_one_node));
  row first = row_at(nest, count_constant(0), unfit);
  row second = row_at(nest, count_constant(1), unfit), last = row_at(nest, last_index, unfit);
  check_line(first.lower, second.lower, last.lower, last_index, unfit);
  check_line(first.upper, second.upper, last.upper, last_index, unfit);
  tree width = width_of(level, &first, unfit);
  tree slope = checked(MINUS_EXPR, SIGNED_TYPE, width_of(level, &second, unfit), width, unfit);
  check_count(&first, width, step, unfit);
  check_count(&last, width_of(level, &last, unfit), step, unfit);
  // OpenMP asks that the step divide the slope, but only constants have been checked.
  tree remainder = binary(TRUNC_MOD_EXPR, magnitude(slope), step);
  tree not_linear = begin_if(invert_truthvalue(binary(BIT_IOR_EXPR, unfit, is_nonzero(remainder))));
  fill_series(s, width, slope, step, last_index);
  end_if(not_linear);
  end_if(too_few);
}

// The sum of the first `terms` terms, which are one or more: so many times the least, and a
// triangle on top. One of `terms` and `terms - 1` is even.
static tree sum_of(const series *s, tree terms) {
  tree before = evaluate(add_constant(terms, -1));
  tree fall = binary(MULT_EXPR, before, binary(MIN_EXPR, s->growth, integer_zero_node));
  tree base = saturating(MULT_EXPR, terms, evaluate(binary(PLUS_EXPR, s->first, fall)));
  tree half = evaluate(binary(RSHIFT_EXPR, terms, integer_one_node));
  tree odd = evaluate(binary(BIT_IOR_EXPR, before, integer_one_node));
  tree triangle = saturating(MULT_EXPR, saturating(MULT_EXPR, magnitude(s->growth), half), odd);
  return saturating(PLUS_EXPR, base, triangle);
}

// The iterations of the other levels inside `outer`, for each one of the dependent level.
static tree weight_of(canonical_loop *nest) {
  tree weight = NULL_TREE;
  for (unsigned l = nest->rows->outer + 1; l < nest->depth; l++) {
    loop_level *level = &nest->levels[l];
    if (level == nest->rows->dependent)
      continue;
    measure_level(nest, level);
    weight = weight ? saturating(MULT_EXPR, weight, level->count) : level->count;
  }
  return weight;
}

// Solves sum_of(terms) = sum in floating point, if the processor has a square root.
static tree estimate_terms(const series *s, tree sum) {
  tree type = double_type_node;
  if (!direct_internal_fn_supported_p(IFN_SQRT, type, OPTIMIZE_FOR_BOTH))
    return NULL_TREE;
  tree growth = evaluate(fold_convert(type, s->growth)), one = build_real(type, dconst1);
  tree twice = evaluate(binary(MULT_EXPR, fold_convert(type, sum), build_real(type, dconst2)));
  tree linear = evaluate(binary(MINUS_EXPR, fold_convert(type, s->first),
                                binary(MULT_EXPR, growth, build_real(type, dconsthalf))));
  tree square =
      binary(PLUS_EXPR, binary(MULT_EXPR, linear, linear), binary(MULT_EXPR, growth, twice));
  tree root = build_call_expr_internal_loc(input_location, IFN_SQRT, type, 1,
                                           evaluate(binary(MAX_EXPR, square, one)));
  tree divisor = binary(MAX_EXPR, binary(PLUS_EXPR, linear, evaluate(root)), one);
  tree most = fold_convert(type, count_constant(HOST_WIDE_INT_1U << 62));
  tree terms = binary(MIN_EXPR, binary(RDIV_EXPR, twice, divisor), most);
  return fold_convert(COUNT_TYPE, evaluate(fold_build1(FIX_TRUNC_EXPR, SIGNED_TYPE, terms)));
}

// The number of terms to try next, in (low, high]. An estimate is nearly always right, which it and
// the next number prove. If not, the search goes on by halves.
static tree next_probe(tree low, tree high, tree estimate) {
  tree half = binary(RSHIFT_EXPR, binary(MINUS_EXPR, high, low), integer_one_node);
  tree middle = binary(MINUS_EXPR, high, half);
  if (!estimate)
    return evaluate(middle);
  tree near = evaluate(binary(MAX_EXPR, estimate, add_constant(low, 1)));
  tree is_open =
      binary(BIT_AND_EXPR, compare(LE_EXPR, low, estimate), compare(LE_EXPR, estimate, high));
  return evaluate(choose(is_open, near, middle));
}

// Passes over as many whole terms as `to_skip` covers, and returns the outer index after them.
static tree skip_terms(canonical_loop *nest, const series *s, tree to_skip, bool is_counting) {
  tree weight = weight_of(nest), again = new_label();
  tree share = weight ? binary(TRUNC_DIV_EXPR, to_skip, binary(MAX_EXPR, weight, integer_one_node))
                      : to_skip;
  tree estimate = is_counting ? s->terms : estimate_terms(s, share);
  tree low = temporary_with(count_constant(0), "low"), high = temporary_with(s->terms, "high");
  tree skipped = temporary_with(count_constant(0), "skipped");
  emit_label(again);
  tree found = begin_if(compare(LT_EXPR, low, high));
  tree middle = next_probe(low, high, estimate), sum = sum_of(s, middle);
  sum = weight ? saturating(MULT_EXPR, sum, weight) : sum;
  tree branch = begin_if(compare(LE_EXPR, sum, to_skip));
  emit_assign(low, middle);
  emit_assign(skipped, sum);
  branch = begin_else(branch);
  emit_assign(high, add_constant(middle, -1));
  end_if(branch);
  emit_goto(again);
  end_if(found);
  emit_assign(to_skip, binary(MINUS_EXPR, to_skip, skipped));
  return evaluate(binary(PLUS_EXPR, s->start, low));
}

// ---- The walk ----

// The index from which to walk a level that has just been measured.
static tree first_index(canonical_loop *nest, unsigned number, tree to_skip, bool is_counting) {
  row_plan *plan = nest->rows;
  if (number != plan->outer || !plan->dependent)
    return integer_zero_node;
  if (is_counting || plan->outer != plan->leading) {
    plan->known = empty_series();
    find_series(nest, &plan->known);
  }
  return skip_terms(nest, &plan->known, to_skip, is_counting);
}

// Opens plain loops over the levels after the leading ones, but for the innermost.
static void begin_rows(canonical_loop *nest, vec<counted_loop> *loops, tree to_skip,
                       bool is_counting) {
  for (unsigned l = nest->rows->leading; l < nest->depth; l++) {
    loop_level *level = &nest->levels[l];
    measure_level(nest, level);
    if (is_counting)
      emit_assign(level->final_value, value_at(level, level->first, level->count));
    if (l + 1 < nest->depth) {
      tree from = first_index(nest, l, to_skip, is_counting);
      level->index = loops->safe_push(begin_loop(from, level->count))->index;
    }
  }
}

static void end_rows(vec<counted_loop> *loops) {
  while (!loops->is_empty())
    end_loop(&loops->pop());
}

static bool fits_series(const loop_level *level) {
  return TYPE_PRECISION(TREE_TYPE(level->step)) <= TYPE_PRECISION(COUNT_TYPE) &&
         TYPE_PRECISION(TREE_TYPE(level->upper.offset)) <= TYPE_PRECISION(COUNT_TYPE);
}

static row_plan *plan_rows(canonical_loop *nest) {
  row_plan *plan = NEW(row_plan);
  plan->leading = nest->depth;
  bool is_alone = true;
  for (loop_level *level = nest->levels; level < nest->levels + nest->depth; level++) {
    for (const loop_bound *bound : {&level->lower, &level->upper}) {
      if (!bound->factor)
        continue;
      plan->leading = MIN(plan->leading, bound->outer);
      if (plan->dependent && bound->outer <= plan->outer) {
        is_alone &= bound->outer < plan->outer || level == plan->dependent;
      } else {
        plan->outer = bound->outer;
        plan->dependent = level;
        is_alone = true;
      }
    }
  }
  if (!is_alone || !fits_series(plan->dependent))
    plan->dependent = NULL;
  return plan;
}

// Passes over the most iterations that can be counted, and sees how many are left.
static tree count_slab(canonical_loop *nest) {
  tree most = add_constant(TYPE_MAX_VALUE(COUNT_TYPE), -1); // Below any sum that has saturated.
  tree to_skip = temporary_with(most, "skip"), finished = new_label();
  auto_vec<counted_loop> loops;
  begin_rows(nest, &loops, to_skip, true);
  tree count = nest->levels[nest->depth - 1].count;
  emit_assign(to_skip, binary(MINUS_EXPR, to_skip, binary(MIN_EXPR, count, to_skip)));
  emit_goto_if(compare(EQ_EXPR, to_skip, integer_zero_node), finished);
  end_rows(&loops);
  emit_label(finished);
  return evaluate(binary(MINUS_EXPR, most, to_skip));
}

void count_non_rectangular(canonical_loop *nest) {
  row_plan *plan = nest->rows = plan_rows(nest);
  for (unsigned l = plan->leading; l < nest->depth; l++)
    nest->levels[l].final_value = temporary_with(
        build_zero_cst(TYPE_MAIN_VARIANT(TREE_TYPE(nest->levels[l].variable))), NULL);
  nest->trips = plan->slab = count_slab(nest);
  for (loop_level *level = nest->levels; level < nest->levels + plan->leading; level++) {
    measure_level(nest, level);
    level->final_value = value_at(level, level->first, level->count);
    nest->trips = saturating(MULT_EXPR, nest->trips, level->count);
  }
}

// Sets the leading levels' indices for a logical iteration, and returns its number in its slab.
static tree find_slab(canonical_loop *nest, tree logical) {
  const row_plan *plan = nest->rows;
  if (!plan->leading)
    return logical;
  tree rest = evaluate(binary(TRUNC_DIV_EXPR, logical, plan->slab));
  for (unsigned l = plan->leading; l-- > 1;) {
    nest->levels[l].index = evaluate(binary(TRUNC_MOD_EXPR, rest, nest->levels[l].count));
    rest = evaluate(binary(TRUNC_DIV_EXPR, rest, nest->levels[l].count));
  }
  nest->levels[0].index = rest;
  return binary(TRUNC_MOD_EXPR, logical, plan->slab);
}

void emit_non_rectangular(canonical_loop *nest, tree end, const iteration_emitter *emitter) {
  tree next_slab = new_label(), finished = new_label();
  emit_label(next_slab);
  tree to_skip = temporary_with(find_slab(nest, emitter->logical), "skip");
  auto_vec<counted_loop> loops;
  begin_rows(nest, &loops, to_skip, false);
  tree count = nest->levels[nest->depth - 1].count;
  tree branch = begin_if(compare(LT_EXPR, to_skip, count));
  emit_row(nest, evaluate(to_skip), end, emitter);
  emit_goto_if(compare(GE_EXPR, emitter->logical, end), finished);
  emit_assign(to_skip, integer_zero_node);
  branch = begin_else(branch);
  emit_assign(to_skip, binary(MINUS_EXPR, to_skip, count));
  end_if(branch);
  end_rows(&loops);
  if (nest->rows->leading)
    emit_goto(next_slab);
  emit_label(finished);
}
