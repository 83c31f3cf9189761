// SPDX-License-Identifier: GPL-3.0-or-later
// The lanes of a simd loop. It is emitted as a scalar one, marked so that the vectoriser may take
// its iterations to be independent. A floating-point reduction, which it could not otherwise
// reorder, gets a partial result for each lane, in an array that it shrinks to the vector length it
// chooses.
#include "gcc/bridge.h"

#include "lower/loops/loops.h"
#include "passes/passes.h"

static int constant_operand(const region *r, enum clause_kind kind, int absent) {
  tree value = clause_value(r, kind);
  return value && tree_fits_uhwi_p(value) && tree_to_uhwi(value) < INT_MAX ? tree_to_uhwi(value)
                                                                           : absent;
}

static bool holds_pointer(tree type) {
  type = strip_array_types(type);
  if (RECORD_OR_UNION_TYPE_P(type))
    for (tree field = TYPE_FIELDS(type); field; field = DECL_CHAIN(field))
      if (TREE_CODE(field) == FIELD_DECL && holds_pointer(TREE_TYPE(field)))
        return true;
  return POINTER_TYPE_P(type);
}

// A constructor or an initialiser may give a copy more memory, which is as private as it is.
static bool may_own_memory(const variable *v) {
  tree type = strip_array_types(object_type(v->decl));
  if (TREE_ADDRESSABLE(type) || lang_hooks.decls.omp_private_outer_ref(v->decl))
    return true;
  bool has_initialiser = v->reduction_clause && has_operator_code(v);
  return (has_initialiser || (TYPE_NEEDS_CONSTRUCTING(type) && !v->is_iterator)) &&
         holds_pointer(type);
}

// The local variable that is all of a private's storage, if there is one. An original in memory
// may end up behind a pointer.
static tree storage_of(const variable *v) {
  tree object = v->copy ? v->copy->object : v->decl;
  bool is_local = object && DECL_P(object) && auto_var_p(object) &&
                  !DECL_HAS_VALUE_EXPR_P(object) &&
                  (v->copy || (is_gimple_reg(object) && !by_reference(object)));
  return is_local && !may_own_memory(v) ? object : NULL_TREE;
}

// Lists what the clauses give each iteration, each as the leaf that holds its storage sees it. A
// simd loop works on an outer leaf's copy of some variables, and on the original of others.
static void list_privates(const region *r, vec<const variable *> *privates) {
  hash_set<tree> listed;
  for (const region *leaf = r; leaf; leaf = combined_outer(leaf))
    for (const variable *v : leaf->variables) {
      bool is_held =
          v->copy ? v->sharing & PRIVATISED : v->is_conditional && !composite_outer(leaf);
      if (is_held && !listed.add(v->decl) && v->sharing != FIRSTPRIVATE && !v->is_scanned)
        privates->safe_push(v);
    }
}

// passes/safelen.c sees to the privates that are local variables. It cannot follow the others.
static bool has_privates_out_of_sight(const region *r) {
  auto_vec<const variable *> privates;
  list_privates(r, &privates);
  for (const variable *v : privates)
    if (!storage_of(v))
      return true;
  return false;
}

static void mark_privates(const region *r) {
  auto_vec<const variable *> privates;
  list_privates(r, &privates);
  for (const variable *v : privates)
    if (tree storage = v->copy && v->copy->lanes ? NULL_TREE : storage_of(v))
      keep_lanes_from_sharing(storage);
}

// How many iterations may run at once: 1 forbids vectors, and 0 leaves it to dependence analysis.
static int safe_length(const region *r) {
  tree condition = clause_value(r, CLAUSE_IF);
  int length = constant_operand(r, CLAUSE_SAFELEN, INT_MAX);
  if (length == 1 || constant_operand(r, CLAUSE_SIMDLEN, 0) == 1 ||
      (condition && integer_zerop(condition)))
    return 1;
  return has_privates_out_of_sight(r) || (has_scan(r) && !r->plan->scans_in_lanes) ? 0 : length;
}

static bool wants_lanes(const variable *v) {
  tree type = v->copy->type;
  if (!is_team_reduction(v) || v->copy->count || v->copy->present || TREE_ADDRESSABLE(type) ||
      TYPE_VOLATILE(type) || v->allocate_clause)
    return false;
  return FLOAT_TYPE_P(type) && !VECTOR_TYPE_P(type) && !flag_associative_math;
}

// The result of one of the internal functions that take a loop's id, and perhaps one more argument.
tree ask_vectoriser(const region *r, internal_fn question, tree argument) {
  tree answer = temporary(unsigned_type_node, "lane");
  gcall *call =
      gimple_build_call_internal(question, argument ? 2 : 1, r->lowering->simd_id, argument);
  gimple_call_set_lhs(call, answer);
  emit_statement(call);
  return answer;
}

counted_loop begin_lane_loop(const region *r) {
  return begin_loop(integer_zero_node, ask_vectoriser(r, IFN_GOMP_SIMD_VF, NULL_TREE));
}

tree lane_array(const variable *v, unsigned most_lanes) {
  tree array = array_temporary(TYPE_MAIN_VARIANT(v->copy->type), most_lanes, get_name(v->decl));
  add_attribute(array, "omp simd array", NULL_TREE);
  return array;
}

tree in_lane(tree array, tree lane) {
  tree mine = element(array, lane);
  TREE_THIS_NOTRAP(mine) = true;
  return mine;
}

// Has the variable stand for the iteration's element of the array, once it is bound.
void stand_for_lane(variable *v, tree array, const region *r) {
  tree mine = in_lane(array, r->lowering->lane);
  v->copy->replacement =
      by_reference(v->decl) ? fold_convert(TREE_TYPE(v->decl), address_of(mine)) : mine;
}

// One loop serves all the variables: GCC's time grows faster than the number of loops.
static void split_into_lanes(region *r, unsigned most_lanes) {
  counted_loop loop = {};
  FOR_EACH_COPY (v, r) {
    if (!wants_lanes(v))
      continue;
    if (!r->lowering->lane)
      r->lowering->lane = temporary(unsigned_type_node, "lane");
    if (!loop.index)
      loop = begin_lane_loop(r);
    v->copy->lanes = lane_array(v, most_lanes);
    emit_identity(v, element(v->copy->lanes, loop.index), v->copy->original);
    if (!r->plan->tries_warp)
      stand_for_lane(v, v->copy->lanes, r);
  }
  if (loop.index)
    end_loop(&loop);
}

// A body that a warp runs too names the copy itself, so that holds the lane's result meanwhile.
void emit_body_in_lane(region *r) {
  auto_vec<tree> saved;
  FOR_EACH_COPY (v, r)
    if (v->copy->lanes) {
      saved.safe_push(evaluate(v->copy->object));
      emit_assign(v->copy->object, in_lane(v->copy->lanes, r->lowering->lane));
    }
  emit_with_cleanup(r->lowering->body, NULL);
  unsigned next = 0;
  FOR_EACH_COPY (v, r)
    if (v->copy->lanes) {
      emit_assign(in_lane(v->copy->lanes, r->lowering->lane), v->copy->object);
      emit_assign(v->copy->object, saved[next++]);
    }
}

void begin_lanes(region *r) {
  lowering *state = r->lowering;
  if (r->plan->is_in_kernel)
    return;
  // Never set: it only ties the loop, its lane number and its arrays together.
  state->simd_id = temporary(unsigned_type_node, "simd_id");
  suppress_warning(state->simd_id, OPT_Wuninitialized);
  // The vectoriser may choose more lanes than `safelen`, if it finds no dependence.
  unsigned most_lanes = constant_lower_bound(omp_max_vf());
  if (r->plan->scans_in_lanes) {
    state->lane = temporary_with(build_zero_cst(unsigned_type_node), "lane");
    begin_scan_lanes(r, most_lanes);
  }
  if (most_lanes > 1 && safe_length(r) > 1)
    split_into_lanes(r, most_lanes);
}

void emit_simd_marker(region *r) {
  lowering *state = r->lowering;
  int length = safe_length(r);
  if (length > 1)
    mark_privates(r);
  if (state->lane)
    length = MIN((unsigned)length, constant_lower_bound(omp_max_vf()));
  // The vectoriser keeps a scalar version of the loop for when the lane call's condition is false.
  tree condition = clause_value(r, CLAUSE_IF);
  bool is_conditional = condition && !TREE_CONSTANT(condition);
  bool needs_id = state->lane || is_conditional;
  emit_vector_marker(length, constant_operand(r, CLAUSE_SIMDLEN, 0),
                     needs_id ? state->simd_id : NULL_TREE);
}

// At the start of each iteration.
void find_lane(region *r) {
  lowering *state = r->lowering;
  tree condition = state->simd_id ? clause_value(r, CLAUSE_IF) : NULL_TREE;
  bool is_conditional = condition && !TREE_CONSTANT(condition);
  if (!state->lane && !is_conditional)
    return;
  gcall *call = gimple_build_call_internal(IFN_GOMP_SIMD_LANE, is_conditional ? 3 : 2,
                                           state->simd_id, integer_zero_node, condition);
  gimple_call_set_lhs(call, state->lane ? state->lane : temporary(unsigned_type_node, "lane"));
  emit_statement(call);
  cfun->has_simduid_loops = true;
}

void end_lanes(region *r) {
  if (r->plan->scans_in_lanes)
    end_scan_lanes(r);
  sequence folding;
  begin_sequence(&folding);
  counted_loop loop = {};
  FOR_EACH_COPY (v, r) {
    if (!v->copy->lanes)
      continue;
    if (!loop.index)
      loop = begin_lane_loop(r);
    emit_combine(v, v->copy->object, element(v->copy->lanes, loop.index));
  }
  if (loop.index)
    end_loop(&loop);
  // The vectoriser may copy this loop before it knows the length, and GCC then warn of a dead copy.
  for (gimple_stmt_iterator i = gsi_start(folding.statements); !gsi_end_p(i); gsi_next(&i))
    gimple_set_no_warning(gsi_stmt(i), true);
  expect_silent_loops();
  emit_with_cleanup(end_sequence(&folding), NULL);
}
