// SPDX-License-Identifier: GPL-3.0-or-later
// Proves that a variable is only lent to a region: its address is kept nowhere, and the region only
// reads through it. This follows the address through the function that has the variable, and on
// through the records of its regions.
#include "gcc/bridge.h"

#include "passes/passes.h"
#include "passes/records.h"

enum { MOST_USES = 1000 };

enum permission { TO_READ, TO_WRITE };

struct loan {
  tree record; // That of the launch in question.
  unsigned fields, uses;
  hash_set<tree> followed[TO_WRITE + 1];
};

// `subject` is the variable, or a pointer into it.
static bool is_part_of(tree object, tree subject) {
  tree base = object ? get_base_address(object) : NULL_TREE;
  if (base && TREE_CODE(base) == MEM_REF)
    return TREE_OPERAND(base, 0) == subject;
  return base == subject && DECL_P(subject);
}

static bool points_into(tree value, tree subject) {
  if (value && TREE_CODE(value) == ADDR_EXPR)
    return is_part_of(TREE_OPERAND(value, 0), subject);
  return value == subject && !DECL_P(subject);
}

static bool is_harmless_use(loan *l, gimple *stmt, tree subject, permission allowed);

static bool has_harmless_uses(loan *l, tree pointer, permission allowed) {
  if (TREE_CODE(pointer) != SSA_NAME || !POINTER_TYPE_P(TREE_TYPE(pointer)))
    return false;
  if (l->followed[allowed].add(pointer))
    return true;
  imm_use_iterator uses;
  use_operand_p use;
  FOR_EACH_IMM_USE_FAST (use, uses, pointer)
    if (!is_gimple_debug(USE_STMT(use)) && !is_harmless_use(l, USE_STMT(use), pointer, allowed))
      return false;
  return true;
}

// The region that the next call launches, if it does so with `record`.
static cgraph_node *region_launched_after(gimple *store, tree record) {
  gimple_stmt_iterator i = gsi_for_stmt(store);
  while (!gsi_end_p(i) && !is_gimple_call(gsi_stmt(i)))
    gsi_next(&i);
  gimple *call = gsi_stmt(i);
  if (!call || gimple_call_num_args(call) < 2 || pointee_of(gimple_call_arg(call, 1)) != record)
    return NULL;
  tree closure = pointee_of(gimple_call_arg(call, 0));
  return closure && is_joined_closure(closure) ? cgraph_node::get(closure) : NULL;
}

static bool is_harmless_capture(loan *l, gimple *store, permission allowed) {
  tree field = gimple_assign_lhs(store);
  if (TREE_CODE(field) != COMPONENT_REF)
    return false;
  cgraph_node *closure = region_launched_after(store, TREE_OPERAND(field, 0));
  auto_vec<gimple *> loads;
  if (!closure || !find_loads(closure, int_byte_position(TREE_OPERAND(field, 1)), &loads))
    return false;
  if (TREE_OPERAND(field, 0) == l->record) {
    l->fields++;
    allowed = TO_READ;
  }
  for (gimple *load : loads)
    if (!has_harmless_uses(l, gimple_assign_lhs(load), allowed))
      return false;
  return true;
}

static bool is_harmless_assignment(loan *l, gimple *stmt, tree subject, permission allowed) {
  tree to = gimple_assign_lhs(stmt), from = gimple_assign_rhs1(stmt);
  tree_code code = gimple_assign_rhs_code(stmt);
  if (!gimple_assign_single_p(stmt))
    return (code == POINTER_PLUS_EXPR || CONVERT_EXPR_CODE_P(code)) &&
           has_harmless_uses(l, to, allowed);
  if (is_part_of(to, subject))
    return allowed == TO_WRITE && !points_into(from, subject);
  if (!points_into(from, subject))
    return is_part_of(from, subject);
  return gimple_store_p(stmt) ? is_harmless_capture(l, stmt, allowed)
                              : has_harmless_uses(l, to, allowed);
}

static bool is_harmless_call(loan *l, gcall *call, tree subject, permission allowed) {
  tree result = gimple_call_lhs(call);
  if (is_part_of(result, subject) || points_into(gimple_call_chain(call), subject) ||
      gimple_call_fn(call) == subject)
    return false;
  int needed = EAF_NO_DIRECT_ESCAPE | (allowed == TO_READ ? EAF_NO_DIRECT_CLOBBER : 0);
  for (unsigned i = 0; i < gimple_call_num_args(call); i++)
    if (points_into(gimple_call_arg(call, i), subject) &&
        !(gimple_call_flags(call) & (ECF_CONST | ECF_PURE)) &&
        (gimple_call_arg_flags(call, i) & needed) != needed)
      return false;
  // The callee may return the address.
  return !result || TREE_CODE(TREE_TYPE(result)) == BOOLEAN_TYPE ||
         has_harmless_uses(l, result, allowed);
}

static bool is_harmless_use(loan *l, gimple *stmt, tree subject, permission allowed) {
  if (++l->uses > MOST_USES || gimple_has_volatile_ops(stmt))
    return gimple_clobber_p(stmt) && allowed == TO_WRITE;
  switch (gimple_code(stmt)) {
  case GIMPLE_PHI: return has_harmless_uses(l, gimple_phi_result(stmt), allowed);
  case GIMPLE_ASSIGN: return is_harmless_assignment(l, stmt, subject, allowed);
  case GIMPLE_CALL: return is_harmless_call(l, as_a<gcall *>(stmt), subject, allowed);
  default: return false;
  }
}

// With two pointers to it, the region might compare them.
bool is_only_lent(tree variable, const vec<gimple *> &takers, tree record) {
  loan l;
  l.record = record;
  l.fields = l.uses = 0;
  for (gimple *stmt : takers)
    if (!is_harmless_use(&l, stmt, variable, TO_WRITE))
      return false;
  return l.fields == 1;
}
