// SPDX-License-Identifier: GPL-3.0-or-later
// Has a loop run in stints, each of which prefetches or does not, as portable/trials.c says:
//
//   left = iterations;
//   do {
//     stint = iterations < fewest ? -left : omp_lite_next_stint(&trial, left, reserve, full);
//     is_fetching = stint > 0;  count = abs(stint);  left -= count;
//     do body while (--count);
//   } while (left);
#include "gcc/bridge.h"

#include "cfgloopmanip.h"
#include "tree-eh.h"
#include "tree-into-ssa.h"
#include "tree-ssa-loop-niter.h"

#include "../../portable/trials.h"
#include "emit/emit.h"
#include "emit/portable.h"
#include "options/options.h"
#include "passes/prefetch.h"

// In statements. In a longer body, a test of `is_fetching` is lost among the rest.
enum { TINY_BODY = 40 };

tree count_iterations(class loop *loop, edge exit) {
  tree_niter_desc turns;
  if (!number_of_iterations_exit(loop, exit, &turns, false) ||
      TYPE_PRECISION(TREE_TYPE(turns.niter)) > TYPE_PRECISION(sizetype))
    return NULL_TREE;
  tree repeats = fold_build3(COND_EXPR, sizetype, turns.may_be_zero, size_zero_node,
                             fold_convert(sizetype, turns.niter));
  return rewrite_to_non_trapping_overflow(unshare_expr(add_constant(repeats, 1)));
}

basic_block when_fetching(stints *s, edge way) {
  if (!s->is_fetching)
    s->is_fetching = create_tmp_reg(boolean_type_node, "is_fetching");
  return add_conditional_block(way, s->is_fetching, profile_probability::unlikely());
}

basic_block when_fetching_after(stints *s, gimple *stmt) {
  return when_fetching(s, split_block(gimple_bb(stmt), stmt));
}

static tree next_stint_function(void) {
  static tree function;
  if (!function) {
    keep_trees(&function, 1);
    function =
        build_fn_decl("omp_lite_next_stint",
                      build_function_type_list(ssizetype, ptr_type_node, sizetype,
                                               unsigned_type_node, unsigned_type_node, NULL));
    set_call_expr_flags(function, ECF_NOVOPS | ECF_LEAF); // Nothing else touches a trial.
    bind_to_trials(function);
  }
  return function;
}

static tree new_trial(void) {
  static unsigned count;
  char *name;
  ASM_FORMAT_PRIVATE_NAME(name, "omp_lite_trial", count++);
  tree type = build_array_type_nelts(uint64_type_node, CEIL(sizeof(trial), sizeof(uint64_t)));
  tree decl = build_decl(BUILTINS_LOCATION, VAR_DECL, get_identifier(name), type);
  SET_DECL_ASSEMBLER_NAME(decl, DECL_NAME(decl));
  TREE_STATIC(decl) = TREE_ADDRESSABLE(decl) = true;
  DECL_ARTIFICIAL(decl) = DECL_IGNORED_P(decl) = true;
  set_decl_tls_model(decl, decl_default_tls_model(decl));
  varpool_node::finalize_decl(decl);
  return decl;
}

static tree ask_for_stint(const stints *s, tree left) {
  return build_call_expr(next_stint_function(), 4, build_fold_addr_expr(new_trial()), left,
                         build_int_cst(unsigned_type_node, s->reserve),
                         build_int_cst(unsigned_type_node, s->full));
}

static tree forced_stint(const stints *s, tree left) {
  return binary(MIN_EXPR, binary(MINUS_EXPR, left, size_int(s->reserve)), size_int(s->full));
}

// Adds the choice of a stint after `head`, and returns the variable that has it.
static tree choose_stint(const stints *s, basic_block head, tree iterations, tree left) {
  bool is_forced = has_option(OPTION_FORCE);
  tree stint = create_tmp_reg(ssizetype, "stint");
  append_assignment(head, stint, fold_build1(NEGATE_EXPR, sizetype, left));
  tree may_fetch = is_forced ? compare(GT_EXPR, left, size_int(s->reserve))
                             : compare(GE_EXPR, iterations, size_int(s->fewest));
  basic_block choice =
      add_conditional_block(single_succ_edge(head), may_fetch, profile_probability::even());
  append_assignment(choice, stint, is_forced ? forced_stint(s, left) : ask_for_stint(s, left));
  return stint;
}

// Returns an empty block at the end of an iteration. Where it can, it puts that before the loop's
// own test, which is then needed only after a stint.
static basic_block end_of_iteration(const stints *s, tree left) {
  basic_block latch = s->loop->latch, last = s->exit->src;
  if (!empty_block_p(latch) || !single_pred_p(latch) || single_pred(latch) != last) {
    basic_block end = split_edge(loop_latch_edge(s->loop));
    split_edge(single_succ_edge(end));
    return end;
  }
  gimple_stmt_iterator position = gsi_last_bb(last);
  gcond *test = as_a<gcond *>(gsi_stmt(position));
  gimple_cond_set_condition(test, s->exit->flags & EDGE_TRUE_VALUE ? EQ_EXPR : NE_EXPR, left,
                            size_zero_node);
  update_stmt(test);
  gsi_prev(&position);
  return split_edge(split_block(last, gsi_stmt(position)));
}

// The old way back now leads to `head`, and `end` gets a new one, to be taken if `goes_on`.
static void nest_loop(class loop *loop, basic_block head, basic_block end, tree goes_on,
                      profile_probability odds) {
  edge entry = loop_preheader_edge(loop), old_way = loop_latch_edge(loop);
  edge outer_entry = single_pred_edge(head),
       new_way = append_jump(end, goes_on, loop->header, odds);
  for (gphi_iterator i = gsi_start_phis(loop->header); !gsi_end_p(i); gsi_next(&i))
    add_phi_arg(i.phi(), PHI_ARG_DEF_FROM_EDGE(i.phi(), old_way), new_way, UNKNOWN_LOCATION);
  redirect_edge_succ(old_way, head);
  for (gphi_iterator i = gsi_start_phis(loop->header); !gsi_end_p(i); gsi_next(&i)) {
    gphi *outer = create_phi_node(copy_ssa_name(gimple_phi_result(i.phi())), head);
    add_phi_arg(outer, PHI_ARG_DEF_FROM_EDGE(i.phi(), entry), outer_entry, UNKNOWN_LOCATION);
    add_phi_arg(outer, PHI_ARG_DEF_FROM_EDGE(i.phi(), new_way), old_way, UNKNOWN_LOCATION);
    SET_PHI_ARG_DEF(i.phi(), entry->dest_idx, gimple_phi_result(outer));
  }
}

// Tells the later passes that one stint is usually all, as they would else favour the outer loop.
static void expect_one_stint(basic_block end, basic_block head) {
  for (edge way = EDGE_SUCC(end, 0); way->dest != head;) {
    basic_block block = way->dest;
    block->count = way->count();
    if (single_succ_p(block)) {
      way = single_succ_edge(block);
      continue;
    }
    bool first_stays = !loop_exit_edge_p(block->loop_father, EDGE_SUCC(block, 0));
    way = EDGE_SUCC(block, !first_stays);
    way->probability = profile_probability::very_unlikely();
    EDGE_SUCC(block, first_stays)->probability = way->probability.invert();
  }
}

// Under -ffast-math or contraction two copies of a loop might round differently, and the result
// would then depend on the clock.
static bool is_worth_copying(const stints *s) {
  for (gimple *stmt : s->body)
    if (tree result = gimple_get_lhs(stmt))
      if (FLOAT_TYPE_P(TREE_TYPE(result)) && !gimple_assign_single_p(stmt))
        return false;
  return !s->loop->inner && s->body.length() <= TINY_BODY;
}

// GCC goes on to drop the tests in both copies.
static void copy_for_each_way(class loop *loop, tree is_fetching) {
  profile_probability half = profile_probability::even();
  initialize_original_copy_tables();
  loop_version(loop, build2(NE_EXPR, boolean_type_node, is_fetching, boolean_false_node), NULL,
               half, half, half, half, true);
  free_original_copy_tables();
  rewrite_into_loop_closed_ssa(NULL, TODO_update_ssa);
}

void divide_into_stints(stints *s) {
  class loop *loop = s->loop;
  gcc_assert(s->is_fetching && s->reserve);
  bool copies = is_worth_copying(s);
  tree left = create_tmp_reg(sizetype, "left"), count = create_tmp_reg(sizetype, "count");

  basic_block before = split_edge(loop_preheader_edge(loop));
  tree iterations = append_value(before, s->iterations);
  append_assignment(before, left, iterations);
  basic_block head = split_edge(loop_preheader_edge(loop));
  tree stint = choose_stint(s, head, iterations, left);

  basic_block start = split_edge(loop_preheader_edge(loop));
  tree fetches = append_value(start, compare(GT_EXPR, stint, ssize_int(0)));
  append_assignment(start, s->is_fetching, fetches);
  append_assignment(start, count, build1(ABSU_EXPR, unsigned_type_for(ssizetype), stint));
  append_assignment(start, left, binary(MINUS_EXPR, left, count));

  profile_probability repeats = s->exit->probability.invert();
  basic_block end = end_of_iteration(s, left);
  append_assignment(end, count, add_constant(count, -1));
  nest_loop(loop, head, end, is_nonzero(count), repeats);
  expect_one_stint(end, head);

  free_numbers_of_iterations_estimates(cfun);
  calculate_dominance_info(CDI_DOMINATORS);
  fix_loop_structure(NULL);
  rewrite_into_loop_closed_ssa(NULL, TODO_update_ssa);
  if (copies)
    copy_for_each_way(loop, fetches);
  scev_reset();
}
