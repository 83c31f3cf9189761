// SPDX-License-Identifier: GPL-3.0-or-later
// A vectorised floating-point reduction waits, in every iteration, for the addition in the one
// before. This pass gives a short loop several accumulators, which take turns:
//
//   a = PHI(start, a1);  a1 = PHI(0, a2);  a2 = PHI(0, a3);  a3 = PHI(0, sum);  sum = a + x;
//
// Unrolled once for each turn, the loop then has no copies left.
#include "gcc/bridge.h"

#include "passes/passes.h"

enum { MOST_TURNS = 4, SPARE_REGISTERS = 8 };
// In statements, besides the additions. A longer body hides the wait by itself.
enum { LONGEST_BODY = 15 };

// Only a reduction's partial results can be carried around a vectorised simd loop, and the
// directive leaves open the order in which those are combined.
static bool may_reorder(const class loop *loop) {
  if (flag_associative_math)
    return cfun->has_force_vectorize_loops || comes_from_closure(cfun->decl);
  return cfun->has_force_vectorize_loops && loop->simduid && !loop->force_vectorize &&
         !loop->dont_vectorize;
}

// Moving the lanes' array into a register has just left some.
static void remove_copies(basic_block block) {
  for (gimple_stmt_iterator i = gsi_start_bb(block); !gsi_end_p(i);) {
    gimple *stmt = gsi_stmt(i);
    if (gimple_assign_ssa_name_copy_p(stmt) &&
        VECTOR_FLOAT_TYPE_P(TREE_TYPE(gimple_assign_lhs(stmt)))) {
      replace_uses_by(gimple_assign_lhs(stmt), gimple_assign_rhs1(stmt));
      gsi_remove(&i, true);
      release_defs(stmt);
    } else {
      gsi_next(&i);
    }
  }
}

bool is_used_in_loop_only_by(tree value, const gimple *user) {
  unsigned uses = 0;
  imm_use_iterator i;
  use_operand_p use;
  FOR_EACH_IMM_USE_FAST (use, i, value)
    if (gimple_bb(USE_STMT(use)) == gimple_bb(user) && !is_gimple_debug(USE_STMT(use)))
      uses += USE_STMT(use) == user ? 1 : 2;
  return uses == 1;
}

static gimple *step_of(const class loop *loop, gphi *phi) {
  tree next = PHI_ARG_DEF_FROM_EDGE(phi, loop_latch_edge(loop));
  return TREE_CODE(next) == SSA_NAME ? SSA_NAME_DEF_STMT(next) : NULL;
}

static bool is_accumulator(const class loop *loop, gphi *phi) {
  tree value = gimple_phi_result(phi);
  gimple *step = step_of(loop, phi), *user;
  use_operand_p use;
  if (!VECTOR_FLOAT_TYPE_P(TREE_TYPE(value)) || !single_imm_use(value, &use, &user) ||
      user != step || !is_gimple_assign(step))
    return false;
  tree_code code = gimple_assign_rhs_code(step);
  return (code == PLUS_EXPR || code == MULT_EXPR ||
          (code == MINUS_EXPR && gimple_assign_rhs1(step) == value)) &&
         is_used_in_loop_only_by(gimple_assign_lhs(step), phi);
}

// What the code after the loop has for `value`, which GCC keeps in a PHI on the way out.
tree after_exit(const class loop *loop, tree value) {
  gphi *phi = create_phi_node(copy_ssa_name(value), single_exit(loop)->dest);
  add_phi_arg(phi, value, single_exit(loop), UNKNOWN_LOCATION);
  return gimple_phi_result(phi);
}

// Gives the code after the loop `total` in the place of `value`. `code` works it out. Not being in
// the function yet, it is no use of what it has taken with after_exit, which so stays.
void replace_after_exit(const class loop *loop, tree value, tree total, gimple_seq code) {
  basic_block after = single_exit(loop)->dest;
  for (gphi_iterator i = gsi_start_phis(after); !gsi_end_p(i);) {
    tree result = gimple_phi_result(i.phi());
    if (gimple_phi_arg_def(i.phi(), 0) == value && !has_zero_uses(result)) {
      remove_phi_node(&i, false);
      gimple_seq_add_stmt(&code, gimple_build_assign(result, total));
    } else {
      gsi_next(&i);
    }
  }
  gimple_stmt_iterator start = gsi_after_labels(after);
  gsi_insert_seq_before(&start, code, GSI_SAME_STMT);
}

static void split_accumulator(class loop *loop, gphi *phi, unsigned turns) {
  gimple *step = step_of(loop, phi);
  tree last = gimple_assign_lhs(step), type = TREE_TYPE(last), newer = last;
  tree_code code = gimple_assign_rhs_code(step) == MULT_EXPR ? MULT_EXPR : PLUS_EXPR;
  gimple_seq sum = NULL;
  tree total = after_exit(loop, last);
  for (unsigned turn = 1; turn < turns; turn++) {
    gphi *waiting = create_phi_node(make_ssa_name(type), loop->header);
    add_phi_arg(waiting, code == MULT_EXPR ? build_one_cst(type) : build_zero_cst(type),
                loop_preheader_edge(loop), UNKNOWN_LOCATION);
    add_phi_arg(waiting, newer, loop_latch_edge(loop), UNKNOWN_LOCATION);
    newer = gimple_phi_result(waiting);
    total = gimple_build(&sum, code, type, total, after_exit(loop, newer));
  }
  SET_PHI_ARG_DEF(phi, loop_latch_edge(loop)->dest_idx, newer);
  replace_after_exit(loop, last, total, sum);
}

static void unroll(class loop *loop, unsigned times) {
  tree_niter_desc length;
  scev_reset();
  if (!can_unroll_loop_p(loop, times, &length))
    return;
  loop->unroll = 1; // No further, nor the copy for the iterations that are left over.
  initialize_original_copy_tables();
  tree_unroll_loop(loop, times, &length);
  free_original_copy_tables();
}

void interleave(class loop *loop, const vec<gphi *> &accumulators, unsigned longest_body) {
  unsigned count = accumulators.length();
  unsigned turns = count ? MIN(MOST_TURNS, SPARE_REGISTERS / count) : 0;
  if (turns < 2 || count_statements(loop->header) > longest_body + count)
    return;
  for (gphi *phi : accumulators)
    split_accumulator(loop, phi, turns);
  unroll(loop, turns);
  if (dump_file)
    fprintf(dump_file, "loop %d: %u accumulators for each of %u reductions\n", loop->num, turns,
            count);
}

static void interleave_vectors(class loop *loop) {
  if (!may_reorder(loop))
    return;
  remove_copies(loop->header);
  auto_vec<gphi *> accumulators;
  for (gphi_iterator i = gsi_start_phis(loop->header); !gsi_end_p(i); gsi_next(&i))
    if (is_accumulator(loop, i.phi()))
      accumulators.safe_push(i.phi());
  if (!accumulators.is_empty() && depend_on_vector_length())
    interleave(loop, accumulators, LONGEST_BODY);
}

void interleave_accumulators(void) {
  for_each_plain_loop(interleave_vectors);
}
