// SPDX-License-Identifier: GPL-3.0-or-later
// Spreads a simd loop over the lanes of a warp, where each thread is one: see target/gpu.c.
//
// There the 32 lanes of a thread all do the same, on one stack, until they are told to part. So
// a loop gets a second version for the device, in which lane k takes every 32nd iteration from the
// kth, with variables of its own. Before the lanes join again they swap values until all hold the
// same. Only optimised code shows whether that is safe, so offload/lanes.c has the last word.
#include "gcc/bridge.h"

#include "internal-fn.h"

#include "ir/region.h"
#include "ir/names.h"
#include "ir/remarks.h"
#include "lower/loops/loops.h"
#include "offload/offload.h"

// A private variable of the thread's, and the one that takes its place in each lane.
struct lane_copy {
  variable *v;
  tree own;
};

struct warp_loop {
  region *r;
  auto_vec<lane_copy> copies;
  hash_map<tree, tree> replaced;
};

static bool can_be_swapped(tree type) {
  return fits_device_register(TREE_CODE(type) == COMPLEX_TYPE ? TREE_TYPE(type) : type);
}

static bool can_be_copied_to_lanes(const variable *v) {
  const copy *c = v->copy;
  if (!c->object || !DECL_P(c->object) || c->present || v->is_scanned ||
      lang_hooks.decls.omp_private_outer_ref(v->decl) || TREE_ADDRESSABLE(c->type) ||
      TYPE_NEEDS_CONSTRUCTING(strip_array_types(c->type)))
    return false;
  if (v->sharing & REDUCTION)
    return is_builtin_scalar_reduction(v) && can_be_swapped(c->type);
  return !(v->sharing & (LASTPRIVATE | LINEAR)) || can_be_swapped(c->type);
}

// Lists the innermost copy of each variable that the directive makes private. Returns one that
// lanes cannot have, if there is any.
static const variable *list_copies(warp_loop *w) {
  hash_set<tree> seen;
  for (region *leaf = w->r; leaf; leaf = has_trait(leaf, NEW_TEAM) ? NULL : combined_outer(leaf))
    for (variable *v : leaf->variables) {
      if (v->is_conditional)
        return v;
      if (!v->copy || seen.add(v->decl) || (v->sharing == FIRSTPRIVATE && !v->is_iterator))
        continue;
      if (!can_be_copied_to_lanes(v))
        return v;
      // Lanes can share a firstprivate aggregate for as long as they only read it.
      if (!(v->sharing & FIRSTPRIVATE) || is_gimple_reg_type(v->copy->type))
        w->copies.safe_push({v, NULL_TREE});
    }
  return NULL;
}

static tree find_unique_statement(gimple_stmt_iterator *at, bool *found, walk_stmt_info *) {
  gimple *stmt = gsi_stmt(*at);
  if (glabel *label = dyn_cast<glabel *>(stmt))
    *found = FORCED_LABEL(gimple_label_label(label)) || DECL_NONLOCAL(gimple_label_label(label));
  else if (gbind *bind = dyn_cast<gbind *>(stmt))
    for (tree decl = gimple_bind_vars(bind); decl; decl = DECL_CHAIN(decl))
      *found |= TREE_CODE(decl) == FUNCTION_DECL && !DECL_EXTERNAL(decl);
  else
    *found = is_gimple_omp(stmt) || gimple_call_internal_p(stmt, IFN_GOMP_SIMT_ENTER);
  return *found ? void_node : NULL_TREE;
}

// Lanes do not keep in step, so cannot honour a distance between iterations.
static const char *obstacle_in(const region *r, gimple_seq body) {
  walk_stmt_info walk = {};
  if (walk_gimple_seq(body, find_unique_statement, NULL, &walk))
    return "it holds a construct, a nested function or a label whose address is taken";
  if (find_clause(r, CLAUSE_SAFELEN) || find_clause(r, CLAUSE_ORDERED) || r->is_cancellable)
    return "its iterations depend on each other";
  return r->lowering->nest->is_rectangular ? NULL : "its nest is not rectangular";
}

static tree ask_warp(internal_fn question, tree type, tree first, tree second) {
  tree answer = temporary(type, NULL);
  gcall *call = gimple_build_call_internal(question, !!first + !!second, first, second);
  gimple_call_set_lhs(call, answer);
  emit_statement(call);
  return answer;
}

// All lanes must meet at one instruction, so jump threading must not copy what comes next.
static void emit_meeting_point(void) {
  emit_statement(gimple_build_call_internal(IFN_UNIQUE, 1,
                                            build_int_cst(integer_type_node, IFN_UNIQUE_UNSPEC)));
}

static tree from_other_lane(internal_fn how, tree value, tree which) {
  tree type = TYPE_MAIN_VARIANT(TREE_TYPE(value));
  if (TREE_CODE(type) == COMPLEX_TYPE) {
    tree real = from_other_lane(how, build1(REALPART_EXPR, TREE_TYPE(type), value), which);
    tree imaginary = from_other_lane(how, build1(IMAGPART_EXPR, TREE_TYPE(type), value), which);
    return build2(COMPLEX_EXPR, type, real, imaginary);
  }
  tree word = int_size_in_bytes(type) < 4 && INTEGRAL_TYPE_P(type) ? integer_type_node : type;
  value = evaluate(fold_convert(word, value));
  emit_meeting_point();
  return fold_convert(type, ask_warp(how, word, value, which));
}

// A Fortran derived type may have default values.
static bool starts_with_value(const variable *v) {
  tree type = TREE_TYPE(v->copy->object);
  return v->sharing != PRIVATE || (v->is_iterator && is_gimple_reg_type(type)) ||
         (lang_GNU_Fortran() && RECORD_OR_UNION_TYPE_P(strip_array_types(type)));
}

static void make_copy(warp_loop *w, lane_copy *lane) {
  variable *v = lane->v;
  tree object = v->copy->object;
  lane->own = temporary(TREE_TYPE(object), get_name(v->decl));
  TREE_ADDRESSABLE(lane->own) = TREE_ADDRESSABLE(object);
  DECL_NOT_GIMPLE_REG_P(lane->own) = DECL_NOT_GIMPLE_REG_P(object);
  SET_DECL_ALIGN(lane->own, DECL_ALIGN(object));
  w->replaced.put(object, lane->own);
  if (by_reference(v->decl))
    w->replaced.put(v->copy->replacement, stand_in(v->decl, address_of(lane->own)));
  if (v->sharing & REDUCTION)
    emit_identity(v, lane->own, NULL_TREE);
  else if (starts_with_value(v))
    emit_assign(lane->own, object);
}

// What all the lanes are to agree on, or null if the variable's value is not needed afterwards.
static tree agreed_value(const lane_copy *lane, tree last_lane) {
  if (lane->v->sharing & (LASTPRIVATE | LINEAR))
    return from_other_lane(IFN_GOMP_SIMT_XCHG_IDX, lane->own, last_lane);
  if (!(lane->v->sharing & REDUCTION))
    return NULL_TREE;
  for (int distance = 1; distance < WARP_SIZE; distance *= 2)
    emit_builtin_combine(lane->v, lane->own,
                         from_other_lane(IFN_GOMP_SIMT_XCHG_BFLY, lane->own,
                                         build_int_cst(unsigned_type_node, distance)));
  // Lanes that met a NaN or a zero in another order may still differ.
  return from_other_lane(IFN_GOMP_SIMT_XCHG_IDX, lane->own, build_zero_cst(unsigned_type_node));
}

static tree replace_operand(tree *operand, int *descend, void *data) {
  warp_loop *w = (warp_loop *)((walk_stmt_info *)data)->info;
  if (TREE_CODE(*operand) == ADDR_EXPR)
    *operand = unshare_expr(*operand);
  else if (tree *own = w->replaced.get(*operand))
    *operand = *own;
  *descend = !TYPE_P(*operand);
  return NULL_TREE;
}

// The host's version gives any warning that is due.
static tree adopt_statement(gimple_stmt_iterator *at, bool *, walk_stmt_info *) {
  gimple_set_no_warning(gsi_stmt(*at), true);
  if (gbind *bind = dyn_cast<gbind *>(gsi_stmt(*at)))
    for (tree decl = gimple_bind_vars(bind); decl; decl = DECL_CHAIN(decl))
      if (VAR_P(decl) && !is_global_var(decl))
        give_to_each_lane(decl);
  return NULL_TREE;
}

static void emit_lane_iteration(region *r) {
  start_linears(r, r->lowering->iteration);
  step_linears(r);
  emit_statement(copy_gimple_seq_and_replace_locals(r->lowering->body));
}

static void emit_lane_iterations(warp_loop *w) {
  lowering *state = w->r->lowering;
  tree lane = ask_warp(IFN_GOMP_SIMT_LANE, unsigned_type_node, NULL_TREE, NULL_TREE);
  sequence loop;
  begin_scope(&loop);
  iteration_emitter emitter = {NULL, emit_lane_iteration, w->r, state->iteration};
  emit_strided_iterations(state->nest, binary(PLUS_EXPR, state->begin, lane), state->end, WARP_SIZE,
                          &emitter);
  gbind *bind = end_scope(&loop);
  walk_stmt_info walk = {};
  walk.info = w;
  walk_gimple_seq(bind, NULL, replace_operand, &walk);
  emit_statement(bind);
}

static void emit_warp_version(warp_loop *w, tree id) {
  lowering *state = w->r->lowering;
  tree last = add_constant(binary(MINUS_EXPR, state->end, state->begin), -1);
  tree last_lane =
      evaluate(fold_convert(unsigned_type_node, binary(TRUNC_MOD_EXPR, last, size_int(WARP_SIZE))));
  sequence scope;
  begin_scope(&scope);
  tree entry = ask_warp(IFN_GOMP_SIMT_ENTER, ptr_type_node, id, NULL_TREE);
  tree storage = ask_warp(IFN_GOMP_SIMT_ENTER_ALLOC, ptr_type_node, entry, NULL_TREE);
  for (lane_copy &lane : w->copies)
    make_copy(w, &lane);
  emit_lane_iterations(w);
  auto_vec<tree> results;
  for (const lane_copy &lane : w->copies)
    results.safe_push(agreed_value(&lane, last_lane));
  emit_meeting_point();
  emit_statement(gimple_build_call_internal(IFN_GOMP_SIMT_EXIT, 1, storage));
  for (unsigned i = 0; i < results.length(); i++) {
    variable *v = w->copies[i].v;
    if (v->sharing & REDUCTION)
      emit_builtin_combine(v, v->copy->object, results[i]);
    else if (results[i])
      emit_assign(v->copy->object, results[i]);
  }
  gbind *bind = end_scope(&scope);
  walk_stmt_info walk = {};
  walk_gimple_seq(bind, adopt_statement, NULL, &walk);
  emit_statement(bind);
}

// Emits the chunk's version for a warp, from the body that has been lowered. Returns the label for
// end_if, to follow the version for one lane.
tree try_warp(region *r) {
  warp_loop w;
  w.r = r;
  construct_id construct = r->id;
  if (const char *obstacle = obstacle_in(r, r->lowering->body)) {
    remark_missed(construct, ONE_LANE "%s", obstacle);
    return NULL_TREE;
  }
  if (const variable *v = list_copies(&w)) {
    remark_missed(construct, ONE_LANE "lanes cannot have copies of '%s'",
                  user_name(v->decl) ?: "a temporary");
    return NULL_TREE;
  }
  tree id = propose_lanes(construct), one_lane = new_label();
  emit_goto_if(compare(EQ_EXPR, ask_warp(IFN_GOMP_USE_SIMT, integer_type_node, id, NULL_TREE),
                       integer_zero_node),
               one_lane);
  if (tree condition = condition_of(r, CLAUSE_IF))
    emit_goto_if(invert_truthvalue(condition), one_lane);
  emit_warp_version(&w, id);
  return begin_else(one_lane);
}
