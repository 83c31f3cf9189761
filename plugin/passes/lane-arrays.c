// SPDX-License-Identifier: GPL-3.0-or-later
// A private scalar of a simd loop whose address goes to a `declare simd` function, as every Fortran
// argument's does, has to stay in memory. It becomes an array with an element for each lane, so
// that the loop can still be vectorised.
#include "gcc/bridge.h"

#include "emit/emit.h"
#include "passes/passes.h"

struct replacement {
  tree scalar;
  basic_block top; // Where each iteration starts.
  auto_vec<gimple *> users;
  bool goes_to_clone;
};

static bool is_address_of(tree operand, tree scalar) {
  return operand && TREE_CODE(operand) == ADDR_EXPR && TREE_OPERAND(operand, 0) == scalar;
}

static tree find_scalar(tree *operand, int *, void *scalar) {
  return *operand == (tree)scalar ? *operand : NULL_TREE;
}

static bool calls_simd_function(const gimple *stmt) {
  tree callee = is_gimple_call(stmt) ? gimple_call_fndecl(stmt) : NULL_TREE;
  return callee && cgraph_node::get(callee) && cgraph_node::get(callee)->simd_clones;
}

// Fails unless the statement has the scalar, or its address, only as whole operands.
static bool note_user(replacement *r, gimple *stmt) {
  bool uses = false;
  for (unsigned i = 0; i < gimple_num_ops(stmt); i++) {
    tree operand = gimple_op(stmt, i);
    if (operand == r->scalar || is_address_of(operand, r->scalar))
      uses = true;
    else if (walk_tree(&operand, find_scalar, r->scalar, NULL))
      return false;
  }
  if (!uses)
    return true;
  r->users.safe_push(stmt);
  r->goes_to_clone |= calls_simd_function(stmt);
  return (is_gimple_assign(stmt) || is_gimple_call(stmt)) &&
         dominated_by_p(CDI_DOMINATORS, gimple_bb(stmt), r->top);
}

static bool note_users_in(replacement *r, basic_block block) {
  for (gphi_iterator i = gsi_start_phis(block); !gsi_end_p(i); gsi_next(&i))
    for (unsigned way = 0; way < gimple_phi_num_args(i.phi()); way++)
      if (walk_tree(gimple_phi_arg_def_ptr(i.phi(), way), find_scalar, r->scalar, NULL))
        return false;
  for (gimple_stmt_iterator i = gsi_start_nondebug_bb(block); !gsi_end_p(i); gsi_next_nondebug(&i))
    if (!gimple_clobber_p(gsi_stmt(i)) && !note_user(r, gsi_stmt(i)))
      return false;
  return true;
}

static bool find_users(replacement *r, const class loop *loop) {
  basic_block *blocks = get_loop_body(loop);
  bool can_replace = true;
  for (unsigned i = 0; can_replace && i < loop->num_nodes; i++)
    can_replace = note_users_in(r, blocks[i]);
  free(blocks);
  return can_replace;
}

// GCC will copy a header that tests for the end to before the loop, where there are no lanes.
static basic_block top_of_body(const class loop *loop) {
  for (edge way : *loop->header->succs)
    if (loop_exit_edge_p(loop, way) && EDGE_COUNT(loop->header->succs) == 2)
      return EDGE_SUCC(loop->header, way == EDGE_SUCC(loop->header, 0))->dest;
  return loop->header;
}

static tree ask_for_lane(class loop *loop, basic_block top) {
  if (!loop->simduid)
    loop->simduid = create_tmp_var(unsigned_type_node, "simd_id");
  suppress_warning(loop->simduid, OPT_Wuninitialized);
  cfun->has_simduid_loops = true;
  gcall *call = gimple_build_call_internal(
      IFN_GOMP_SIMD_LANE, 2, get_or_create_ssa_default_def(cfun, loop->simduid), integer_zero_node);
  gimple_call_set_lhs(call, make_ssa_name(unsigned_type_node));
  gimple_stmt_iterator position = gsi_after_labels(top);
  gsi_insert_before(&position, call, GSI_SAME_STMT);
  return gimple_call_lhs(call);
}

static tree make_array(tree scalar, unsigned lanes) {
  tree array = create_tmp_var(build_array_type_nelts(TREE_TYPE(scalar), lanes), get_name(scalar));
  TREE_ADDRESSABLE(array) = true;
  SET_DECL_PT_UID(array, DECL_PT_UID(scalar));
  add_attribute(array, "omp simd array", NULL_TREE);
  return array;
}

static void replace_in(gimple *stmt, tree scalar, tree mine) {
  gimple_stmt_iterator position = gsi_for_stmt(stmt);
  for (unsigned i = 0; i < gimple_num_ops(stmt); i++) {
    if (gimple_op(stmt, i) == scalar) {
      gimple_set_op(stmt, i, unshare_expr(mine));
    } else if (is_address_of(gimple_op(stmt, i), scalar)) {
      tree address = make_ssa_name(TREE_TYPE(gimple_op(stmt, i)));
      gsi_insert_before(&position,
                        gimple_build_assign(address, build_fold_addr_expr(unshare_expr(mine))),
                        GSI_SAME_STMT);
      gimple_set_op(stmt, i, address);
    }
  }
  if (gimple_assign_single_p(stmt))
    gimple_assign_set_rhs_code(stmt, TREE_CODE(gimple_assign_rhs1(stmt)));
  update_stmt(stmt);
}

static bool fits_lane(tree decl) {
  tree type = TREE_TYPE(decl);
  return VAR_P(decl) && !is_global_var(decl) && !TREE_THIS_VOLATILE(decl) &&
         (INTEGRAL_TYPE_P(type) || POINTER_TYPE_P(type) || SCALAR_FLOAT_TYPE_P(type)) &&
         !DECL_USER_ALIGN(decl) && !TYPE_USER_ALIGN(type);
}

// For a variable that nothing outside the loop uses.
void try_lane_array(tree decl, class loop *loop) {
  unsigned lanes = constant_lower_bound(omp_max_vf());
  replacement r;
  r.scalar = decl;
  r.top = top_of_body(loop);
  r.goes_to_clone = false;
  if (lanes < 2 || !fits_lane(decl) || !find_users(&r, loop) || !r.goes_to_clone)
    return;
  tree mine = build4(ARRAY_REF, TREE_TYPE(decl), make_array(decl, lanes), ask_for_lane(loop, r.top),
                     NULL_TREE, NULL_TREE);
  TREE_THIS_NOTRAP(mine) = true;
  for (gimple *stmt : r.users)
    replace_in(stmt, decl, mine);
  if (dump_file)
    fprintf(dump_file, "loop %d: each lane has its own %s\n", loop->num,
            get_name(decl) ?: "temporary");
}
