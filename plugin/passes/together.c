// SPDX-License-Identifier: GPL-3.0-or-later
// Finds the `single` constructs that a whole team reaches at once, just after a barrier. Nobody can
// be late, so there is no gain in racing to run one.
#include "gcc/bridge.h"

#include "emit/emit.h"
#include "passes/passes.h"

static bool is_barrier(const gimple *stmt) {
  return calls_runtime(stmt, RT_GOMP_barrier) || calls_runtime(stmt, RT_GOMP_loop_end);
}

enum { MOST_STATEMENTS_SINCE_BARRIER = 64 };

// Whether every way to `position` is a few plain statements from a barrier or the region's start.
// A loop on the way uses up the budget.
static bool follows_barrier(gimple_stmt_iterator position, int *budget) {
  for (; !gsi_end_p(position); gsi_prev_nondebug(&position)) {
    gimple *stmt = gsi_stmt(position);
    if (is_barrier(stmt))
      return true;
    if (--*budget < 0 || is_gimple_call(stmt) || gimple_code(stmt) == GIMPLE_ASM)
      return false;
  }
  if (gsi_bb(position) == ENTRY_BLOCK_PTR_FOR_FN(cfun))
    return comes_from_closure(cfun->decl);
  edge way;
  edge_iterator ways;
  FOR_EACH_EDGE (way, ways, gsi_bb(position)->preds)
    if (--*budget < 0 || !follows_barrier(gsi_last_nondebug_bb(way->src), budget))
      return false;
  return true;
}

static void resolve_marker(gimple_stmt_iterator *marker) {
  gimple_stmt_iterator before = *marker;
  gsi_prev_nondebug(&before);
  int budget = MOST_STATEMENTS_SINCE_BARRIER;
  tree answer = constant_boolean_node(follows_barrier(before, &budget), boolean_type_node);
  gsi_replace(marker, gimple_build_assign(gimple_call_lhs(gsi_stmt(*marker)), answer), false);
}

void find_threads_together(void) {
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    for (gimple_stmt_iterator i = gsi_start_bb(block); !gsi_end_p(i); gsi_next(&i))
      if (is_gimple_call(gsi_stmt(i)) && gimple_call_fndecl(gsi_stmt(i)) == together_marker())
        resolve_marker(&i);
}
