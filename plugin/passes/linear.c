// SPDX-License-Identifier: GPL-3.0-or-later
// Finds the loops for guarded.c: those whose addresses and exit test are linear in the iteration's
// number, but for the two things that a guard can rule out. This goes by the shape of the code.
// What is then proved, GCC's own analyses prove on the guarded copy.
#include "gcc/bridge.h"

#include "tree-eh.h"

#include "passes/guarded.h"

enum { LONGEST_BODY = 400 }; // In statements.

// Of two operands, the later kind is that of their sum.
enum variation { INVARIANT, LINEAR, IRREGULAR };

struct loop_survey {
  guarded_loop *g;
  hash_map<tree, variation> known;
  variation of_indices; // Of the reference being walked.
};

static variation variation_of(loop_survey *s, tree value);

bool is_in_every_turn(const class loop *loop, const gimple *stmt) {
  return dominated_by_p(CDI_DOMINATORS, single_exit(loop)->src, gimple_bb(stmt));
}

static bool note_index(tree, tree *index, void *data) {
  loop_survey *s = (loop_survey *)data;
  variation own = variation_of(s, *index);
  s->g->has_narrow_index |= own == LINEAR && may_wrap(s->g->loop, *index);
  s->of_indices = MAX(s->of_indices, own);
  return true;
}

static variation variation_of_address(loop_survey *s, tree object) {
  variation outer = s->of_indices;
  s->of_indices = INVARIANT;
  for_each_index(&object, note_index, s);
  std::swap(outer, s->of_indices);
  return outer;
}

static bool is_plain_scalar(tree object) {
  return is_gimple_reg_type(TREE_TYPE(object)) && !contains_bitfld_component_ref_p(object) &&
         TREE_CODE(object) != BIT_FIELD_REF;
}

// Lowering numbers its copies of it.
static bool is_this(tree name) {
  return name && (id_equal(name, "this") || startswith(IDENTIFIER_POINTER(name), "this."));
}

// The C++ object that `member` is at a fixed place in, if it is reached by a reference or `this`.
// Such an object is whole, which one behind any other pointer need not be.
static tree whole_object_of(tree member) {
  tree object = member;
  while (TREE_CODE(object) == COMPONENT_REF)
    object = TREE_OPERAND(object, 0);
  if (object == member || TREE_CODE(object) != MEM_REF)
    return NULL_TREE;
  tree pointer = TREE_OPERAND(object, 0);
  tree name = TREE_CODE(pointer) == SSA_NAME ? SSA_NAME_IDENTIFIER(pointer) : NULL_TREE;
  bool is_whole = TREE_CODE(TREE_TYPE(pointer)) == REFERENCE_TYPE || is_this(name);
  return is_whole && TYPE_CXX_ODR_P(TREE_TYPE(object)) ? object : NULL_TREE;
}

// Whether no call, which might free memory, lies between `load` and the loop, which has none.
static bool is_after_last_call(class loop *loop, gimple *load) {
  gphi *at_top = get_virtual_phi(loop->header);
  if (flow_bb_inside_loop_p(loop, gimple_bb(load)))
    return true;
  tree memory = at_top ? first_value(loop, at_top) : NULL_TREE;
  while (memory && memory != gimple_vuse(load) && is_gimple_assign(SSA_NAME_DEF_STMT(memory)))
    memory = gimple_vuse(SSA_NAME_DEF_STMT(memory));
  return memory == gimple_vuse(load);
}

// Whether another member is read in any case, so that the object is there.
static bool is_known_to_exist(class loop *loop, tree object) {
  imm_use_iterator uses;
  use_operand_p use;
  FOR_EACH_IMM_USE_FAST (use, uses, TREE_OPERAND(object, 0)) {
    gimple *user = USE_STMT(use);
    tree other = gimple_assign_load_p(user) ? whole_object_of(gimple_assign_rhs1(user)) : NULL_TREE;
    if (other && operand_equal_p(other, object, 0) &&
        types_compatible_p(TREE_TYPE(other), TREE_TYPE(object)) && is_in_every_turn(loop, user) &&
        is_after_last_call(loop, user))
      return true;
  }
  return false;
}

// Whether it may run before the loop, although the first iteration might not reach it.
static bool is_harmless(class loop *loop, gassign *stmt) {
  if (!gimple_assign_load_p(stmt))
    return gimple_assign_cast_p(stmt) || TYPE_UNSIGNED(TREE_TYPE(gimple_assign_lhs(stmt)));
  tree operand;
  ssa_op_iter i;
  FOR_EACH_SSA_TREE_OPERAND (operand, stmt, i, SSA_OP_USE)
    if (!expr_invariant_in_loop_p(loop, operand))
      return false;
  tree object = whole_object_of(gimple_assign_rhs1(stmt));
  return !gimple_could_trap_p(stmt) ||
         (object && !flag_sanitize && is_known_to_exist(loop, object));
}

static variation as_invariant(loop_survey *s, gassign *stmt) {
  bool is_load = gimple_assign_load_p(stmt);
  if (is_load ? !is_plain_scalar(gimple_assign_rhs1(stmt)) : gimple_could_trap_p(stmt))
    return IRREGULAR;
  if (!is_in_every_turn(s->g->loop, stmt) && !is_harmless(s->g->loop, stmt))
    return IRREGULAR;
  tree operand;
  ssa_op_iter i;
  FOR_EACH_SSA_TREE_OPERAND (operand, stmt, i, SSA_OP_USE) // Also the size of a row, if it varies.
    if (variation_of(s, operand) != INVARIANT)
      return IRREGULAR;
  s->g->invariants.add(stmt);
  s->g->has_invariant_load |= is_load;
  return INVARIANT;
}

static bool keeps_linear(const gassign *stmt, unsigned linear_operands) {
  switch (gimple_assign_rhs_code(stmt)) {
  CASE_CONVERT:
  case SSA_NAME:
  case ADDR_EXPR:
  case NEGATE_EXPR:
  case BIT_NOT_EXPR:
  case PLUS_EXPR:
  case MINUS_EXPR:
  case POINTER_PLUS_EXPR: return true;
  case MULT_EXPR: return linear_operands == 1;
  case LSHIFT_EXPR: return TREE_CODE(gimple_assign_rhs2(stmt)) == INTEGER_CST;
  default: return extended_by(stmt);
  }
}

static variation variation_of_result(loop_survey *s, gassign *stmt) {
  unsigned linear_operands = 0;
  for (unsigned i = 1; i < gimple_num_ops(stmt); i++) {
    tree operand = gimple_op(stmt, i);
    variation own =
        gimple_assign_load_p(stmt) ? variation_of_address(s, operand) : variation_of(s, operand);
    if (own == IRREGULAR)
      return IRREGULAR;
    linear_operands += own == LINEAR;
  }
  if (!linear_operands)
    return as_invariant(s, stmt);
  if (tree narrow = extended_by(stmt))
    s->g->has_narrow_index |= may_wrap(s->g->loop, narrow);
  return keeps_linear(stmt, linear_operands) ? LINEAR : IRREGULAR;
}

static variation variation_of_phi(loop_survey *s, gphi *phi) {
  class loop *loop = s->g->loop;
  tree next = next_value(loop, phi), type = TREE_TYPE(next);
  affine_iv counter;
  if (!INTEGRAL_TYPE_P(type) && !POINTER_TYPE_P(type))
    return IRREGULAR;
  if (simple_iv(loop, loop, gimple_phi_result(phi), &counter, true))
    return LINEAR;
  variation found = expr_invariant_in_loop_p(loop, next) ? IRREGULAR : variation_of(s, next);
  if (found == INVARIANT)
    s->g->carried_invariants.safe_push(phi);
  else if (found == LINEAR && extended_by(SSA_NAME_DEF_STMT(next)))
    s->g->carried_indices.safe_push(phi);
  else
    return IRREGULAR;
  return found;
}

static variation variation_of(loop_survey *s, tree value) {
  class loop *loop = s->g->loop;
  if (is_gimple_min_invariant(value))
    return INVARIANT;
  if (TREE_CODE(value) != SSA_NAME)
    return TREE_CODE(value) == ADDR_EXPR ? variation_of_address(s, TREE_OPERAND(value, 0))
                                         : IRREGULAR;
  if (SSA_NAME_OCCURS_IN_ABNORMAL_PHI(value))
    return IRREGULAR;
  if (expr_invariant_in_loop_p(loop, value))
    return INVARIANT;
  if (variation *known = s->known.get(value))
    return *known;
  s->known.put(value, IRREGULAR); // If it depends on itself.
  gimple *definition = SSA_NAME_DEF_STMT(value);
  variation found = IRREGULAR;
  if (gassign *assignment = dyn_cast<gassign *>(definition))
    found = variation_of_result(s, assignment);
  else if (gimple_code(definition) == GIMPLE_PHI && gimple_bb(definition) == loop->header)
    found = variation_of_phi(s, as_a<gphi *>(definition));
  s->known.put(value, found);
  return found;
}

static bool has_stride(loop_survey *s, tree object) {
  if (!is_plain_scalar(object))
    return false;
  tree base = get_base_address(object);
  return (DECL_P(base) && lookup_attribute("omp simd array", DECL_ATTRIBUTES(base))) ||
         variation_of_address(s, object) != IRREGULAR;
}

static bool may_be_vectorised(loop_survey *s, gimple *stmt) {
  if (gimple_clobber_p(stmt))
    return true;
  if (gimple_has_volatile_ops(stmt) || gimple_code(stmt) == GIMPLE_ASM)
    return false;
  if (!is_gimple_assign(stmt))
    return !gimple_vuse(stmt) &&
           (!gimple_has_side_effects(stmt) || gimple_call_internal_p(stmt, IFN_GOMP_SIMD_LANE));
  if (gimple_store_p(stmt))
    return has_stride(s, gimple_assign_lhs(stmt));
  if (!gimple_assign_load_p(stmt))
    return true;
  // A load that may fault keeps its branch, and so the loop scalar, unless it can leave the loop.
  if (gimple_could_trap_p(stmt) && !is_in_every_turn(s->g->loop, stmt))
    variation_of(s, gimple_assign_lhs(stmt));
  return has_stride(s, gimple_assign_rhs1(stmt));
}

static bool list_statements(guarded_loop *g) {
  basic_block *blocks = get_loop_body_in_dom_order(g->loop);
  bool has_cycle = false;
  for (unsigned i = 0; i < g->loop->num_nodes; i++) {
    has_cycle |= blocks[i]->flags & BB_IRREDUCIBLE_LOOP;
    for (gimple_stmt_iterator at = gsi_start_nondebug_bb(blocks[i]); !gsi_end_p(at);
         gsi_next_nondebug(&at))
      g->statements.safe_push(gsi_stmt(at));
  }
  free(blocks);
  return !has_cycle && g->statements.length() <= LONGEST_BODY;
}

bool survey_loop(guarded_loop *g) {
  edge exit = single_exit(g->loop);
  gcond *test = exit ? safe_dyn_cast<gcond *>(gsi_stmt(gsi_last_bb(exit->src))) : NULL;
  if (!test || !dominated_by_p(CDI_DOMINATORS, g->loop->latch, exit->src) || !list_statements(g))
    return false;
  loop_survey s;
  s.g = g;
  s.of_indices = INVARIANT;
  for (gimple *stmt : g->statements)
    if (!may_be_vectorised(&s, stmt))
      return false;
  return variation_of(&s, gimple_cond_lhs(test)) != IRREGULAR &&
         variation_of(&s, gimple_cond_rhs(test)) != IRREGULAR;
}
