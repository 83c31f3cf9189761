// SPDX-License-Identifier: GPL-3.0-or-later
// Writes code in a function that is in SSA form. The caller updates that afterwards, and the loops.
#include "gcc/bridge.h"

#include "emit/emit.h"
#include "passes/prefetch.h"

static void append(basic_block block, gimple *stmt) {
  gimple_stmt_iterator end = gsi_last_bb(block);
  gsi_insert_after(&end, stmt, GSI_NEW_STMT);
}

tree append_value(basic_block block, tree expr) {
  gimple_stmt_iterator end = gsi_last_bb(block);
  return force_gimple_operand_gsi(&end, unshare_expr(expr), true, NULL_TREE, false, GSI_NEW_STMT);
}

void append_assignment(basic_block block, tree variable, tree expr) {
  tree value = append_value(block, fold_convert(TREE_TYPE(variable), expr));
  append(block, gimple_build_assign(variable, value));
}

// Fortran does not declare it.
static tree prefetch_function(void) {
  if (!builtin_decl_explicit_p(BUILT_IN_PREFETCH)) {
    tree type = build_varargs_function_type_list(void_type_node, const_ptr_type_node, NULL_TREE);
    tree function = add_builtin_function("__builtin_prefetch", type, BUILT_IN_PREFETCH,
                                         BUILT_IN_NORMAL, NULL, NULL_TREE);
    set_call_expr_flags(function, ECF_NOVOPS | ECF_NOTHROW | ECF_LEAF);
    set_builtin_decl(BUILT_IN_PREFETCH, function, false);
  }
  return builtin_decl_explicit(BUILT_IN_PREFETCH);
}

void append_prefetch(basic_block block, tree address, bool for_writing) {
  tree pointer = append_value(block, fold_convert(ptr_type_node, address));
  append(block, gimple_build_call(prefetch_function(), 2, pointer,
                                  build_int_cst(integer_type_node, for_writing)));
}

edge append_jump(basic_block block, tree condition, basic_block target, profile_probability odds) {
  tree holds = append_value(block, condition);
  append(block, gimple_build_cond(NE_EXPR, holds, build_zero_cst(TREE_TYPE(holds)), NULL, NULL));
  free_dominance_info(CDI_DOMINATORS);
  edge onward = single_succ_edge(block), jump = make_edge(block, target, EDGE_TRUE_VALUE);
  onward->flags = EDGE_FALSE_VALUE;
  onward->probability = odds.invert();
  jump->probability = odds;
  return jump;
}

basic_block add_conditional_block(edge way, tree condition, profile_probability odds) {
  basic_block test = split_edge(way);
  basic_block block = split_edge(single_succ_edge(test));
  basic_block join = split_edge(single_succ_edge(block));
  append_jump(test, invert_truthvalue(condition), join, odds.invert());
  block->count = single_pred_edge(block)->count();
  return block;
}
