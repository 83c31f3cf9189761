// SPDX-License-Identifier: GPL-3.0-or-later
// The holds clause, for a GCC that has no assumptions of its own. The optimiser can learn from
// `if (!condition) __builtin_unreachable()`, but that leaves behind whatever else evaluating the
// condition does. So it goes under a marker, and once small calls such as `v.size()` are inlined,
// stays only if it does nothing else.
#include "gcc/bridge.h"

#include "emit/emit.h"
#include "passes/passes.h"

static tree marker;

tree assumption_marker(void) {
  if (!marker) {
    keep_trees(&marker, 1);
    marker = build_fn_decl("omp_lite.assumption_is_usable",
                           build_function_type_list(boolean_type_node, NULL_TREE));
    SET_DECL_ASSEMBLER_NAME(marker, DECL_NAME(marker));
  }
  return marker;
}

// ---- After early inlining ----

static bool is_harmless(gimple *stmt) {
  if (is_gimple_call(stmt))
    return gimple_call_builtin_p(stmt, BUILT_IN_UNREACHABLE) ||
           (gimple_call_builtin_p(stmt, BUILT_IN_NORMAL) && gimple_call_flags(stmt) & ECF_CONST);
  return gimple_clobber_p(stmt) ||
         (gimple_code(stmt) != GIMPLE_ASM && !gimple_vdef(stmt) && !gimple_has_side_effects(stmt));
}

// Whether taking `way` leaves every register as taking `bypass` does.
static bool joins_unchanged(edge way, edge bypass) {
  if (way->dest != bypass->dest)
    return false;
  for (gphi_iterator i = gsi_start_nonvirtual_phis(way->dest); !gsi_end_p(i);
       gsi_next_nonvirtual_phi(&i))
    if (!operand_equal_p(PHI_ARG_DEF_FROM_EDGE(i.phi(), way),
                         PHI_ARG_DEF_FROM_EDGE(i.phi(), bypass)))
      return false;
  return true;
}

// Checks `block` and those that it dominates, all of which are dominated by `first`.
static bool does_nothing(basic_block block, basic_block first, edge bypass) {
  for (gimple_stmt_iterator i = gsi_start_bb(block); !gsi_end_p(i); gsi_next(&i))
    if (!is_harmless(gsi_stmt(i)))
      return false;
  for (unsigned i = 0; i < EDGE_COUNT(block->succs); i++) {
    edge way = EDGE_SUCC(block, i);
    if (dominated_by_p(CDI_DOMINATORS, way->dest, first) ? way->flags & EDGE_DFS_BACK
                                                         : !joins_unchanged(way, bypass))
      return false;
  }
  for (basic_block son = first_dom_son(CDI_DOMINATORS, block); son;
       son = next_dom_son(CDI_DOMINATORS, son))
    if (!does_nothing(son, first, bypass))
      return false;
  return true;
}

static bool is_usable(gimple *call) {
  use_operand_p use;
  gimple *test = call;
  while (gimple_code(test) != GIMPLE_COND)
    if (!gimple_get_lhs(test) || TREE_CODE(gimple_get_lhs(test)) != SSA_NAME ||
        !single_imm_use(gimple_get_lhs(test), &use, &test))
      return false;
  edge taken, bypass;
  extract_true_false_edges_from_block(gimple_bb(test), &taken, &bypass);
  return gimple_cond_code(test) == NE_EXPR && integer_zerop(gimple_cond_rhs(test)) &&
         single_pred_p(taken->dest) && does_nothing(taken->dest, taken->dest, bypass);
}

void settle_assumptions(void) {
  if (!marker)
    return;
  calculate_dominance_info(CDI_DOMINATORS);
  mark_dfs_back_edges();
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    for (gimple_stmt_iterator i = gsi_start_bb(block); !gsi_end_p(i); gsi_next(&i))
      if (is_gimple_call(gsi_stmt(i)) && gimple_call_fndecl(gsi_stmt(i)) == marker)
        replace_call_with_value(&i,
                                constant_boolean_node(is_usable(gsi_stmt(i)), boolean_type_node));
}

// ---- After value ranges are recorded ----

// GCC keeps the tests until after the vectoriser, which gives up on a loop with a second exit.
void drop_assumptions_in_loops(void) {
  if (!marker)
    return;
  basic_block block;
  FOR_EACH_BB_FN (block, cfun) {
    gcond *test = safe_dyn_cast<gcond *>(gsi_stmt(gsi_last_bb(block)));
    if (!test || !loop_outer(block->loop_father) || block->loop_father->inner)
      continue;
    for (unsigned i = 0; i < EDGE_COUNT(block->succs); i++) {
      edge way = EDGE_SUCC(block, i);
      if (EDGE_COUNT(way->dest->succs) || !gimple_seq_unreachable_p(bb_seq(way->dest)))
        continue;
      if (way->flags & EDGE_TRUE_VALUE)
        gimple_cond_make_false(test);
      else
        gimple_cond_make_true(test);
      update_stmt(test);
    }
  }
}
