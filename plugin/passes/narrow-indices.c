// SPDX-License-Identifier: GPL-3.0-or-later
// An index that is narrower than an address has a stride only as long as it does not wrap. GCC
// knows that of arithmetic on an `int`, but not of `(int) i` for a wider `i`, nor of `i + 1` or `i
// * n + j` in `unsigned`. In a guarded loop each such index gets a counter as wide as an address,
// and the guard tests that the first and last values of that fit the narrow type.
#include "gcc/bridge.h"

#include "tree-affine.h"

#include "emit/emit.h"
#include "passes/guarded.h"

static bool is_narrow(tree type) {
  return TREE_CODE(type) == INTEGER_TYPE && TYPE_PRECISION(type) <= half_word_bits();
}

tree extended_by(const gimple *stmt) {
  if (!is_gimple_assign(stmt) || TREE_CODE(TREE_TYPE(gimple_assign_lhs(stmt))) != INTEGER_TYPE)
    return NULL_TREE;
  tree operand = gimple_assign_rhs1(stmt), from = TREE_TYPE(operand);
  unsigned to = TYPE_PRECISION(TREE_TYPE(gimple_assign_lhs(stmt)));
  if (CONVERT_EXPR_CODE_P(gimple_assign_rhs_code(stmt)))
    return is_narrow(from) && TYPE_PRECISION(from) < to ? operand : NULL_TREE;
  // This is what GCC makes of `(size_t)(unsigned) i`.
  bool is_masked = gimple_assign_rhs_code(stmt) == BIT_AND_EXPR &&
                   to > TYPE_PRECISION(unsigned_type_node) && is_narrow(unsigned_type_node) &&
                   tree_int_cst_equal(gimple_assign_rhs2(stmt), TYPE_MAX_VALUE(unsigned_type_node));
  return is_masked ? build1(NOP_EXPR, unsigned_type_node, operand) : NULL_TREE;
}

bool may_wrap(class loop *loop, tree narrow) {
  affine_iv wide;
  return is_narrow(TREE_TYPE(narrow)) &&
         !simple_iv(loop, loop, fold_convert(sizetype, narrow), &wide, true);
}

static tree add_counter(const guarded_loop *g, tree first, tree step) {
  tree type = TREE_TYPE(first);
  gphi *phi = create_phi_node(make_temp_ssa_name(type, NULL, "index"), g->loop->header);
  gassign *advance =
      gimple_build_assign(make_ssa_name(type), PLUS_EXPR, gimple_phi_result(phi), step);
  gimple_stmt_iterator exit_test = gsi_last_bb(single_exit(g->loop)->src);
  gsi_insert_before(&exit_test, advance, GSI_SAME_STMT);
  add_phi_arg(phi, first, loop_preheader_edge(g->loop), UNKNOWN_LOCATION);
  add_phi_arg(phi, gimple_assign_lhs(advance), loop_latch_edge(g->loop), UNKNOWN_LOCATION);
  return gimple_phi_result(phi);
}

static tree sign_extended(tree narrow) {
  return fold_convert(ssizetype, fold_convert(signed_type_for(TREE_TYPE(narrow)), narrow));
}

// Any number with the same low bits will do, as the guard tests that it fits. A constant is added
// only afterwards, so that the vectoriser sees that `a[i]` and `a[i + 1]` are neighbours.
static tree wide_start(const guarded_loop *g, tree narrow) {
  tree type = TREE_TYPE(narrow);
  aff_tree sum;
  tree_to_aff_combination(narrow, unsigned_type_for(type), &sum);
  if (sum.n == 0)
    return fold_convert(ssizetype, narrow);
  tree constant = sign_extended(wide_int_to_tree(type, sum.offset));
  sum.offset = 0;
  tree rest = fold_convert(ssizetype, fold_convert(type, aff_combination_to_tree(&sum)));
  return before_guard(g, fold_build2(PLUS_EXPR, ssizetype, before_guard(g, rest), constant));
}

struct widening {
  guarded_loop *g;
  vec<widened_index> *indices;
};

// Null if it needs no counter, or is not linear.
static const widened_index *widen(const widening *w, tree narrow) {
  class loop *loop = w->g->loop;
  for (const widened_index &index : *w->indices)
    if (operand_equal_p(index.narrow, narrow, 0))
      return &index;
  affine_iv own;
  if (!may_wrap(loop, narrow) || !simple_iv(loop, loop, narrow, &own, true))
    return NULL;
  tree first = wide_start(w->g, fold_convert(TREE_TYPE(narrow), own.base));
  tree step = before_guard(w->g, sign_extended(fold_convert(TREE_TYPE(narrow), own.step)));
  return w->indices->safe_push({narrow, first, step, add_counter(w->g, first, step)});
}

static bool widen_subscript(tree reference, tree *index, void *w) {
  if (TREE_CODE(reference) == ARRAY_REF && index == &TREE_OPERAND(reference, 1))
    if (const widened_index *widened = widen((const widening *)w, *index))
      *index = widened->wide;
  return true;
}

static void convert_instead(gimple *stmt, tree value) {
  gimple_stmt_iterator position = gsi_for_stmt(stmt);
  gimple_assign_set_rhs_with_ops(&position, NOP_EXPR, value);
  gcc_assert(gsi_stmt(position) == stmt);
  update_stmt(stmt);
}

static void widen_operands(widening *w, gimple *stmt) {
  if (tree narrow = extended_by(stmt)) {
    if (const widened_index *widened = widen(w, narrow))
      convert_instead(stmt, widened->wide);
  } else if (gimple_assign_single_p(stmt)) {
    for (unsigned i = 0; i < gimple_num_ops(stmt); i++) {
      tree *object = gimple_op_ptr(stmt, i);
      if (TREE_CODE(*object) == ADDR_EXPR)
        object = &TREE_OPERAND(*object, 0);
      if (handled_component_p(*object))
        for_each_index(object, widen_subscript, w);
    }
    update_stmt(stmt);
  }
}

// Its value is one step behind the counter's, if it starts so.
static void widen_carried(const widening *w, gphi *phi) {
  class loop *loop = w->g->loop;
  tree narrow = extended_by(SSA_NAME_DEF_STMT(next_value(loop, phi)));
  const widened_index *next = narrow ? widen(w, narrow) : NULL;
  if (!next)
    return;
  tree type = TREE_TYPE(gimple_phi_result(phi)), start = first_value(loop, phi);
  tree step = before_guard(w->g, fold_convert(unsigned_type_for(type), next->step));
  tree first = before_guard(w->g, fold_convert(TREE_TYPE(step), start));
  require(w->g, fold_build2(EQ_EXPR, boolean_type_node, binary(PLUS_EXPR, first, step),
                            fold_convert(TREE_TYPE(step), next->first)));
  gassign *value =
      gimple_build_assign(make_ssa_name(type), NOP_EXPR, add_counter(w->g, first, step));
  gimple_stmt_iterator top = gsi_after_labels(loop->header);
  gsi_insert_before(&top, value, GSI_SAME_STMT);
  use_instead(gimple_phi_result(phi), gimple_assign_lhs(value));
  scev_reset();
}

// Where the body computes with `(int) i`, a narrow counter saves packing vectors of wide ones.
static void count_narrowly(const guarded_loop *g, gimple *stmt) {
  if (!is_gimple_assign(stmt) || !CONVERT_EXPR_CODE_P(gimple_assign_rhs_code(stmt)))
    return;
  tree wide = gimple_assign_rhs1(stmt), type = TREE_TYPE(gimple_assign_lhs(stmt));
  affine_iv own;
  if (!is_narrow(type) || TREE_CODE(TREE_TYPE(wide)) != INTEGER_TYPE ||
      is_narrow(TREE_TYPE(wide)) || !simple_iv(g->loop, g->loop, wide, &own, true) ||
      integer_zerop(own.step))
    return;
  type = unsigned_type_for(type);
  convert_instead(stmt, add_counter(g, before_guard(g, fold_convert(type, own.base)),
                                    before_guard(g, fold_convert(type, own.step))));
}

void widen_indices(guarded_loop *g, vec<widened_index> *indices) {
  widening w = {g, indices};
  for (gphi *phi : g->carried_indices)
    widen_carried(&w, phi);
  for (gimple *stmt : g->statements) {
    unsigned before = indices->length();
    if (!g->invariants.contains(stmt))
      widen_operands(&w, stmt);
    if (indices->length() > before)
      scev_reset();
  }
  for (gimple *stmt : g->statements)
    if (!g->invariants.contains(stmt))
      count_narrowly(g, stmt);
  scev_reset();
}

static void require_fit(guarded_loop *g, tree value, tree type) {
  tree least = fold_convert(sizetype, TYPE_MIN_VALUE(type));
  tree span = size_binop(MINUS_EXPR, fold_convert(sizetype, TYPE_MAX_VALUE(type)), least);
  require(g, fold_build2(LE_EXPR, boolean_type_node, size_binop(MINUS_EXPR, value, least), span));
}

void require_no_wrap(guarded_loop *g, const vec<widened_index> &indices) {
  for (const widened_index &index : indices) {
    tree first = fold_convert(sizetype, index.first), type = TREE_TYPE(index.narrow);
    tree distance = size_binop(MULT_EXPR, fold_convert(sizetype, index.step), g->last_turn);
    type = build_nonstandard_integer_type(TYPE_PRECISION(type), TYPE_UNSIGNED(type));
    require_fit(g, first, type);
    require_fit(g, size_binop(PLUS_EXPR, first, distance), type);
  }
}
