// SPDX-License-Identifier: GPL-3.0-or-later
// Floating-point `max` and `min` reductions. GCC vectorises neither a call of fmax nor
// `if (x > most) most = x`, as either may meet a NaN. But a thread's copy starts as a number, and
// if only updates that pass over a NaN set it, and nothing else in their loop reads it, each can
// become
//
//   most = MAX_EXPR <most, x == x ? x : -infinity>
//
// in which no NaN takes part, and which GCC may reorder.
#include "gcc/bridge.h"

#include "tree-cfgcleanup.h"

#include "emit/emit.h"
#include "passes/passes.h"

enum { LONGEST_CHAIN = 8 };

static const char extreme_attribute[] = "omp_lite extreme";

void allow_reordered_extreme(tree copy) {
  if (HONOR_INFINITIES(copy) && HONOR_NANS(copy) && !HONOR_SNANS(copy))
    add_attribute(copy, extreme_attribute, NULL_TREE);
}

// A statement that gives the greater, or the lesser, of two values.
struct update {
  gimple *stmt;
  gcond *branch; // For a PHI.
  tree_code code;
  tree running, other;
};

// For `left test right ? chosen : otherwise`. A NaN fails the test, and so is passed over only if
// the running value is `otherwise`.
static bool read_choice(update *u, tree_code test, tree left, tree right, tree chosen,
                        tree otherwise) {
  bool is_less = test == LT_EXPR || test == LE_EXPR;
  if ((!is_less && test != GT_EXPR && test != GE_EXPR) ||
      !((chosen == left && otherwise == right) || (chosen == right && otherwise == left)))
    return false;
  u->code = is_less == (chosen == left) ? MIN_EXPR : MAX_EXPR;
  u->running = otherwise;
  u->other = chosen;
  return true;
}

// The edge by which a branch leads to `way`, past at most an empty block.
static edge branch_edge(edge way) {
  bool is_passage = single_pred_p(way->src) && single_succ_p(way->src) && empty_block_p(way->src);
  return is_passage ? single_pred_edge(way->src) : way;
}

static bool read_join(update *u, gphi *phi) {
  if (gimple_phi_num_args(phi) != 2 || !gimple_seq_singleton_p(phi_nodes(gimple_bb(phi))))
    return false;
  edge first = branch_edge(gimple_phi_arg_edge(phi, 0));
  if (first->src != branch_edge(gimple_phi_arg_edge(phi, 1))->src)
    return false;
  u->branch = safe_dyn_cast<gcond *>(gsi_stmt(gsi_last_bb(first->src)));
  unsigned taken = first->flags & EDGE_TRUE_VALUE ? 0 : 1;
  return u->branch && read_choice(u, gimple_cond_code(u->branch), gimple_cond_lhs(u->branch),
                                  gimple_cond_rhs(u->branch), gimple_phi_arg_def(phi, taken),
                                  gimple_phi_arg_def(phi, !taken));
}

// Newer GCCs make this of a branch.
static bool read_selection(update *u, const gassign *selection) {
  tree condition = gimple_assign_rhs1(selection);
  if (gimple_assign_rhs_code(selection) != COND_EXPR || TREE_CODE(condition) != SSA_NAME)
    return false;
  gimple *test = SSA_NAME_DEF_STMT(condition);
  return is_gimple_assign(test) &&
         read_choice(u, gimple_assign_rhs_code(test), gimple_assign_rhs1(test),
                     gimple_assign_rhs2(test), gimple_assign_rhs2(selection),
                     gimple_assign_rhs3(selection));
}

static bool read_call(update *u, const gcall *call) {
  switch (gimple_call_combined_fn(call)) {
  case CFN_BUILT_IN_FMAX:
  case CFN_BUILT_IN_FMAXF: u->code = MAX_EXPR; break;
  case CFN_BUILT_IN_FMIN:
  case CFN_BUILT_IN_FMINF: u->code = MIN_EXPR; break;
  default: return false;
  }
  u->running = gimple_call_arg(call, 0);
  u->other = gimple_call_arg(call, 1);
  return true;
}

static bool is_copy(tree value) {
  tree variable = TREE_CODE(value) == SSA_NAME ? SSA_NAME_VAR(value) : NULL_TREE;
  return variable && lookup_attribute(extreme_attribute, DECL_ATTRIBUTES(variable));
}

static bool is_surely_number(tree value) {
  gimple *stmt = TREE_CODE(value) == SSA_NAME ? SSA_NAME_DEF_STMT(value) : NULL;
  if (!stmt || !is_gimple_assign(stmt))
    return TREE_CODE(value) == REAL_CST && !real_isnan(TREE_REAL_CST_PTR(value));
  tree_code code = gimple_assign_rhs_code(stmt);
  return code == FLOAT_EXPR ||
         ((code == ABS_EXPR || code == NEGATE_EXPR) && is_surely_number(gimple_assign_rhs1(stmt)));
}

// Whether `value` is set by an update of the copy, or of the result of one that `depth` allows.
static bool read_update(update *u, tree value, unsigned depth) {
  if (TREE_CODE(value) != SSA_NAME)
    return false;
  gimple *stmt = SSA_NAME_DEF_STMT(value);
  *u = {stmt, NULL, ERROR_MARK, NULL_TREE, NULL_TREE};
  if (!(is_a<gphi *>(stmt)       ? read_join(u, as_a<gphi *>(stmt))
        : is_gimple_assign(stmt) ? read_selection(u, as_a<gassign *>(stmt))
                                 : is_gimple_call(stmt) && read_call(u, as_a<gcall *>(stmt))))
    return false;
  for (int side = 0; side < 2; side++, std::swap(u->running, u->other)) {
    update earlier;
    if (is_copy(u->running) || (depth && read_update(&earlier, u->running, depth - 1)))
      return side == 0 || is_gimple_call(stmt) || is_surely_number(u->other);
  }
  return false;
}

// Follows a value back to where it starts. Fails if it might be a NaN even after the rewriting.
static bool find_updates(tree last, hash_set<tree> *seen, vec<update> *updates) {
  auto_vec<tree> pending;
  for (pending.safe_push(last); !pending.is_empty();) {
    tree value = pending.pop();
    update u;
    if (TREE_CODE(value) == REAL_CST && REAL_VALUE_MINUS_ZERO(TREE_REAL_CST(value)))
      depend_on_vector_length();
    if (TREE_CODE(value) == REAL_CST ? !real_isnan(TREE_REAL_CST_PTR(value)) : seen->add(value))
      continue;
    if (read_update(&u, value, LONGEST_CHAIN)) {
      updates->safe_push(u);
      pending.safe_push(u.running);
    } else if (TREE_CODE(value) == SSA_NAME && is_a<gphi *>(SSA_NAME_DEF_STMT(value))) {
      for (unsigned i = 0; i < gimple_phi_num_args(SSA_NAME_DEF_STMT(value)); i++)
        pending.safe_push(gimple_phi_arg_def(SSA_NAME_DEF_STMT(value), i));
    } else {
      return false;
    }
  }
  return true;
}

static void rewrite(const update *u) {
  tree type = TREE_TYPE(u->running), result = gimple_get_lhs(u->stmt);
  REAL_VALUE_TYPE infinity;
  real_inf(&infinity);
  tree neutral = build_real(type, u->code == MAX_EXPR ? real_value_negate(&infinity) : infinity);
  gimple_seq code = NULL;
  tree is_number = gimple_build(&code, ORDERED_EXPR, boolean_type_node, u->other, u->other);
  tree number = gimple_build(&code, COND_EXPR, type, is_number, u->other, neutral);
  gimple_stmt_iterator position = gsi_for_stmt(u->stmt);
  if (u->branch) {
    basic_block join = gimple_bb(u->stmt);
    remove_phi_node(&position, false);
    position = gsi_after_labels(join);
    gimple_cond_make_false(u->branch);
    update_stmt(u->branch);
  } else {
    gsi_remove(&position, true);
  }
  gimple_seq_add_stmt(&code, gimple_build_assign(result, u->code, u->running, number));
  gsi_insert_seq_before(&position, code, GSI_SAME_STMT);
}

static gimple *test_of(const update *u) {
  return is_gimple_assign(u->stmt) ? SSA_NAME_DEF_STMT(gimple_assign_rhs1(u->stmt)) : u->branch;
}

// Such a reader could tell which of two zeros was kept, and would stop the vectoriser anyway.
static bool is_read_meanwhile(const vec<update> &updates, hash_set<tree> &values) {
  hash_set<gimple *> own;
  hash_set<class loop *> loops;
  for (const update &u : updates) {
    own.add(u.stmt);
    own.add(test_of(&u) ?: u.stmt);
    loops.add(gimple_bb(u.stmt)->loop_father);
  }
  imm_use_iterator uses;
  use_operand_p use;
  for (tree value : values)
    FOR_EACH_IMM_USE_FAST (use, uses, value) {
      gimple *user = USE_STMT(use);
      bool passes_it_on = is_a<gphi *>(user) && values.contains(gimple_phi_result(user));
      if (!is_gimple_debug(user) && !own.contains(user) && !passes_it_on &&
          loops.contains(gimple_bb(user)->loop_father))
        return true;
    }
  return false;
}

// `joins` are the PHIs of one copy.
static void add_safe_updates(const vec<tree> &joins, hash_set<gimple *> *taken, vec<update> *safe) {
  auto_vec<update> updates;
  hash_set<tree> seen;
  for (tree join : joins)
    if (!find_updates(join, &seen, &updates))
      return;
  if (!is_read_meanwhile(updates, seen))
    for (const update &u : updates)
      if (!taken->add(u.stmt))
        safe->safe_push(u);
}

// Only between two zeros does the order of the updates decide which is kept.
static bool may_be_negative_zero(tree value) {
  gimple *stmt = TREE_CODE(value) == SSA_NAME ? SSA_NAME_DEF_STMT(value) : NULL;
  return !stmt || !is_gimple_assign(stmt) || gimple_assign_rhs_code(stmt) != ABS_EXPR;
}

void reorder_extremes(void) {
  auto_vec<tree> copies;
  hash_map<tree, auto_vec<tree>> joins;
  unsigned i;
  tree name;
  FOR_EACH_SSA_NAME (i, name, cfun) {
    if (!is_copy(name) || !is_a<gphi *>(SSA_NAME_DEF_STMT(name)))
      continue;
    if (!joins.get(SSA_NAME_VAR(name)))
      copies.safe_push(SSA_NAME_VAR(name));
    joins.get_or_insert(SSA_NAME_VAR(name)).safe_push(name);
  }
  auto_vec<update> updates;
  hash_set<gimple *> taken;
  for (tree copy : copies)
    add_safe_updates(*joins.get(copy), &taken, &updates);
  for (const update &u : updates)
    if (may_be_negative_zero(u.other) && !depend_on_vector_length())
      return;
  for (const update &u : updates)
    rewrite(&u);
  if (updates.is_empty())
    return;
  cleanup_tree_cfg();
  if (dump_file)
    fprintf(dump_file, "%u updates of a maximum or minimum may be reordered\n", updates.length());
}
