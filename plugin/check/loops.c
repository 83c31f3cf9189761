// SPDX-License-Identifier: GPL-3.0-or-later
// Loop constructs: gives composite ones a regular shape, binds `loop`, and settles the sharing of
// iteration variables.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "check/check.h"
#include "rewrite/rewrite.h"

static bool is_loop_leaf(tree t) {
  tree_code code = TREE_CODE(t);
  return code == OMP_FOR || code == OMP_SIMD || code == OMP_DISTRIBUTE || code == OMP_TASKLOOP ||
         code == OMP_LOOP;
}

static bool is_outer_leaf(tree t) {
  return TREE_CODE(t) == OMP_PARALLEL || (is_loop_leaf(t) && !OMP_FOR_INIT(t));
}

static tree find_leaf(tree *slot, int *descend, void *found) {
  if (is_loop_leaf(*slot) || TREE_CODE(*slot) == OMP_PARALLEL)
    return *(*(tree **)found = slot);
  tree_code code = TREE_CODE(*slot);
  *descend = code == BIND_EXPR || code == STATEMENT_LIST || code == TRY_FINALLY_EXPR;
  return NULL_TREE;
}

static bool leaves_are_adjacent(tree leaf) {
  while (leaf && is_outer_leaf(leaf))
    leaf = OMP_BODY(leaf);
  return leaf && is_loop_leaf(leaf);
}

// The outermost leaf of a composite construct needs the trip count, but the front ends declare and
// compute what the loop headers use between the leaves. Moves all that out in front.
static void make_leaves_adjacent(tree *slot) {
  auto_vec<tree, 4> leaves;
  tree *next = slot;
  while (next && is_outer_leaf(*next)) {
    tree *place = next;
    leaves.safe_push(*place);
    *place = OMP_BODY(*place);
    next = NULL;
    walk_tree(place, find_leaf, &next, NULL);
  }
  while (next && !leaves.is_empty()) { // There is no innermost leaf after a syntax error.
    OMP_BODY(leaves.last()) = *next;
    *next = leaves.pop();
  }
}

static tree wrap_in_leaf(tree_code code, tree body) {
  tree leaf = make_node(code);
  TREE_TYPE(leaf) = void_type_node;
  TREE_SIDE_EFFECTS(leaf) = true;
  SET_EXPR_LOCATION(leaf, EXPR_LOCATION(body));
  OMP_BODY(leaf) = body;
  return leaf;
}

static bool is_inside_simd(const region *r) {
  while (r && r->directive != DIR_SIMD)
    r = r->outer;
  return r;
}

omp_clause_bind_kind loop_binding(tree stmt, const region *outer) {
  if (!flag_openmp)
    return OMP_CLAUSE_BIND_THREAD;
  if (outer && outer->directive == DIR_PARALLEL && combined_outer(outer) &&
      outer->outer->directive == DIR_DISTRIBUTE)
    return OMP_CLAUSE_BIND_PARALLEL; // What prepare_loop_construct made of bind(teams).
  enum directive around = outer ? outer->directive : DIR_NONE;
  tree clause = omp_find_clause(OMP_FOR_CLAUSES(stmt), OMP_CLAUSE_BIND);
  if (!clause) {
    if (!outer)
      error("a %<loop%> construct outside any other needs a %<bind%> clause");
    return around == DIR_TEAMS      ? OMP_CLAUSE_BIND_TEAMS
           : around == DIR_PARALLEL ? OMP_CLAUSE_BIND_PARALLEL
                                    : OMP_CLAUSE_BIND_THREAD;
  }
  omp_clause_bind_kind kind = OMP_CLAUSE_BIND_KIND(clause);
  auto_diagnostic_group group;
  if (kind == OMP_CLAUSE_BIND_PARALLEL && is_inside_simd(outer))
    error("%<bind(parallel)%> cannot be used inside a %<simd%> construct");
  else if (kind == OMP_CLAUSE_BIND_TEAMS && outer && around != DIR_TEAMS)
    error("%<bind(teams)%> must be directly inside a %<teams%> region");
  else
    return kind;
  note_enclosing(outer);
  return OMP_CLAUSE_BIND_THREAD;
}

static bool binds_to_teams(tree loop, const region *outer) {
  if (!flag_openmp || (outer && outer->directive != DIR_TEAMS))
    return false;
  tree clause = omp_find_clause(OMP_FOR_CLAUSES(loop), OMP_CLAUSE_BIND);
  return clause ? OMP_CLAUSE_BIND_KIND(clause) == OMP_CLAUSE_BIND_TEAMS : outer != NULL;
}

// Returns whether it rewrote the construct, which is then to be read afresh.
bool prepare_loop_construct(tree *slot, region *outer) {
  if (TREE_CODE(*slot) == OMP_LOOP && binds_to_teams(*slot, outer)) {
    tree parallel = wrap_in_leaf(OMP_PARALLEL, *slot);
    OMP_PARALLEL_COMBINED(parallel) = true;
    *slot = wrap_in_leaf(OMP_DISTRIBUTE, parallel);
    return true;
  }
  if (!is_loop_leaf(*slot))
    return false;
  if (leaves_are_adjacent(*slot))
    return supply_generated_loops(slot, outer);
  make_leaves_adjacent(slot);
  return true;
}

// A `loop` across teams reduces first in each team, and then over the teams.
static void reduce_over_teams(region *loop, region *distribute) {
  region *teams = combined_outer(distribute);
  for (variable *v : loop->variables) {
    if (!(v->sharing & REDUCTION))
      continue;
    variable *outer = add_variable(teams ? teams : distribute, v->decl, 0, BY_PROPAGATION);
    if (outer->sharing & PRIVATISED)
      continue;
    outer->sharing = REDUCTION;
    outer->reduction_clause = v->reduction_clause;
    outer->used = true;
  }
}

static tree find_declaration(tree *slot, int *, void *decl) {
  return TREE_CODE(*slot) == DECL_EXPR && DECL_EXPR_DECL(*slot) == decl ? *slot : NULL_TREE;
}

bool has_declaration(tree code, tree decl) {
  return walk_tree_without_duplicates(&code, find_declaration, decl);
}

static void check_iterator_clauses(const region *r, const variable *v, bool may_be_linear) {
  if (!v || v->reason != BY_CLAUSE)
    return;
  const char *wrong = v->sharing & FIRSTPRIVATE                    ? "firstprivate"
                      : v->sharing & REDUCTION                     ? "reduction"
                      : v->sharing & LINEAR && !may_be_linear      ? "linear"
                      : v->sharing & SHARED && has_trait(r, LOOPS) ? "shared"
                                                                   : NULL;
  if (wrong)
    error("iteration variable %qD cannot appear in a %qs clause", v->decl, wrong);
}

static void privatise_iterator(region *r, tree decl) {
  bool is_simd = r->directive == DIR_SIMD || r->directive == DIR_LOOP;
  variable *v = find_variable(r, decl);
  check_iterator_clauses(r, v, is_simd && TREE_VEC_LENGTH(OMP_FOR_INIT(r->stmt)) == 1);
  if (!v && r->outer && r->outer->directive == DIR_PARALLEL && r->outer->is_combined)
    check_iterator_clauses(r->outer, find_variable(r->outer, decl), false);
  if (!v || !(v->sharing & PRIVATISED)) {
    // After a simd loop, the variable has the value that the serial loop would leave.
    bool outlives = is_simd && (!DECL_ARTIFICIAL(decl) || DECL_HAS_VALUE_EXPR_P(decl)) &&
                    !has_declaration(OMP_FOR_PRE_BODY(r->stmt), decl);
    v = add_variable(r, decl, outlives ? LASTPRIVATE : PRIVATE, PREDETERMINED);
    if (outlives) {
      propagate_outwards(r, decl, LASTPRIVATE);
      notice_variable(r->outer, decl, true);
    }
  } else if (v->sharing & LINEAR) {
    v->sharing = LASTPRIVATE;
  } else if (v->is_conditional) {
    warning_at(OMP_CLAUSE_LOCATION(v->last_clause), 0,
               "%<conditional%> has no effect on iteration variable %qD", decl);
    v->is_conditional = false;
  }
  v->is_iterator = v->used = v->written = true;
}

// The front end has a `loop` copy its lastprivate iterator from the original, which another team
// may be writing. A team's own is about to be set by the loop's header, so can start as a default.
static void start_as_default(variable *v) {
  v->sharing &= ~FIRSTPRIVATE;
  v->last_clause = copy_node(v->last_clause);
  OMP_CLAUSE_LASTPRIVATE_STMT(v->last_clause) = NULL_TREE;
  lang_hooks.decls.omp_finish_clause(v->last_clause, NULL, false);
}

// A C++ iterator is set to its first value once, before the trip count is taken, and each
// iteration then moves it by the distance from `position`. Whoever runs chunks needs both.
static void privatise_class_iterator(region *r, tree iterator, tree position) {
  variable *v = find_variable(r, iterator);
  region *distribute = composite_outer(r);
  if (v && v->last_clause && OMP_CLAUSE_LASTPRIVATE_LOOP_IV(v->last_clause))
    v->sharing |= FIRSTPRIVATE;
  if (distribute) {
    variable *in_parallel = add_variable(r->outer, iterator, 0, BY_PROPAGATION);
    variable *given = v ? v : in_parallel;
    variable *first = add_variable(distribute, iterator, 0, BY_PROPAGATION);
    if (!first->sharing) {
      first->sharing = given->sharing & PRIVATISED;
      first->private_clause = given->private_clause;
      first->first_clause = given->first_clause;
      first->last_clause = given->last_clause;
    }
    if (first->last_clause && OMP_CLAUSE_LASTPRIVATE_LOOP_IV(first->last_clause))
      start_as_default(first);
    first->is_iterator = first->used = true;
    in_parallel->sharing = SHARED;
    add_variable(r->outer, position, SHARED, BY_PROPAGATION);
    add_variable(r, position, FIRSTPRIVATE, BY_PROPAGATION);
  }
  if (distribute || r->directive == DIR_TASKLOOP) {
    v = add_variable(r, iterator, FIRSTPRIVATE, BY_PROPAGATION);
    v->sharing &= ~PRIVATE;
  }
  if (v)
    v->is_iterator = v->used = true;
}

static void read_bound(tree *bound, region *outer, const vec<tree> &iterators) {
  if (TREE_CODE(*bound) != TREE_VEC)
    return read_tree_except(bound, outer, iterators);
  read_tree_except(&TREE_VEC_ELT(*bound, 1), outer, iterators);
  read_tree_except(&TREE_VEC_ELT(*bound, 2), outer, iterators);
}

// The headers are evaluated before the outermost leaf privatises anything but the iterators.
static void read_header_expressions(tree loop, region *outer) {
  auto_vec<tree> iterators;
  for (int level = 0; level < iterator_count(loop); level++) {
    iterators.safe_push(stepped_variable(loop, level));
    iterators.safe_push(written_iterator(loop, level));
  }
  read_tree_except(&OMP_FOR_PRE_BODY(loop), outer, iterators);
  for (int level = 0; level < TREE_VEC_LENGTH(OMP_FOR_INIT(loop)); level++) {
    read_bound(&TREE_OPERAND(TREE_VEC_ELT(OMP_FOR_INIT(loop), level), 1), outer, iterators);
    read_bound(&TREE_OPERAND(TREE_VEC_ELT(OMP_FOR_COND(loop), level), 1), outer, iterators);
    read_tree_except(&TREE_VEC_ELT(OMP_FOR_INCR(loop), level), outer, iterators);
  }
}

void read_loop_headers(region *r) {
  tree loop = loop_statement(r);
  region *outer_leaf = composite_outer(r);
  if (!outer_leaf)
    read_header_expressions(loop, r->outer);
  if (loop != r->stmt)
    return;
  if (r->directive == DIR_LOOP && outer_leaf)
    reduce_over_teams(r, outer_leaf);
  for (int level = 0; level < iterator_count(loop); level++) {
    tree decl = stepped_variable(loop, level);
    if (is_threadprivate(decl))
      error("threadprivate variable %qD cannot be an iteration variable", decl);
    privatise_iterator(r, decl);
    tree written = OMP_FOR_ORIG_DECLS(loop) ? TREE_VEC_ELT(OMP_FOR_ORIG_DECLS(loop), level) : NULL;
    if (written && TREE_CODE(written) == TREE_LIST && TREE_PURPOSE(written))
      privatise_class_iterator(r, TREE_PURPOSE(written), TREE_VALUE(written));
  }
}
