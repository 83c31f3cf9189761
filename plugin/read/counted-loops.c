// SPDX-License-Identifier: GPL-3.0-or-later
// For a loop whose step is not 1 or -1, gfortran steps a counter, and sets the variable from that:
//
//   trips = (last - first + step) / step;
//   for (count = 0; count < trips; count++) { i = count * step + first; ... }
//
// It does so in the variable's own type, where both may overflow though no value of `i` does.
#include "gcc/bridge.h"

#include "tree-ssa-loop-niter.h"

#include "ir/region.h"
#include "gcc/gfortran.h"
#include "read/noted.h"

// With a smaller step, the optimisers can conclude nothing of use from a product that fits.
enum { FEW_TRIPS = 1 << 10 };

// The same sum, with its arithmetic in `type`. A constant that has overflowed gets its true value.
static tree computed_in(tree type, tree sum) {
  tree_code code = TREE_CODE(sum);
  if (code == INTEGER_CST && TREE_OVERFLOW(sum)) {
    widest_int range = wi::lshift(widest_int(1), TYPE_PRECISION(TREE_TYPE(sum)));
    return wide_int_to_tree(type,
                            wi::to_widest(sum) + (tree_int_cst_sgn(sum) < 0 ? range : -range));
  }
  if (code == NON_LVALUE_EXPR)
    return computed_in(type, TREE_OPERAND(sum, 0));
  if (code == NEGATE_EXPR || code == BIT_NOT_EXPR)
    return fold_build1(code, type, computed_in(type, TREE_OPERAND(sum, 0)));
  if (code != PLUS_EXPR && code != MINUS_EXPR && code != MULT_EXPR && code != TRUNC_DIV_EXPR)
    return fold_convert(type, sum);
  return fold_build2(code, type, computed_in(type, TREE_OPERAND(sum, 0)),
                     computed_in(type, TREE_OPERAND(sum, 1)));
}

static tree find_long_stride(tree *slot, int *, void *counters) {
  if (TREE_CODE(*slot) != MULT_EXPR)
    return NULL_TREE;
  tree counter = TREE_OPERAND(*slot, 0), step = TREE_OPERAND(*slot, 1);
  bool is_long = ((hash_set<tree> *)counters)->contains(counter) &&
                 TREE_CODE(step) == INTEGER_CST &&
                 wi::gts_p(wi::abs(wi::to_widest(step)) * (int)FEW_TRIPS,
                           wi::to_widest(TYPE_MAX_VALUE(TREE_TYPE(step))));
  return is_long ? *slot : NULL_TREE;
}

// The constant `trips` comes of a sum that has overflowed, but that may have wrapped back. If so,
// it implies a last bound that the type can hold.
static bool is_wrapped_count(tree loop, int level, tree trips) {
  tree *setting = setting_of_variable(loop, level), type = TREE_TYPE(trips);
  tree counter = TREE_OPERAND(TREE_VEC_ELT(OMP_FOR_COND(loop), level), 0), values[2];
  for (int count = 0; count < 2; count++) {
    values[count] = setting ? simplify_replace_tree(TREE_OPERAND(*setting, 1), counter,
                                                    build_int_cst(type, count))
                            : counter;
    if (TREE_CODE(values[count]) != INTEGER_CST)
      return true;
  }
  widest_int step = wi::to_widest(fold_build2(MINUS_EXPR, type, values[1], values[0]));
  widest_int bound = wi::to_widest(values[0]) + (wi::to_widest(trips) - 1) * step;
  if (tree_int_cst_sgn(trips) <= 0) // The division has dropped up to this much.
    bound -= wi::neg_p(step) ? step + 1 : step - 1;
  return !wi::fits_to_tree_p(bound, type);
}

struct counted_loops {
  hash_set<tree> counters, trips;
};

static tree note_loop(tree *slot, int *, void *data) {
  counted_loops *loops = (counted_loops *)data;
  tree tests = has_loop_headers(*slot) ? OMP_FOR_COND(*slot) : NULL_TREE;
  for (int level = 0; tests && level < TREE_VEC_LENGTH(tests); level++) {
    tree test = TREE_VEC_ELT(tests, level);
    if (!test || !is_loop_counter(TREE_OPERAND(test, 0)))
      continue;
    tree trips = TREE_OPERAND(test, 1);
    if (TREE_CODE(trips) == INTEGER_CST && TREE_OVERFLOW(trips) &&
        is_wrapped_count(*slot, level, trips))
      sorry_at(EXPR_LOC_OR_LOC(*slot, EXPR_LOCATION(test)),
               "the constant bounds of this loop are too far apart for the "
               "kind of its variable; use a wider kind");
    if (VAR_P(trips) && DECL_ARTIFICIAL(trips) &&
        TYPE_PRECISION(TREE_TYPE(trips)) < TYPE_PRECISION(long_long_integer_type_node)) {
      loops->counters.add(TREE_OPERAND(test, 0));
      loops->trips.add(trips);
    }
  }
  return NULL_TREE;
}

static tree widen_assignment(tree *slot, int *, void *data) {
  counted_loops *loops = (counted_loops *)data;
  if (TREE_CODE(*slot) != MODIFY_EXPR)
    return NULL_TREE;
  tree *value = &TREE_OPERAND(*slot, 1), type = TREE_TYPE(*value);
  bool is_trips = loops->trips.contains(TREE_OPERAND(*slot, 0));
  if (is_trips
          ? TREE_CODE(*value) != TRUNC_DIV_EXPR
          : !BINARY_CLASS_P(*value) || !walk_tree(value, find_long_stride, &loops->counters, NULL))
    return NULL_TREE;
  tree wide = computed_in(long_long_integer_type_node, *value);
  if (is_trips && !TREE_CONSTANT(TREE_OPERAND(*value, 1))) // A step of 1 may leave it too negative.
    wide = fold_build2(MAX_EXPR, TREE_TYPE(wide), wide, build_zero_cst(TREE_TYPE(wide)));
  *value = build1(NOP_EXPR, type, wide);
  return NULL_TREE;
}

void widen_counted_loops(tree *body) {
  counted_loops loops;
  walk_tree_without_duplicates(body, note_loop, &loops);
  if (!loops.trips.is_empty())
    walk_tree_without_duplicates(body, widen_assignment, &loops);
}
