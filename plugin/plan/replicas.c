// SPDX-License-Identifier: GPL-3.0-or-later
// In an SPMD kernel, each thread has its own replica of the variables that belong to the region or
// to a team. This finds whether the program could tell.
#include "gcc/bridge.h"

#include "attr-fnspec.h"

#include "ir/region.h"
#include "ir/walk.h"
#include "plan/plan.h"
#include "plan/planner.h"

// ---- What a body may change ----

struct changes {
  hash_set<tree> variables, atomic_variables;
  hash_set<tree> loaded; // Calls whose results are only read through.
};

static tree variable_of(tree object) {
  while (handled_component_p(object) || CONVERT_EXPR_P(object))
    object = TREE_OPERAND(object, 0);
  if (INDIRECT_REF_P(object)) {
    tree pointer = tree_strip_nop_conversions(TREE_OPERAND(object, 0));
    if (TREE_CODE(pointer) == ADDR_EXPR)
      return variable_of(TREE_OPERAND(pointer, 0));
    return is_variable(pointer) && by_reference(pointer) ? pointer : NULL_TREE;
  }
  return is_variable(object) ? object : NULL_TREE;
}

static tree variable_at(tree address) {
  address = tree_strip_nop_conversions(address);
  if (TREE_CODE(address) == ADDR_EXPR)
    return variable_of(TREE_OPERAND(address, 0));
  return is_variable(address) && by_reference(address) ? address : NULL_TREE;
}

// A scalar that is passed with intent(in), or as a reference to const to a function such as
// std::min, if the reference that it returns `is_loaded` from. One of the user's might keep it.
static bool is_only_read(tree call, unsigned number, bool is_loaded) {
  tree decl = variable_at(CALL_EXPR_ARG(call, number)), callee = get_callee_fndecl(call);
  if (!decl || !callee || !is_gimple_reg_type(object_type(decl)))
    return false;
  if (tree spec = lookup_attribute("fn spec", TYPE_ATTRIBUTES(TREE_TYPE(callee)))) {
    attr_fnspec uses(TREE_VALUE(TREE_VALUE(spec)));
    return uses.arg_specified_p(number) && uses.arg_readonly_p(number);
  }
  tree parameter = chain_index(number, TYPE_ARG_TYPES(TREE_TYPE(callee)));
  return parameter && TREE_CODE(TREE_VALUE(parameter)) == REFERENCE_TYPE &&
         TYPE_READONLY(TREE_TYPE(TREE_VALUE(parameter))) && DECL_IN_SYSTEM_HEADER(callee) &&
         (is_loaded || !POINTER_TYPE_P(TREE_TYPE(call)));
}

static void note(hash_set<tree> *variables, tree decl) {
  if (decl)
    variables->add(decl);
}

static void visit(code_walk *walk, tree *slot, region *in) {
  changes *found = (changes *)walk->data;
  tree t = *slot;
  if (const region *r = region_of(t)) {
    if (r->directive == DIR_ATOMIC)
      note(&found->atomic_variables, variable_at(r->atomic->address));
    for (const variable *v : r->variables)
      if (v->sharing & (REDUCTION | LASTPRIVATE | LINEAR))
        note(&found->variables, v->decl);
  } else if (TREE_CODE(t) == CALL_EXPR) {
    walk_code(walk, &CALL_EXPR_FN(t), in);
    for (int i = 0; i < call_expr_nargs(t); i++)
      if (!is_only_read(t, i, found->loaded.contains(t)))
        walk_code(walk, &CALL_EXPR_ARG(t, i), in);
    return;
  } else if (TREE_CODE(t) == MODIFY_EXPR || TREE_CODE(t) == INIT_EXPR ||
             (TREE_CODE(t) >= PREDECREMENT_EXPR && TREE_CODE(t) <= POSTINCREMENT_EXPR)) {
    note(&found->variables, variable_of(TREE_OPERAND(t, 0)));
  } else if (INDIRECT_REF_P(t) && is_variable(tree_strip_nop_conversions(TREE_OPERAND(t, 0)))) {
    return;
  } else if (INDIRECT_REF_P(t)) {
    found->loaded.add(tree_strip_nop_conversions(TREE_OPERAND(t, 0)));
  } else if (TREE_CODE(t) == ADDR_EXPR || is_variable(t)) {
    note(&found->variables, variable_at(t));
  }
  walk_parts(walk, t, in);
}

static void find_changes(changes *found, const region *r) {
  code_walk walk(visit, found);
  walk_code(&walk, body_slot(r), (region *)r);
  // Checking has also seen through value expressions, assembly and C++'s other lvalues.
  for (const region *leaf = r; leaf; leaf = combined_outer(leaf))
    for (const variable *v : leaf->variables)
      if (v->written && leaf->directive == DIR_PARALLEL && !find_variable(r, v->decl))
        note(&found->variables, v->decl);
}

// ---- Whose a variable is ----

// The innermost region, from `r` out to the target, that declares or privatises it.
static const region *owner_of(const region *r, tree decl) {
  for (;; r = r->outer) {
    gcc_assert(r);
    const variable *v = find_variable(r, decl);
    if ((v && v->plan) ||
        (declaring_region(decl) == r && !TREE_STATIC(decl) && !suits_shared_memory(r, decl)))
      return r;
    if (r->directive == DIR_TARGET)
      return NULL;
  }
}

static bool is_in_device_memory(const variable *v) {
  return v->plan->is_league_wide || (v->sharing & FIRSTPRIVATE && !copies_as_value(v));
}

static bool is_replicated_at(const region *owner, tree decl) {
  if (!owner || owner->directive != DIR_TARGET)
    return owner;
  const variable *v = find_variable(owner, decl);
  return !v || !v->plan || !is_in_device_memory(v);
}

bool is_replicated_outside(const region *r, tree decl) {
  return is_replicated_at(owner_of(r->outer, decl), decl);
}

static bool can_be_league_wide(const region *owner, tree decl) {
  const variable *v = owner && owner->directive == DIR_TARGET ? find_variable(owner, decl) : NULL;
  return v && v->plan && v->sharing == FIRSTPRIVATE && copies_as_value(v) && !v->allocate_clause;
}

// Without this, each team of a generic kernel has its own, as under GCC and Clang. That is kept
// where it can be, since programs that lack a `private` clause work by it.
void share_league_wide(const region *target, const region *innermost_leaf) {
  changes found;
  find_changes(&found, innermost_leaf ?: target);
  for (tree decl : innermost_leaf ? found.variables : found.atomic_variables)
    if (can_be_league_wide(owner_of(innermost_leaf ?: target, decl), decl) &&
        (innermost_leaf || teams_in(target)))
      find_variable(target, decl)->plan->is_league_wide = true;
}

// ---- The code on the way ----

struct way_code {
  bool has_effects, is_users;
};

static bool is_harmless(tree t, const region *in) {
  tree pointed_to = variable_at(t);
  if (pointed_to) // The threads would each have another address.
    return !is_replicated_at(owner_of(in, pointed_to), pointed_to);
  switch (TREE_CODE(t)) {
  case CALL_EXPR: return call_expr_flags(t) & (ECF_CONST | ECF_PURE);
  case DECL_EXPR: return !variably_modified_type_p(TREE_TYPE(DECL_EXPR_DECL(t)), NULL_TREE);
  case BIND_EXPR: return wrapped_statement(t);
  case STATEMENT_LIST:
  case DEBUG_BEGIN_STMT:
  case CLEANUP_POINT_EXPR:
  case EXPR_STMT:
  case SAVE_EXPR:
  case COMPOUND_EXPR:
  case COND_EXPR: return true;
  default:
    return !TREE_THIS_VOLATILE(t) && (!TREE_SIDE_EFFECTS(t) || UNARY_CLASS_P(t) ||
                                      BINARY_CLASS_P(t) || COMPARISON_CLASS_P(t));
  }
}

static void visit_way(code_walk *walk, tree *slot, region *in) {
  way_code *code = (way_code *)walk->data;
  tree t = *slot;
  if (region_of(t) ||
      (INDIRECT_REF_P(t) && is_variable(TREE_OPERAND(t, 0)) && !TREE_THIS_VOLATILE(t)))
    return;
  tree set = TREE_CODE(t) == DECL_EXPR ? DECL_EXPR_DECL(t) : NULL_TREE;
  if (TREE_CODE(t) == MODIFY_EXPR || TREE_CODE(t) == INIT_EXPR) {
    set = variable_of(TREE_OPERAND(t, 0));
    code->has_effects |=
        !set || declaring_region(set) != in || TREE_STATIC(set) || by_reference(set);
  } else {
    code->has_effects |= !is_harmless(t, in);
  }
  bool sets_variable = set && VAR_P(set) && (TREE_CODE(t) != DECL_EXPR || DECL_INITIAL(set));
  code->has_effects |= sets_variable && fast_allocator_of(set); // The replicas would share it.
  code->is_users |= sets_variable && !DECL_ARTIFICIAL(set);
  walk_parts(walk, t, in);
}

bool may_be_repeated(const region *r, bool *has_users_code) {
  way_code code = {};
  code_walk walk(visit_way, &code);
  walk_code(&walk, body_slot(r), (region *)r);
  *has_users_code |= code.is_users && !code.has_effects;
  return !code.has_effects;
}

// ---- The obstacles ----

// The leaves from this one on are for each thread anyway.
static bool is_per_thread(const region *r) {
  return r && (r->directive == DIR_SIMD || innermost(r, DIR_PARALLEL));
}

static const char *obstacle_in_body(const region *leaf) {
  changes found;
  find_changes(&found, leaf);
  for (tree decl : found.variables) {
    const region *owner = owner_of(leaf, decl);
    if (is_replicated_at(owner, decl) && !is_per_thread(owner) &&
        !(can_be_league_wide(owner, decl) && innermost(leaf, DIR_PARALLEL)))
      return "its threads may change a variable that is the team's";
  }
  return NULL;
}

// A replica may take a thread's partial result, if it is reduced in the same way further out.
static const char *obstacle_in_copies(const region *leaf) {
  unsigned reductions = 0, into_replicas = 0;
  FOR_EACH_COPY (v, leaf) {
    const region *owner = leaf->directive == DIR_TARGET ? NULL : owner_of(leaf->outer, v->decl);
    const variable *outer = owner ? find_variable(owner, v->decl) : NULL;
    if (!is_per_thread(leaf) && (!is_plain_copy(v) || v->plan->size > LARGEST_STACK_OBJECT) &&
        !(leaf->directive == DIR_TARGET && is_in_device_memory(v) &&
          !TREE_ADDRESSABLE(strip_array_types(v->plan->type))))
      return "a variable of the team's is not small and plain";
    if (outer && outer->sharing & REDUCTION &&
        (!is_team_reduction(v) ||
         outer->reduction_clause->reduction->code != v->reduction_clause->reduction->code))
      return "its teams and its threads do not reduce a variable in the same way";
    reductions += is_team_reduction(v);
    into_replicas += is_team_reduction(v) && is_replicated_at(owner, v->decl);
    if (v->sharing & REDUCTION && !is_team_reduction(v) && is_replicated_at(owner, v->decl))
      return "it has a scan or a task reduction";
  }
  bool is_outermost = leaf->directive == DIR_TEAMS;
  if ((is_outermost && into_replicas) || (into_replicas && into_replicas < reductions) ||
      (leaf->directive == DIR_DISTRIBUTE && into_replicas < reductions))
    return "only some of its reductions go on to combine the teams' results";
  return is_outermost && !has_small_partials(leaf) ? "its reductions are large" : NULL;
}

// Only under a grid's schedule does the thread with the last iteration know it at each leaf.
static bool needs_last_iteration(const region *distribute) {
  const region *team = combined_inner(distribute);
  if (team->directive != DIR_PARALLEL || suits_grid(distribute, combined_inner(team)))
    return false;
  FOR_EACH_COPY (v, distribute)
    if (v->sharing & (LASTPRIVATE | LINEAR))
      return true;
  return false;
}

const char *obstacle_to_replicas(const vec<region *> &way) {
  const region *target = way[0]->outer;
  if (find_clause(target, CLAUSE_USES_ALLOCATORS) || find_clause(target, CLAUSE_IN_REDUCTION))
    return "it has allocators or a reduction of its own";
  const char *obstacle = obstacle_in_copies(target);
  for (const region *leaf : way) {
    obstacle = obstacle ?: obstacle_in_copies(leaf);
    if (leaf->directive == DIR_DISTRIBUTE && needs_last_iteration(leaf))
      obstacle = obstacle ?: "it has a 'lastprivate' clause with a schedule of its own";
  }
  return obstacle ?: obstacle_in_body(way[way.length() - 1]);
}
