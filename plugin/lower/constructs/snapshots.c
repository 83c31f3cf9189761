// SPDX-License-Identifier: GPL-3.0-or-later
// A target region reads some variables that no clause maps, such as the bounds of a Fortran array.
// The outliner would pass one by address if it is in memory, and GCC reaches one that procedures
// share through the static chain. Neither works on a device, so the region gets copies.
#include "gcc/bridge.h"

#include "tree-nested.h"

#include "lower/constructs/constructs.h"

struct region_reads {
  hash_set<tree> left_alone; // Declared in the region, or more than read by it.
  hash_map<tree, tree> copies;
  bool has_nested_functions;
};

static bool leave_alone(gimple *, tree base, tree, void *s) {
  ((region_reads *)s)->left_alone.add(get_base_address(base));
  return false;
}

static tree survey_statement(gimple_stmt_iterator *at, bool *, walk_stmt_info *walk) {
  region_reads *s = (region_reads *)walk->info;
  gimple *stmt = gsi_stmt(*at);
  if (gbind *bind = dyn_cast<gbind *>(stmt))
    for (tree decl = gimple_bind_vars(bind); decl; decl = DECL_CHAIN(decl))
      s->left_alone.add(decl);
  if (tree stored = gimple_get_lhs(stmt))
    s->left_alone.add(get_base_address(stored));
  walk_stmt_load_store_addr_ops(stmt, s, NULL, leave_alone, leave_alone);
  return NULL_TREE;
}

static bool needs_copy(region_reads *s, tree decl) {
  if ((!VAR_P(decl) && TREE_CODE(decl) != PARM_DECL) || is_global_var(decl) ||
      s->left_alone.contains(decl) || TREE_ADDRESSABLE(TREE_TYPE(decl)) ||
      (unsigned HOST_WIDE_INT)int_size_in_bytes(TREE_TYPE(decl)) > LARGEST_CAPTURED_VALUE)
    return false;
  return TREE_ADDRESSABLE(decl) || DECL_CONTEXT(decl) != current_function_decl ||
         s->has_nested_functions;
}

static tree use_copy(tree *operand, int *descend, void *walk) {
  region_reads *s = (region_reads *)((walk_stmt_info *)walk)->info;
  *descend = !TYPE_P(*operand) && TREE_CODE(*operand) != TREE_VEC;
  if (!needs_copy(s, *operand))
    return NULL_TREE;
  tree *copy = &s->copies.get_or_insert(*operand);
  if (!*copy)
    *copy = temporary_with(*operand, NULL);
  *operand = *copy;
  return NULL_TREE;
}

void snapshot_captures(sequence *launch) {
  gimple *tuple = gimple_seq_last_stmt(launch->statements);
  gimple_seq *body = gimple_omp_body_ptr(tuple);
  region_reads s;
  if (tree set_later = SLOT(gimple_omp_task_data_arg(tuple), HOST_VERSION))
    s.left_alone.add(set_later);
  cgraph_node *function = cgraph_node::get(current_function_decl);
  s.has_nested_functions = function && first_nested_function(function);
  walk_stmt_info walk = {};
  walk.info = &s;
  walk_gimple_seq(*body, survey_statement, NULL, &walk);
  sequence copying;
  begin_sequence(&copying);
  walk_gimple_seq(*body, NULL, use_copy, &walk);
  suppress_uninitialized(end_sequence(&copying));
  gimple_seq_add_seq(&copying.statements, launch->statements);
  launch->statements = copying.statements;
}
