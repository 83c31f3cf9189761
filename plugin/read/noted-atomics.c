// SPDX-License-Identifier: GPL-3.0-or-later
// Turns the `max` or `min` of fortran-front/atomics.c back into its comparison, which differs for a
// NaN and for the sign of a zero.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "read/noted.h"

static bool is_held;

void hold_ordering(void) {
  is_held = true;
}

static tree stop_at(tree *slot, int *, void *wanted) {
  return *slot == wanted ? *slot : NULL_TREE;
}

static bool is_old_value(tree operand, tree address) {
  STRIP_NOPS(address);
  return walk_tree(&operand, stop_at,
                   TREE_CODE(address) == ADDR_EXPR ? TREE_OPERAND(address, 0) : address, NULL);
}

static tree find_atomic(tree *slot, int *, void *) {
  tree_code code = TREE_CODE(*slot);
  return code == OMP_ATOMIC || code == OMP_ATOMIC_CAPTURE_OLD || code == OMP_ATOMIC_CAPTURE_NEW
             ? *slot
             : NULL_TREE;
}

void restore_ordering(tree stmt) {
  bool may_be_it = is_held && (TREE_CODE(stmt) == OMP_ATOMIC || TREE_CODE(stmt) == MODIFY_EXPR);
  tree atomic = may_be_it ? walk_tree(&stmt, find_atomic, NULL, NULL) : NULL_TREE;
  if (!atomic)
    return;
  is_held = false;
  tree *stored = &TREE_OPERAND(atomic, 1);
  while (CONVERT_EXPR_P(*stored))
    stored = &TREE_OPERAND(*stored, 0);
  tree_code code = TREE_CODE(*stored);
  if ((code != MAX_EXPR && code != MIN_EXPR) || !SCALAR_FLOAT_TYPE_P(TREE_TYPE(*stored)))
    return;
  bool is_second = is_old_value(TREE_OPERAND(*stored, 1), TREE_OPERAND(atomic, 0));
  tree old = TREE_OPERAND(*stored, is_second), value = TREE_OPERAND(*stored, !is_second);
  if (TREE_SIDE_EFFECTS(value))
    value = save_expr(value);
  tree test = build2(code == MAX_EXPR ? LT_EXPR : GT_EXPR, boolean_type_node, old, value);
  *stored = build3(COND_EXPR, TREE_TYPE(old), test, unshare_expr(value), unshare_expr(old));
}
