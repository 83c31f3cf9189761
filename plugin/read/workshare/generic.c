// SPDX-License-Identifier: GPL-3.0-or-later
// Writes statements as GENERIC, for code that is yet to be read.
#include "gcc/bridge.h"

#include "read/workshare/assignment.h"

tree new_block(tree body) {
  tree block = build3(BIND_EXPR, void_type_node, NULL_TREE, body, NULL_TREE);
  TREE_SIDE_EFFECTS(block) = true;
  return block;
}

tree declare_in(tree block, tree type, const char *name) {
  tree decl = create_tmp_var_raw(type, name);
  DECL_CONTEXT(decl) = current_function_decl;
  DECL_CHAIN(decl) = BIND_EXPR_VARS(block);
  return BIND_EXPR_VARS(block) = decl;
}

void add_statement(tree *code, tree stmt) {
  append_to_statement_list_force(unshare_expr(stmt), code);
}

void add_assignment(tree *code, tree to, tree from) {
  add_statement(code, build2(MODIFY_EXPR, void_type_node, to, fold_convert(TREE_TYPE(to), from)));
}
