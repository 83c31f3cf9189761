// SPDX-License-Identifier: GPL-3.0-or-later
// The vectoriser walks a named array with a new pointer, but does not say what that points to. It
// might then point to a simd reduction's partial results, which so stay in memory, with a store in
// each iteration. This pass says what it points to.
#include "gcc/bridge.h"

#include "passes/passes.h"

// The variable in which `pointer` is some offset from the start.
static tree array_behind(tree pointer) {
  while (TREE_CODE(pointer) == SSA_NAME) {
    gimple *definition = SSA_NAME_DEF_STMT(pointer);
    if (!is_gimple_assign(definition) || (gimple_assign_rhs_code(definition) != POINTER_PLUS_EXPR &&
                                          !gimple_assign_single_p(definition)))
      return NULL_TREE;
    pointer = gimple_assign_rhs1(definition);
  }
  tree base = TREE_CODE(pointer) == ADDR_EXPR ? get_base_address(TREE_OPERAND(pointer, 0)) : NULL;
  return base && VAR_P(base) ? base : NULL_TREE;
}

// A global one may have other names.
static void point_to(tree pointer, tree array) {
  pt_solution *targets = &get_ptr_info(pointer)->pt;
  if (!targets->anything)
    return;
  pt_solution_set_var(targets, array);
  targets->nonlocal = is_global_var(array);
}

// The pointers from `next` back to `start`, if each is the one before and an offset.
static bool list_steps(tree start, tree next, vec<tree> *steps) {
  for (; next != start; next = gimple_assign_rhs1(SSA_NAME_DEF_STMT(next))) {
    gimple *step = TREE_CODE(next) == SSA_NAME ? SSA_NAME_DEF_STMT(next) : NULL;
    if (!step || !is_gimple_assign(step) || gimple_assign_rhs_code(step) != POINTER_PLUS_EXPR)
      return false;
    steps->safe_push(next);
  }
  steps->safe_push(start);
  return true;
}

static void name_arrays_of(class loop *loop) {
  for (gphi_iterator i = gsi_start_phis(loop->header); loop->simduid && !gsi_end_p(i);
       gsi_next(&i)) {
    tree pointer = gimple_phi_result(i.phi());
    tree first = PHI_ARG_DEF_FROM_EDGE(i.phi(), loop_preheader_edge(loop));
    tree array = POINTER_TYPE_P(TREE_TYPE(pointer)) ? array_behind(first) : NULL_TREE;
    auto_vec<tree> steps;
    if (!array ||
        !list_steps(pointer, PHI_ARG_DEF_FROM_EDGE(i.phi(), loop_latch_edge(loop)), &steps))
      continue;
    if (TREE_CODE(first) == SSA_NAME)
      steps.safe_push(first);
    for (tree step : steps)
      point_to(step, array);
  }
}

void name_arrays(void) {
  if (cfun->has_force_vectorize_loops)
    for_each_plain_loop(name_arrays_of);
}
