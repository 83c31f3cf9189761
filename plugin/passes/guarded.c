// SPDX-License-Identifier: GPL-3.0-or-later
// The vectoriser needs a loop's length and the stride of each address. Two things often hide them
// that never happen in practice: an index might wrap (narrow-indices.c), and a store might change a
// pointer or a bound that the loop loads (invariant-loads.c). Such a loop gets a second version:
//
//   if (is_vectorised(loop) && neither happens) the loop, simplified; else the loop as it was;
//
// The first call is a marker. A later pass answers it, so a version that the vectoriser has turned
// down leaves no trace.
#include "gcc/bridge.h"

#include "cfgloopmanip.h"
#include "tree-cfgcleanup.h"
#include "tree-into-ssa.h"
#include "tree-ssa-loop-niter.h"

#include "ir/region.h"
#include "ir/remarks.h"
#include "options/options.h"
#include "passes/guarded.h"
#include "passes/passes.h"

// Copying a loop takes time in proportion to its whole function.
enum { MOST_LOOPS = 24 };

static const char marker_name[] = "omp_lite.is_vectorised";
// Its arguments. The first only keeps GCC from taking two calls for the same.
enum { MARKED_LOOP, MARKED_NARROW_INDEX, MARKED_INVARIANT_LOAD };
static bool has_markers;

void require(guarded_loop *g, tree condition) {
  g->condition = fold_build2(TRUTH_AND_EXPR, boolean_type_node, g->condition, condition);
}

tree before_guard(const guarded_loop *g, tree expr) {
  gimple_stmt_iterator guard = gsi_for_stmt(g->guard);
  return force_gimple_operand_gsi(&guard, unshare_expr(expr), true, NULL_TREE, true, GSI_SAME_STMT);
}

void use_instead(tree value, tree other) {
  gcc_assert(TREE_CODE(other) == SSA_NAME);
  imm_use_iterator uses;
  gimple *user;
  use_operand_p use;
  FOR_EACH_IMM_USE_STMT (user, uses, value)
    FOR_EACH_IMM_USE_ON_STMT (use, uses)
      SET_USE(use, other);
}

// In vectors, a sum would either still wait for each addition, or get other last bits.
static bool has_ordered_recurrence(const class loop *loop) {
  for (gphi_iterator i = gsi_start_phis(loop->header); !gsi_end_p(i); gsi_next(&i))
    if (FLOAT_TYPE_P(TREE_TYPE(gimple_phi_result(i.phi()))))
      return !flag_associative_math && !loop->force_vectorize;
  return false;
}

static bool is_candidate(class loop *loop) {
  if (!loop || loop->inner || loop->dont_vectorize || has_ordered_recurrence(loop) ||
      !(loop->force_vectorize || (flag_tree_loop_vectorize && has_shared_loops(cfun->decl))))
    return false;
  return has_option(OPTION_FORCE) || (optimize_loop_for_speed_p(loop) && may_run_long(loop));
}

static bool needs_guard(const guarded_loop *g) {
  if (g->has_invariant_load)
    return !has_option(OPTION_NO_HOISTED_LOADS);
  return g->has_narrow_index && !has_option(OPTION_NO_WIDE_INDICES);
}

// Returns the copy that stays as it was.
static class loop *add_guard(guarded_loop *g) {
  profile_probability usually = profile_probability::very_likely(), rarely = usually.invert();
  basic_block fork;
  initialize_original_copy_tables();
  // Both versions keep the loop's counts, as either may be the one that stays.
  class loop *plain =
      loop_version(g->loop, boolean_true_node, &fork, usually, rarely,
                   profile_probability::always(), profile_probability::always(), true);
  free_original_copy_tables();
  if (!plain)
    return NULL;
  update_ssa(TODO_update_ssa);
  scev_reset();
  g->guard = as_a<gcond *>(gsi_stmt(gsi_last_bb(fork)));
  g->condition = boolean_true_node;
  return plain;
}

static bool count_turns(guarded_loop *g) {
  tree_niter_desc length;
  if (!number_of_iterations_exit_assumptions(g->loop, single_exit(g->loop), &length, NULL) ||
      TYPE_PRECISION(TREE_TYPE(length.niter)) > TYPE_PRECISION(sizetype))
    return false;
  require(g, length.assumptions);
  require(g, invert_truthvalue(length.may_be_zero));
  g->last_turn = before_guard(g, fold_convert(sizetype, length.niter));
  tree most =
      wide_int_to_tree(sizetype, wi::mask(half_word_bits(), false, TYPE_PRECISION(sizetype)));
  require(g, fold_build2(LE_EXPR, boolean_type_node, g->last_turn, most));
  return true;
}

static bool simplify(guarded_loop *g) {
  auto_vec<tree> loads;
  auto_vec<widened_index> indices;
  if (!hoist_invariants(g, &loads))
    return false;
  if (!has_option(OPTION_NO_WIDE_INDICES))
    widen_indices(g, &indices);
  g->has_narrow_index = !indices.is_empty();
  if (!count_turns(g))
    return false;
  require_no_wrap(g, indices);
  return require_unchanged(g, loads);
}

static tree call_marker(const guarded_loop *g) {
  tree marker =
      build_fn_decl(marker_name, build_varargs_function_type_list(boolean_type_node, NULL_TREE));
  TREE_READONLY(marker) = true;
  has_markers = true;
  return build_call_expr(marker, 3, size_int(g->loop->num), size_int(g->has_narrow_index),
                         size_int(g->has_invariant_load));
}

static bool try_guard(class loop *loop) {
  guarded_loop g;
  g.loop = loop;
  g.has_narrow_index = g.has_invariant_load = false;
  class loop *plain = survey_loop(&g) && needs_guard(&g) ? add_guard(&g) : NULL;
  if (!plain)
    return false;
  if (simplify(&g)) {
    plain->dont_vectorize = true;
    plain->force_vectorize = false;
    require(&g, call_marker(&g));
  } else {
    g.condition = boolean_false_node;
  }
  tree holds = before_guard(&g, g.condition);
  gimple_cond_set_condition(g.guard, NE_EXPR, holds, boolean_false_node);
  update_stmt(g.guard);
  return true;
}

void guard_loops(void) {
  unsigned count = number_of_loops(cfun), guarded = 0;
  if (count < 2 || optimize_size || flag_trapv || !flag_tree_loop_optimize ||
      !(cfun->has_force_vectorize_loops || has_shared_loops(cfun->decl)))
    return;
  loop_optimizer_init(LOOPS_NORMAL | LOOPS_HAVE_RECORDED_EXITS);
  scev_initialize();
  for (unsigned i = 1; i < count && guarded < MOST_LOOPS; i++)
    if (is_candidate(get_loop(cfun, i)))
      guarded += try_guard(get_loop(cfun, i));
  scev_finalize();
  loop_optimizer_finalize();
  if (guarded)
    cleanup_tree_cfg();
}

// ---- After the vectoriser ----

// Where the guard goes if `condition`, and all that is joined to it, holds.
static basic_block guarded_by(tree condition) {
  use_operand_p use;
  gimple *user;
  if (!single_imm_use(condition, &use, &user))
    return NULL;
  if (is_gimple_assign(user) && gimple_assign_rhs_code(user) == BIT_AND_EXPR)
    return guarded_by(gimple_assign_lhs(user));
  if (gimple_code(user) != GIMPLE_COND || gimple_cond_code(user) != NE_EXPR ||
      !integer_zerop(gimple_cond_rhs(user)))
    return NULL;
  edge if_true, if_false;
  extract_true_false_edges_from_block(gimple_bb(user), &if_true, &if_false);
  return if_true->dest;
}

// A guarded loop has none, until GCC makes one of all its iterations.
static bool has_library_call(basic_block block) {
  for (gimple_stmt_iterator i = gsi_start_bb(block); !gsi_end_p(i); gsi_next(&i))
    if (gimple_call_builtin_p(gsi_stmt(i), BUILT_IN_NORMAL) && gimple_vdef(gsi_stmt(i)))
      return true;
  return false;
}

static bool has_gained(basic_block block) {
  for (basic_block next = first_dom_son(CDI_DOMINATORS, block); next;
       next = next_dom_son(CDI_DOMINATORS, next))
    if (has_gained(next))
      return true;
  return has_vectors(block) || has_library_call(block);
}

// Either answer is right, so a guard that GCC has rearranged just stays.
static bool is_worth_keeping(tree result) {
  basic_block version = guarded_by(result);
  return !version || has_option(OPTION_FORCE) || has_gained(version);
}

static void report(const gimple *marker, unsigned reason, const char *test) {
  if (integer_zerop(gimple_call_arg(marker, reason)))
    return;
  remark_optimised(construct_of_function(cfun->decl), "a loop has a faster version for when %s",
                   test);
  if (dump_file)
    fprintf(dump_file, "a version for when %s\n", test);
}

static void answer(gimple_stmt_iterator *position) {
  gimple *marker = gsi_stmt(*position);
  tree result = gimple_call_lhs(marker);
  bool is_kept = result && is_worth_keeping(result);
  if (is_kept) {
    report(marker, MARKED_NARROW_INDEX, "no index wraps");
    report(marker, MARKED_INVARIANT_LOAD, "no store changes its pointers and bounds");
  }
  gimple *value =
      result ? gimple_build_assign(result, constant_boolean_node(is_kept, boolean_type_node))
             : gimple_build_nop();
  gsi_replace(position, value, false);
}

void settle_guards(void) {
  if (!has_markers)
    return;
  has_markers = false;
  calculate_dominance_info(CDI_DOMINATORS);
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    for (gimple_stmt_iterator i = gsi_start_bb(block); !gsi_end_p(i); gsi_next(&i)) {
      tree callee = is_gimple_call(gsi_stmt(i)) ? gimple_call_fndecl(gsi_stmt(i)) : NULL_TREE;
      if (callee && DECL_NAME(callee) == get_identifier(marker_name))
        answer(&i);
    }
}
