// SPDX-License-Identifier: GPL-3.0-or-later
// assume, for a GCC that has no assumptions of its own. Each condition is tested under a marker,
// and passes/assumptions.c keeps the test if it does nothing else.
#include "gcc/bridge.h"

#include "lower/constructs/constructs.h"
#include "passes/passes.h"

// Each operand of && stands alone, so that one that cannot be used does not take the others along.
static void assume(tree condition) {
  while (TREE_CODE(condition) == CLEANUP_POINT_EXPR ||
         (CONVERT_EXPR_P(condition) && truth_value_p(TREE_CODE(TREE_OPERAND(condition, 0)))))
    condition = TREE_OPERAND(condition, 0);
  if (TREE_CODE(condition) == TRUTH_ANDIF_EXPR && !TREE_SIDE_EFFECTS(TREE_OPERAND(condition, 0))) {
    assume(TREE_OPERAND(condition, 0));
    assume(TREE_OPERAND(condition, 1));
    return;
  }
  tree unusable = begin_if(evaluate(build_call_expr(assumption_marker(), 0)));
  tree test = build3(COND_EXPR, void_type_node, condition, NULL_TREE,
                     build_call_expr(builtin_decl_explicit(BUILT_IN_UNREACHABLE), 0));
  test = build1(CLEANUP_POINT_EXPR, void_type_node, test);
  emit_in_place(&test);
  end_if(unusable);
}

void lower_assume(region *r) {
  // A sanitizer or a profile would keep the test.
  if (optimize && !optimize_debug && !flag_sanitize && !profile_arc_flag)
    assume(clause_value(r, CLAUSE_HOLDS));
}
