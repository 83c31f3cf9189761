// SPDX-License-Identifier: GPL-3.0-or-later
// After a vector loop, GCC works out where the remaining iterations start as base + count * step,
// in the variable's own type. The product may not fit a signed one although the sum does, and later
// passes then take the code to be unreachable. This makes those sums wrap.
#include "gcc/bridge.h"

#include "passes/passes.h"

static bool is_start_of_remainder(const gimple *stmt) {
  if (!is_gimple_assign(stmt) || gimple_assign_rhs_code(stmt) != PLUS_EXPR)
    return false;
  tree sum = gimple_assign_lhs(stmt), decl = SSA_NAME_VAR(sum);
  return INTEGRAL_TYPE_P(TREE_TYPE(sum)) && TYPE_OVERFLOW_UNDEFINED(TREE_TYPE(sum)) && decl &&
         DECL_ARTIFICIAL(decl) && DECL_NAME(decl) &&
         startswith(IDENTIFIER_POINTER(DECL_NAME(decl)), "tmp.");
}

void wrap_remainders(void) {
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    for (gimple_stmt_iterator i = gsi_start_bb(block); !gsi_end_p(i); gsi_next(&i)) {
      gimple *stmt = gsi_stmt(i);
      if (!is_start_of_remainder(stmt))
        continue;
      tree type = unsigned_type_for(TREE_TYPE(gimple_assign_lhs(stmt)));
      gimple_seq before = NULL;
      tree base = gimple_convert(&before, type, gimple_assign_rhs1(stmt));
      tree offset = gimple_convert(&before, type, gimple_assign_rhs2(stmt));
      tree sum = gimple_build(&before, PLUS_EXPR, type, base, offset);
      gsi_insert_seq_before(&i, before, GSI_SAME_STMT);
      gimple_assign_set_rhs_with_ops(&i, NOP_EXPR, sum);
      update_stmt(gsi_stmt(i));
    }
}
