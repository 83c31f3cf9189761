// SPDX-License-Identifier: GPL-3.0-or-later
// Finds the items of target regions that hold results, so that the checking device can tell them
// from scratch storage: those that a region only assigns to, and those that the host goes on to
// read. One walk over the function does both. Whatever it does not understand is neither.
#include "gcc/bridge.h"

#include "tree-hash-traits.h"

#include "map_names.h"

#include "ir/region.h"
#include "ir/items.h"
#include "ir/walk.h"
#include "gcc/gfortran.h"
#include "plan/plan.h"
#include "plan/planner.h"

// What is done with a holder: a variable or a member, with all that it has or points to.
enum mention { STORES = 1 << 0, LOADS = 1 << 1, SELECTS_MEMBER = 1 << 2, ESCAPES = 1 << 3 };

struct result_search {
  bool is_on_device = false;
  hash_map<tree_operand_hash, unsigned> mentions; // In the region that is being walked.
  hash_map<tree_operand_hash, tree> awaited; // By earlier regions' rows, until the host's mention.
  unsigned regions = 0;
  hash_set<tree> evaluated;
};

static tree visit(tree *slot, int *goes_deeper, void *search);

static void walk(tree t, result_search *s) {
  walk_tree(&t, visit, s, NULL);
}

// ---- Holders ----

static bool is_member(tree t) {
  return TREE_CODE(t) == COMPONENT_REF && !is_descriptor_type(TREE_TYPE(TREE_OPERAND(t, 0)));
}

static bool is_bound(tree t) {
  return TREE_CODE(t) == COMPONENT_REF && !is_member(t) &&
         !id_equal(DECL_NAME(TREE_OPERAND(t, 1)), "data");
}

static bool is_subscript(tree t) {
  return TREE_CODE(t) == ARRAY_REF || TREE_CODE(t) == POINTER_PLUS_EXPR;
}

// The next step from an access towards its variable, if there is one.
static tree step_in(tree t) {
  if (is_variable(t))
    return DECL_HAS_VALUE_EXPR_P(t) ? DECL_VALUE_EXPR(t) : NULL_TREE;
  bool is_step = REFERENCE_CLASS_P(t) || CONVERT_EXPR_P(t) || is_subscript(t) ||
                 TREE_CODE(t) == ADDR_EXPR || TREE_CODE(t) == NON_LVALUE_EXPR;
  return is_step ? TREE_OPERAND(t, 0) : NULL_TREE;
}

// `s->cells` for `s->cells[i].x`.
static tree holder_of(tree access) {
  tree holder = NULL_TREE, t = access;
  for (; step_in(t); t = step_in(t))
    if (is_subscript(t))
      holder = NULL_TREE;
    else if (!holder && is_member(t))
      holder = t;
  return !is_variable(t) ? NULL_TREE : holder ? holder : t;
}

static tree owner_of(tree holder) {
  return is_member(holder) ? holder_of(step_in(holder)) : NULL_TREE;
}

// ---- Mentions ----

static void note(tree holder, mention how, result_search *s) {
  if (s->is_on_device) {
    s->mentions.get_or_insert(holder) |= how;
  } else if (tree *row = s->awaited.get(holder)) {
    if (how == LOADS)
      TREE_VALUE(*row) = size_int(MARK_READ_BY_HOST);
    s->awaited.remove(holder);
  }
}

static void walk_access(tree access, mention how, result_search *s) {
  tree t = access;
  for (; step_in(t); t = step_in(t)) {
    if (is_subscript(t))
      walk(TREE_OPERAND(t, 1), s);
    if (is_bound(t))
      return;
  }
  if (!is_variable(t))
    return walk(t, s);
  for (tree holder = holder_of(access); holder; holder = owner_of(holder), how = SELECTS_MEMBER)
    note(holder, how, s);
}

static void walk_call(tree call, result_search *s) {
  tree callee = get_callee_fndecl(call);
  tree parameters = callee ? TYPE_ARG_TYPES(TREE_TYPE(callee)) : NULL_TREE;
  const char *name = callee ? IDENTIFIER_POINTER(DECL_NAME(callee)) : "";
  bool prints = lang_GNU_Fortran() && startswith(name, "transfer_") && strstr(name, "_write");
  walk(CALL_EXPR_FN(call), s);
  for (int i = 0; i < call_expr_nargs(call); i++) {
    tree type = parameters ? TREE_VALUE(parameters) : void_type_node;
    parameters = parameters ? TREE_CHAIN(parameters) : NULL_TREE;
    if (prints || (POINTER_TYPE_P(type) && TYPE_READONLY(TREE_TYPE(type))))
      walk_access(CALL_EXPR_ARG(call, i), LOADS, s);
    else
      walk(CALL_EXPR_ARG(call, i), s);
  }
}

// What comes after a branch need not come after a region that is in it.
static void walk_branches(tree stmt, result_search *s) {
  for (int i = 0; i < TREE_OPERAND_LENGTH(stmt); i++) {
    unsigned regions = s->regions;
    walk(TREE_OPERAND(stmt, i), s);
    if (s->regions != regions)
      s->awaited.empty();
  }
}

// ---- Regions ----

static bool is_only_assigned(tree holder, result_search *s) {
  for (unsigned allowed = STORES;; allowed = SELECTS_MEMBER) {
    const unsigned *mentions = s->mentions.get(holder);
    if (!mentions || *mentions != allowed)
      return false;
    if (!owner_of(holder)) // Functions can name a `declare target` variable.
      return !lookup_attribute("omp declare target", DECL_ATTRIBUTES(holder));
    holder = owner_of(holder);
  }
}

// `subject` is the variable, or the clause's node, that the map entry will be for.
static void add_row(region *r, tree subject, tree item, result_search *s) {
  tree holder = holder_of(item);
  if (!holder)
    return;
  tree mark = size_int(is_only_assigned(holder, s) ? MARK_ONLY_ASSIGNED : 0);
  r->plan->result_marks = tree_cons(subject, mark, r->plan->result_marks);
  s->awaited.put(holder, r->plan->result_marks);
}

static void walk_region(region *r, result_search *s) {
  s->mentions.empty();
  s->is_on_device = true;
  walk(ANCHORED_BODY(r->anchor), s);
  s->is_on_device = false;
  s->regions++;
  for (const variable *v : r->variables)
    add_row(r, v->decl, v->decl, s);
  FOR_EACH_CLAUSE (clause, r)
    if (clause->kind == CLAUSE_MAP && !continues_item(clause))
      add_row(r, clause->node, named_item(clause), s);
}

static bool may_fetch(struct clause *clause) {
  if (clause->kind != CLAUSE_MAP || continues_item(clause))
    return clause->kind == CLAUSE_FROM;
  gomp_map_kind kind = clause->map_kind;
  return kind & GOMP_MAP_FLAG_FROM && kind != GOMP_MAP_DELETE && kind != GOMP_MAP_RELEASE;
}

static void walk_operand(code_walk *operands, tree *slot, region *) {
  walk(*slot, (result_search *)operands->data);
}

static void walk_construct(region *r, result_search *s) {
  if (r->directive == DIR_TARGET && !s->is_on_device)
    return walk_region(r, s);
  code_walk operands(walk_operand, s);
  if (r->directive == DIR_VERSION && r->side == NOT_HOST)
    return;
  if (r->directive == DIR_ATOMIC)
    return walk_operands(&operands, r, r->outer);
  if (r->loops && !r->is_combined)
    walk_loop_headers(&operands, r->loops, r->outer);
  walk(ANCHORED_BODY(r->anchor), s);
  FOR_EACH_CLAUSE (c, r) {
    // What the host reads after a directive that may fetch it is no sign of a mistake.
    if (may_fetch(c))
      walk_access(named_item(c), ESCAPES, s);
    else if (s->is_on_device && c->kind != CLAUSE_SHARED)
      walk_clause(&operands, c, r->outer);
  }
}

static tree visit(tree *slot, int *goes_deeper, void *search) {
  result_search *s = (result_search *)search;
  tree t = *slot;
  tree_code code = TREE_CODE(t);
  *goes_deeper = false;
  if (region *r = region_of(t)) {
    walk_construct(r, s);
  } else if (code == CALL_EXPR) {
    walk_call(t, s);
  } else if (code == MODIFY_EXPR) {
    walk(TREE_OPERAND(t, 1), s);
    walk_access(TREE_OPERAND(t, 0), STORES, s);
  } else if (code == COND_EXPR || code == SWITCH_EXPR) {
    walk_branches(t, s);
  } else if (is_variable(t) || step_in(t)) {
    walk_access(t, POINTER_TYPE_P(TREE_TYPE(t)) ? ESCAPES : LOADS, s);
  } else {
    if (code == CASE_LABEL_EXPR)
      s->awaited.empty();
    *goes_deeper =
        !TYPE_P(t) && !((code == SAVE_EXPR || code == TARGET_EXPR) && s->evaluated.add(t));
  }
  return NULL_TREE;
}

void mark_results(void) {
  for (const region *r : function_tree.regions)
    if (r->directive == DIR_TARGET && r->plan->names_items) {
      result_search search;
      return walk(*function_tree.body, &search);
    }
}
