// SPDX-License-Identifier: GPL-3.0-or-later
// Floating-point sums of a team. GCC vectorises such a loop, but keeps the order of the additions
// by taking each vector apart:
//
//   s1 = s + x[0];  s2 = s1 + x[1];  s3 = s2 + x[2];  s4 = s3 + x[3];
//
// OpenMP lets a thread have "one or more private copies" of a reduction's variable, so this pass
// gives it one for each lane, and has accumulators.c multiply those or a scalar loop's one. A team
// of one keeps the loop as it was, and so the serial result.
#include "gcc/bridge.h"

#include "cfgloopmanip.h"
#include "internal-fn.h"
#include "tree-into-ssa.h"
#include "tree-ssa-dce.h"

#include "emit/emit.h"
#include "passes/passes.h"

// In statements, of which several still work out addresses. A longer body hides the wait for its
// additions, and is not worth a second copy.
enum { LONGEST_BODY = 20, MORE_PER_ADDITION = 6 };

// Copying a loop takes time in proportion to its whole function.
enum { MOST_LOOPS = 24 };

static unsigned loops_left;

static const char partial_attribute[] = "omp_lite partial sum";

void allow_partial_sums(tree copy) {
  add_attribute(copy, partial_attribute, NULL_TREE);
}

// What one turn of the loop does to a sum.
struct sum {
  gphi *phi;
  vec<gassign *> additions;
  tree vector_type; // Null in a scalar loop.
};

static tree addend_of(const gassign *addition, tree before) {
  tree first = gimple_assign_rhs1(addition), second = gimple_assign_rhs2(addition);
  tree_code code = gimple_assign_rhs_code(addition);
  if (code == PLUS_EXPR)
    return first == before ? second : first;
  return code == MINUS_EXPR && first == before ? second : NULL_TREE;
}

// The vector of which `value` is the given lane, if it is.
static tree vector_with(tree value, unsigned lane) {
  gimple *stmt = value && TREE_CODE(value) == SSA_NAME ? SSA_NAME_DEF_STMT(value) : NULL;
  if (!stmt || !is_gimple_assign(stmt) || gimple_assign_rhs_code(stmt) != BIT_FIELD_REF)
    return NULL_TREE;
  tree part = gimple_assign_rhs1(stmt), whole = TREE_OPERAND(part, 0);
  bool is_lane = TREE_CODE(whole) == SSA_NAME && VECTOR_TYPE_P(TREE_TYPE(whole)) &&
                 types_compatible_p(TREE_TYPE(TREE_TYPE(whole)), TREE_TYPE(value)) &&
                 known_eq(bit_field_offset(part), lane * bit_field_size(part));
  return is_lane ? whole : NULL_TREE;
}

static unsigned lanes_of(const sum *s) {
  return constant_lower_bound(TYPE_VECTOR_SUBPARTS(s->vector_type));
}

static tree vector_added_by(const sum *s, unsigned i) {
  tree before = i ? gimple_assign_lhs(s->additions[i - 1]) : gimple_phi_result(s->phi);
  return vector_with(addend_of(s->additions[i], before), i ? i % lanes_of(s) : 0);
}

// Fails if anything else in the loop looks at the sum.
static bool follow_additions(const class loop *loop, sum *s) {
  tree value = gimple_phi_result(s->phi);
  tree last = PHI_ARG_DEF_FROM_EDGE(s->phi, loop_latch_edge(loop));
  for (; value != last; value = gimple_assign_lhs(s->additions.last())) {
    use_operand_p use;
    gimple *user;
    if (!single_imm_use(value, &use, &user) || !is_gimple_assign(user) ||
        gimple_num_ops(user) != 3 || gimple_bb(user) != loop->header)
      return false;
    s->additions.safe_push(as_a<gassign *>(user));
  }
  return !s->additions.is_empty() && is_used_in_loop_only_by(last, s->phi);
}

static bool adds_whole_vectors(sum *s) {
  tree first = vector_added_by(s, 0);
  if (!first)
    return false;
  s->vector_type = TREE_TYPE(first);
  for (unsigned i = 0; i < s->additions.length(); i++) {
    unsigned leader = i - i % lanes_of(s);
    tree vector = vector_added_by(s, i);
    if (!vector || vector != vector_added_by(s, leader) ||
        !types_compatible_p(TREE_TYPE(vector), s->vector_type) ||
        gimple_assign_rhs_code(s->additions[i]) != gimple_assign_rhs_code(s->additions[0]))
      return false;
  }
  return s->additions.length() % lanes_of(s) == 0 &&
         direct_internal_fn_supported_p(IFN_REDUC_PLUS, s->vector_type, OPTIMIZE_FOR_SPEED);
}

// One with a store may be there only in case its pointers overlap, beside a vectorised twin.
static bool is_scalar_sum(const class loop *loop, const sum *s) {
  return s->additions.length() == 1 && addend_of(s->additions[0], gimple_phi_result(s->phi)) &&
         !get_virtual_phi(loop->header);
}

// Returns the number of their additions.
static unsigned find_sums(const class loop *loop, vec<sum> *sums) {
  unsigned additions = 0;
  for (gphi_iterator i = gsi_start_phis(loop->header); !gsi_end_p(i); gsi_next(&i)) {
    sum s = {i.phi(), vNULL, NULL_TREE};
    tree variable = SSA_NAME_VAR(gimple_phi_result(s.phi));
    if (variable && lookup_attribute(partial_attribute, DECL_ATTRIBUTES(variable)) &&
        follow_additions(loop, &s) && (is_scalar_sum(loop, &s) || adds_whole_vectors(&s))) {
      sums->safe_push(s);
      additions += s.additions.length();
    } else {
      s.additions.release();
    }
  }
  return additions;
}

static tree size_of_own_team(void) {
  if (tree parameter = team_size_parameter(cfun->decl))
    return get_or_create_ssa_default_def(cfun, parameter);
  gcall *call = gimple_build_call(builtin_decl_explicit(BUILT_IN_OMP_GET_NUM_THREADS), 0);
  gimple_call_set_lhs(call, make_ssa_name(integer_type_node));
  gsi_insert_on_edge_immediate(single_succ_edge(ENTRY_BLOCK_PTR_FOR_FN(cfun)), call);
  return gimple_call_lhs(call);
}

static bool keep_copy_for_one_thread(class loop *loop) {
  tree threads = size_of_own_team();
  tree is_team = build2(NE_EXPR, boolean_type_node, threads, build_one_cst(TREE_TYPE(threads)));
  profile_probability usually = profile_probability::likely(), rarely = usually.invert();
  initialize_original_copy_tables();
  class loop *copy = loop_version(loop, is_team, NULL, usually, rarely, usually, rarely, true);
  free_original_copy_tables();
  if (!copy)
    return false;
  copy->unroll = 1;
  update_ssa(TODO_update_ssa);
  split_loop_exit_edge(single_exit(loop));
  return true;
}

static gphi *add_in_lanes(const class loop *loop, sum *s) {
  gimple_seq code = NULL;
  tree type = s->vector_type, addend = vector_added_by(s, 0);
  for (unsigned i = lanes_of(s); i < s->additions.length(); i += lanes_of(s))
    addend = gimple_build(&code, PLUS_EXPR, type, addend, vector_added_by(s, i));
  gphi *lanes = create_phi_node(make_ssa_name(type), loop->header);
  gassign *step = gimple_build_assign(make_ssa_name(type), gimple_assign_rhs_code(s->additions[0]),
                                      gimple_phi_result(lanes), addend);
  gimple_seq_add_stmt(&code, step);
  add_phi_arg(lanes, build_zero_cst(type), loop_preheader_edge(loop), UNKNOWN_LOCATION);
  add_phi_arg(lanes, gimple_assign_lhs(step), loop_latch_edge(loop), UNKNOWN_LOCATION);
  gimple_stmt_iterator position = gsi_for_stmt(s->additions.last());
  gsi_insert_seq_after(&position, code, GSI_SAME_STMT);
  return lanes;
}

static gphi *split_into_lanes(const class loop *loop, sum *s) {
  tree start = PHI_ARG_DEF_FROM_EDGE(s->phi, loop_preheader_edge(loop));
  tree last = gimple_assign_lhs(s->additions.last()), type = TREE_TYPE(last);
  gimple_seq code = NULL;
  gphi *lanes = add_in_lanes(loop, s);
  tree partials = after_exit(loop, PHI_ARG_DEF_FROM_EDGE(lanes, loop_latch_edge(loop)));
  tree added = gimple_build(&code, CFN_REDUC_PLUS, type, partials);
  tree total = gimple_build(&code, PLUS_EXPR, type, start, added);
  replace_after_exit(loop, last, total, code);
  SET_PHI_ARG_DEF(s->phi, loop_latch_edge(loop)->dest_idx, start);
  auto_bitmap unused;
  bitmap_set_bit(unused, SSA_NAME_VERSION(last));
  simple_dce_from_worklist(unused);
  return lanes;
}

static void split_sums_of(class loop *loop) {
  auto_vec<sum> sums;
  unsigned additions = find_sums(loop, &sums);
  if (additions && loops_left &&
      count_statements(loop->header) <= LONGEST_BODY + MORE_PER_ADDITION * (additions - 1) &&
      depend_on_vector_length() && keep_copy_for_one_thread(loop)) {
    loops_left--;
    auto_vec<gphi *> accumulators;
    for (sum &s : sums) {
      accumulators.safe_push(s.vector_type ? split_into_lanes(loop, &s) : s.phi);
      if (s.vector_type && dump_file)
        fprintf(dump_file, "loop %d: a copy of a sum for each of %u lanes\n", loop->num,
                lanes_of(&s));
    }
    interleave(loop, accumulators, LONGEST_BODY);
  }
  for (sum &s : sums)
    s.additions.release();
}

void split_sums(void) {
  loops_left = MOST_LOOPS;
  // A link may have been given no OpenMP flag.
  if (builtin_decl_explicit_p(BUILT_IN_OMP_GET_NUM_THREADS))
    for_each_plain_loop(split_sums_of);
}
