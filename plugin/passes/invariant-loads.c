// SPDX-License-Identifier: GPL-3.0-or-later
// A loop reloads a pointer or a bound in each iteration if one of its stores might change it, as a
// store of a `char` might change a vector's data pointer, or one of an `int` a functor's length.
// In a guarded loop such loads come before the guard, which tests that no store reaches them.
//
// The test uses the loaded values themselves. That is sound: while they are unchanged, the stores
// go where the test says, and so leave them unchanged.
#include "gcc/bridge.h"

#include "tree-data-ref.h"

#include "passes/guarded.h"

enum { MOST_TESTS = 64 };

static bool may_change(gimple *store, tree object) {
  return gimple_vdef(store) && !gimple_clobber_p(store) &&
         refs_may_alias_p(gimple_assign_lhs(store), object, true);
}

// Whether no store can have changed its object when the loop first gets to it.
static bool is_exact(const guarded_loop *g, gimple *load) {
  for (gimple *stmt : g->statements) {
    if (stmt == load && is_in_every_turn(g->loop, load))
      break;
    if (may_change(stmt, gimple_assign_rhs1(load)))
      return false;
  }
  return true;
}

static void add_users(tree value, hash_set<gimple *> *users) {
  imm_use_iterator uses;
  use_operand_p use;
  FOR_EACH_IMM_USE_FAST (use, uses, value)
    users->add(USE_STMT(use));
}

static bool is_same_computation(const gimple *a, const gimple *b) {
  if (gimple_assign_rhs_code(a) != gimple_assign_rhs_code(b) ||
      !types_compatible_p(TREE_TYPE(gimple_assign_lhs(a)), TREE_TYPE(gimple_assign_lhs(b))))
    return false;
  for (unsigned i = 1; i < gimple_num_ops(a); i++)
    if (!operand_equal_p(gimple_op(a, i), gimple_op(b, i), 0))
      return false;
  return true;
}

static bool reuse(gimple *stmt, const vec<gimple *> &hoisted) {
  for (gimple *earlier : hoisted)
    if (is_same_computation(earlier, stmt)) {
      use_instead(gimple_assign_lhs(stmt), gimple_assign_lhs(earlier));
      return true;
    }
  return false;
}

static void move_before_guard(const guarded_loop *g, gimple *stmt) {
  gimple_stmt_iterator from = gsi_for_stmt(stmt), to = gsi_for_stmt(g->guard);
  gphi *memory = get_virtual_phi(g->loop->header);
  if (memory && gimple_vuse(stmt))
    SET_USE(gimple_vuse_op(stmt), first_value(g->loop, memory));
  reset_flow_sensitive_info(gimple_assign_lhs(stmt));
  gsi_move_before(&from, &to);
}

// A constant in a name's place could leave a statement that needs folding.
static tree as_name(const guarded_loop *g, tree value) {
  if (TREE_CODE(value) == SSA_NAME)
    return value;
  gassign *copy = gimple_build_assign(make_ssa_name(TREE_TYPE(value)), unshare_expr(value));
  gimple_stmt_iterator guard = gsi_for_stmt(g->guard);
  gsi_insert_before(&guard, copy, GSI_SAME_STMT);
  return gimple_assign_lhs(copy);
}

// Until the guard has passed, a load that is not exact may give a pointer that the loop would never
// have followed. So nothing is loaded through one.
bool hoist_invariants(guarded_loop *g, vec<tree> *loads) {
  auto_vec<gimple *> hoisted;
  hash_set<gimple *> doubtful;
  for (gphi *phi : g->carried_invariants)
    use_instead(gimple_phi_result(phi), as_name(g, first_value(g->loop, phi)));
  for (gimple *stmt : g->statements) {
    if (!g->invariants.contains(stmt))
      continue;
    bool is_load = gimple_assign_load_p(stmt), is_doubtful = doubtful.contains(stmt);
    if (is_load) // Even if it is repeated: its type may differ, and so what can change it.
      loads->safe_push(gimple_assign_rhs1(stmt));
    if (is_doubtful || (is_load && !is_exact(g, stmt)))
      add_users(gimple_assign_lhs(stmt), &doubtful);
    if (reuse(stmt, hoisted))
      continue;
    if (is_load && is_doubtful)
      return false;
    move_before_guard(g, *hoisted.safe_push(stmt));
  }
  for (gphi *phi : g->carried_invariants)
    require(g, fold_build2(EQ_EXPR, boolean_type_node, first_value(g->loop, phi),
                           next_value(g->loop, phi)));
  scev_reset();
  return true;
}

// The bytes that a reference covers in all the iterations.
struct byte_range {
  tree start, length;
};

static bool find_extent(const guarded_loop *g, tree object, byte_range *e) {
  innermost_loop_behavior walk;
  if (!dr_analyze_innermost(&walk, object, g->loop, g->guard) ||
      TREE_CODE(walk.step) != INTEGER_CST ||
      wi::min_precision(wi::to_wide(walk.step), SIGNED) > half_word_bits())
    return false;
  tree stride = size_int(absu_hwi(tree_to_shwi(walk.step)));
  tree distance = size_binop(MULT_EXPR, stride, g->last_turn);
  e->length = size_binop(PLUS_EXPR, distance, TYPE_SIZE_UNIT(TREE_TYPE(object)));
  e->start = fold_convert(sizetype, walk.base_address);
  for (tree part : {walk.offset, walk.init})
    e->start = size_binop(PLUS_EXPR, e->start, fold_convert(sizetype, part));
  if (tree_int_cst_sgn(walk.step) < 0)
    e->start = size_binop(MINUS_EXPR, e->start, distance);
  return true;
}

// Counted modulo the size of memory, which takes one comparison and allows for any wrapping.
static tree are_apart(const byte_range *a, const byte_range *b) {
  tree last = size_binop(MINUS_EXPR, a->length, size_one_node);
  tree ahead = size_binop(MINUS_EXPR, size_binop(PLUS_EXPR, a->start, last), b->start);
  return fold_build2(GE_EXPR, boolean_type_node, ahead, size_binop(PLUS_EXPR, b->length, last));
}

static bool is_tested(const vec<tree> &tested, tree object) {
  for (tree earlier : tested)
    if (operand_equal_p(earlier, object, 0))
      return true;
  return false;
}

bool require_unchanged(guarded_loop *g, const vec<tree> &loads) {
  unsigned tests = 0;
  for (gimple *store : g->statements) {
    auto_vec<tree> tested;
    for (tree object : loads) {
      if (!may_change(store, object) || is_tested(tested, object))
        continue;
      byte_range read, written;
      if (++tests > MOST_TESTS || !find_extent(g, object, &read) ||
          !find_extent(g, gimple_assign_lhs(store), &written))
        return false;
      require(g, are_apart(&read, &written));
      tested.safe_push(object);
    }
  }
  return true;
}
