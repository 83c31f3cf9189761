// SPDX-License-Identifier: GPL-3.0-or-later
// Which object a name stands for at a place in the function, and what is known of it at its birth.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "flow/flow.h"

static hash_map<tree, cell *> *declared;
static hash_map<const variable *, cell *> *bound;

static cell *new_cell(tree decl, region *owner) {
  cell *c = NEW(cell);
  c->decl = decl;
  c->owner = owner;
  c->birth = traced.steps.length();
  c->contents = new_value(0);
  traced.cells.safe_push(c);
  if (!declared) {
    declared = new hash_map<tree, cell *>;
    bound = new hash_map<const variable *, cell *>;
  }
  return c;
}

void forget_cells(void) {
  for (cell *c : traced.cells) {
    c->accesses.release();
    c->changes.release();
  }
  traced.cells.release();
  delete declared;
  delete bound;
  declared = NULL;
  bound = NULL;
}

bool is_common_storage(const cell *c) {
  return c->is_view || (!c->owner && is_global_var(c->decl) && !is_threadprivate(c->decl));
}

bool is_own_to_each_racer(const cell *c, const region *r) {
  return (r->directive == DIR_TEAMS || r->directive == DIR_DISTRIBUTE) && is_team_variable(c->decl);
}

// We follow only scalars: an array or a class of one's own may hold anything.
static bool is_plain_scalar(const cell *c) {
  return is_gimple_reg_type(c->is_behind ? object_type(c->decl) : TREE_TYPE(c->decl)) &&
         !is_allocatable(c->decl) && !TREE_THIS_VOLATILE(c->decl);
}

// With no `death`, the variable is a parameter or is not the function's own.
cell *declare_cell(tree decl, region *in, unsigned *death) {
  bool is_local = death && !is_global_var(decl) && !DECL_HAS_VALUE_EXPR_P(decl);
  cell *c = new_cell(decl, is_local ? in : NULL);
  c->death = is_local ? death : NULL;
  c->birth = death ? c->birth : 0;
  c->starts_unset = is_local;
  c->is_behind = !is_local && by_reference(decl);
  if (is_common_storage(c))
    add_flags(c->contents, LOADED);
  else if (!is_plain_scalar(c) || is_global_var(decl))
    add_flags(c->contents, OBSCURE);
  else if (!is_local)
    add_flags(c->contents, COPIED);
  declared->put(decl, c);
  return c;
}

static tree find_team_size(tree *slot, int *, void *) {
  return TREE_CODE(*slot) == CALL_EXPR && asks_team_size(*slot) ? *slot : NULL_TREE;
}

static bool holds_team_size(const cell *c) {
  tree stored = c->last_write ? c->last_write->stored : NULL_TREE;
  return stored && walk_tree_without_duplicates(&stored, find_team_size, NULL);
}

struct counting {
  const region *loop;
  tree pointer;
};

static tree find_counter(tree *slot, int *, void *data) {
  for (const loop_header &header : ((counting *)data)->loop->loops->headers)
    if (*slot == header.variable && DECL_ARTIFICIAL(header.variable))
      return *slot;
  return NULL_TREE;
}

static tree find_counting_through(tree *slot, int *, void *data) {
  tree set = TREE_CODE(*slot) == MODIFY_EXPR ? TREE_OPERAND(*slot, 0) : NULL_TREE;
  while (set && INDIRECT_REF_P(set))
    set = TREE_OPERAND(set, 0);
  return set == ((counting *)data)->pointer
             ? walk_tree(&TREE_OPERAND(*slot, 1), find_counter, data, NULL)
             : NULL_TREE;
}

// gfortran steps a variable of its own, and stores the loop's value through the pointer.
static bool is_counting_pointer(region *r, tree decl) {
  counting search = {r, decl};
  return lang_GNU_Fortran() && has_trait(r, LOOPS) && r->loops &&
         POINTER_TYPE_P(object_type(decl)) && lang_hooks.decls.omp_is_allocatable_or_ptr(decl) &&
         walk_tree_without_duplicates(body_slot(r), find_counting_through, &search);
}

cell *bind_cell(region *r, const variable *v) {
  bool is_team = has_trait(r, NEW_TEAM);
  if (!(v->sharing & PRIVATISED) && !(is_team && v->sharing))
    return NULL;
  if (v->sharing & THREADPRIVATE || v->reason == OPTIMISED)
    return NULL;
  cell *original = cell_of(v->decl, r->outer), *c = new_cell(v->decl, r);
  c->is_view = !(v->sharing & PRIVATISED);
  c->is_counting_pointer = !c->is_view && is_counting_pointer(r, v->decl);
  c->is_behind = by_reference(v->decl) || c->is_counting_pointer;
  c->starts_unset = !c->is_view && !(v->sharing & (FIRSTPRIVATE | LINEAR | REDUCTION)) &&
                    !is_own_allocator(r, v->decl);
  c->is_iterator = v->is_iterator;
  // The number that a task is given is as a rule what tells it from the others.
  bool numbers_task = r->directive == DIR_TASK && v->sharing == FIRSTPRIVATE && is_plain_scalar(c);
  if (v->is_iterator || v->sharing & LINEAR || numbers_task)
    add_flags(c->contents, ON_INDEX);
  else if (c->is_view && (c->is_behind || is_global_var(v->decl) || TREE_ADDRESSABLE(v->decl)))
    add_flags(c->contents, LOADED);
  else if (!c->is_view && (!is_plain_scalar(c) || v->sharing & REDUCTION))
    add_flags(c->contents, OBSCURE);
  if (is_team && !c->starts_unset && holds_team_size(original))
    add_flags(c->contents, OBSCURE);
  if (!is_team && v->sharing & FIRSTPRIVATE)
    connect(original->contents, c->contents, INTO_VARIABLE);
  bound->put(v, c);
  return c;
}

cell *cell_of(tree decl, const region *in) {
  for (; in && bound; in = in->outer)
    if (const variable *v = find_variable(in, decl))
      if (cell **c = bound->get(v))
        return *c;
  cell **c = declared ? declared->get(decl) : NULL;
  return c ? *c : declare_cell(decl, NULL, NULL);
}

region *team_of(const region *r) {
  while (r && !has_trait(r, NEW_TEAM))
    r = r->outer;
  return const_cast<region *>(r);
}

bool has_one_thread(const region *team) {
  if (!team)
    return false;
  tree size =
      clause_value(team, team->directive == DIR_TEAMS ? CLAUSE_NUM_TEAMS : CLAUSE_NUM_THREADS);
  tree condition = clause_value(team, CLAUSE_IF);
  region *in = team->outer, *also_in = in;
  return team->directive == DIR_TARGET || team->directive == DIR_VERSION ||
         (size ? integer_onep(definition_of(size, &in)) : traced.sets_one_thread) ||
         (condition && integer_zerop(definition_of(condition, &also_in)));
}

unsigned first_access_from(const cell *c, unsigned position) {
  unsigned low = 0, high = c->accesses.length();
  while (low < high) {
    unsigned middle = (low + high) / 2;
    if (c->accesses[middle]->position < position)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static bool is_before(const unsigned &a, const unsigned &b) {
  return a < b;
}

unsigned count_changes(const cell *c, unsigned from, unsigned to) {
  return c->changes.lower_bound(to, is_before) - c->changes.lower_bound(from, is_before);
}

tree bare(tree expr) {
  for (;;) {
    switch (TREE_CODE(expr)) {
    CASE_CONVERT:
    case NON_LVALUE_EXPR:
    case SAVE_EXPR:
    case PAREN_EXPR:
    case ANNOTATE_EXPR:
    case CLEANUP_POINT_EXPR: expr = TREE_OPERAND(expr, 0); break;
    case COMPOUND_EXPR: expr = TREE_OPERAND(expr, 1); break;
    case TARGET_EXPR:
      if (!TARGET_EXPR_INITIAL(expr))
        return expr;
      expr = TARGET_EXPR_INITIAL(expr);
      break;
    case CALL_EXPR:
      if (!is_called(expr, "__builtin_expect"))
        return expr;
      expr = argument(expr, 0);
      break;
    default: return expr;
    }
  }
}

tree definition_of(tree expr, region **in) {
  expr = bare(expr);
  for (int length = 0; is_variable(expr) && length < LONGEST_DEFINITION; length++) {
    const cell *c = cell_of(expr, *in);
    if (!c->starts_unset || c->is_iterator || c->escapes || c->writes != 1 ||
        !c->last_write->is_whole || c->last_write->reduction)
      break;
    *in = c->last_write->in;
    expr = bare(c->last_write->stored);
  }
  return expr;
}
