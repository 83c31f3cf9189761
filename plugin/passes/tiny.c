// SPDX-License-Identifier: GPL-3.0-or-later
// A loop may be so short that no team could start in the time that it takes, nor the runtime
// measure that. If one thread gives the same results, its launch becomes
//   if (trips <= limit && no tool is watching) closure(record, 0, 1); else launch;
#include "gcc/bridge.h"

#include "emit/emit.h"
#include "passes/passes.h"

// In GCC's units of time, which are at most a cycle each.
enum { TINY_WORK = 4000, TRIPS_ARGUMENT = 5 };

// Of one iteration. Zero if it cannot be told, as there is another loop or a call.
static int iteration_cost(function *closure) {
  int cost = 1;
  basic_block block;
  FOR_EACH_BB_FN (block, closure) {
    if (bb_loop_depth(block) > 1)
      return 0;
    for (gimple_stmt_iterator i = gsi_start_nondebug_bb(block); !gsi_end_p(i);
         gsi_next_nondebug(&i)) {
      gimple *stmt = gsi_stmt(i);
      tree callee = is_gimple_call(stmt) ? gimple_call_fndecl(stmt) : NULL_TREE;
      if (callee && !is_runtime_function(callee) && !gimple_inexpensive_call_p(as_a<gcall *>(stmt)))
        return 0;
      cost += bb_loop_depth(block) ? estimate_num_insns(stmt, &eni_time_weights) : 0;
    }
  }
  return cost;
}

static tree append(gimple_seq *code, tree type, tree_code operation, tree a, tree b) {
  tree result = make_ssa_name(type);
  gimple_seq_add_stmt(code, gimple_build_assign(result, operation, a, b));
  return result;
}

static gimple_seq test_for_tiny(const gcall *launch, int limit) {
  gimple_seq code = NULL;
  tree trips = gimple_call_arg(launch, TRIPS_ARGUMENT),
       flag = runtime_variable(RT_omp_lite_watched);
  tree watched = append(&code, TREE_TYPE(flag), VAR_DECL, flag, NULL_TREE);
  tree is_short =
      append(&code, boolean_type_node, LE_EXPR, trips, build_int_cst(TREE_TYPE(trips), limit));
  tree is_unwatched =
      append(&code, boolean_type_node, EQ_EXPR, watched, build_zero_cst(TREE_TYPE(flag)));
  tree is_tiny = append(&code, boolean_type_node, BIT_AND_EXPR, is_short, is_unwatched);
  gimple_seq_add_stmt(
      &code, gimple_build_cond(NE_EXPR, is_tiny, boolean_false_node, NULL_TREE, NULL_TREE));
  gimple_seq_set_location(code, gimple_location(launch));
  return code;
}

// Gives the launch a block of its own, and `call` one beside it.
static void branch_around(gcall *launch, gimple_seq test, gcall *call) {
  gimple_stmt_iterator position = gsi_for_stmt(launch);
  gimple *branch = gimple_seq_last_stmt(test);
  gsi_insert_seq_before(&position, test, GSI_SAME_STMT);
  edge to_launch = split_block(gimple_bb(launch), branch);
  basic_block before = to_launch->src, after = split_block(to_launch->dest, launch)->dest;
  basic_block direct = create_empty_bb(before);
  add_bb_to_loop(direct, before->loop_father);
  edge to_call = make_edge(before, direct, EDGE_TRUE_VALUE);
  to_launch->flags = EDGE_FALSE_VALUE;
  to_call->probability = to_launch->probability = profile_probability::even();
  direct->count = to_launch->dest->count = to_call->count();
  make_single_succ_edge(direct, after, EDGE_FALLTHRU);
  position = gsi_start_bb(direct);
  gsi_insert_after(&position, call, GSI_NEW_STMT);
}

bool call_directly_if_tiny(gcall *launch, tree closure) {
  int cost = iteration_cost(DECL_STRUCT_FUNCTION(closure));
  if (!cost || cost > TINY_WORK || stmt_ends_bb_p(launch))
    return false;
  gcall *call =
      gimple_build_call(closure, 3, unshare_expr(gimple_call_arg(launch, 1)),
                        build_zero_cst(unsigned_type_node), build_one_cst(unsigned_type_node));
  gimple_call_set_nothrow(call, true);
  gimple_set_location(call, gimple_location(launch));
  branch_around(launch, test_for_tiny(launch, TINY_WORK / cost), call);
  return true;
}
