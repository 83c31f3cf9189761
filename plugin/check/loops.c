// SPDX-License-Identifier: GPL-3.0-or-later
// Loop constructs: binds `loop`, and settles the sharing of iteration variables.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "ir/walk.h"
#include "check/rules.h"
#include "read/read.h"

enum binding loop_binding(const region *r) {
  const region *outer = r->outer;
  if (!flag_openmp)
    return BIND_THREAD;
  if (outer && outer->directive == DIR_PARALLEL && combined_outer(outer) &&
      outer->outer->directive == DIR_DISTRIBUTE)
    return BIND_PARALLEL; // What the reader has made of bind(teams).
  enum directive around = outer ? outer->directive : DIR_NONE;
  struct clause *clause = find_clause(r, CLAUSE_BIND);
  if (!clause) {
    if (!outer)
      error("a %<loop%> construct outside any other needs a %<bind%> clause");
    return around == DIR_TEAMS ? BIND_TEAMS : around == DIR_PARALLEL ? BIND_PARALLEL : BIND_THREAD;
  }
  enum binding kind = clause->binding;
  auto_diagnostic_group group;
  if (kind == BIND_PARALLEL && innermost(outer, DIR_SIMD))
    error("%<bind(parallel)%> cannot be used inside a %<simd%> construct");
  else if (kind == BIND_TEAMS && outer && around != DIR_TEAMS)
    error("%<bind(teams)%> must be directly inside a %<teams%> region");
  else
    return kind;
  note_enclosing(outer);
  return BIND_THREAD;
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
  check_iterator_clauses(r, v, is_simd && r->loops->headers.length() == 1);
  if (!v && r->outer && r->outer->directive == DIR_PARALLEL && r->outer->is_combined)
    check_iterator_clauses(r->outer, find_variable(r->outer, decl), false);
  if (!v || !(v->sharing & PRIVATISED)) {
    // After a simd loop, the variable has the value that the serial loop would leave.
    bool outlives = is_simd && (!DECL_ARTIFICIAL(decl) || DECL_HAS_VALUE_EXPR_P(decl)) &&
                    !has_declaration(r->loops->pre_body, decl);
    v = add_variable(r, decl, outlives ? LASTPRIVATE : PRIVATE, PREDETERMINED);
    if (outlives) {
      propagate_outwards(r, decl, LASTPRIVATE);
      notice_variable(r->outer, decl, true);
    }
  } else if (v->sharing & LINEAR) {
    v->sharing = LASTPRIVATE;
  } else if (v->is_conditional) {
    warning_at(v->last_clause->location, 0,
               "%<conditional%> has no effect on iteration variable %qD", decl);
    v->is_conditional = false;
  }
  v->is_iterator = v->used = v->written = true;
}

// The front end has a `loop` copy its lastprivate iterator from the original, which another team
// may be writing. A team's own is about to be set by the loop's header, so can start as a default.
static void start_as_default(variable *v) {
  v->sharing &= ~FIRSTPRIVATE;
  v->last_clause = with_default_constructor(v->last_clause);
}

// A C++ iterator is set to its first value once, before the trip count is taken, and each
// iteration then moves it by the distance from `position`. Whoever runs chunks needs both.
static void privatise_class_iterator(region *r, tree iterator, tree position) {
  variable *v = find_variable(r, iterator);
  region *distribute = composite_outer(r);
  if (v && has_modifier(v->last_clause, MOD_FOR_ITERATOR))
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
    if (has_modifier(first->last_clause, MOD_FOR_ITERATOR))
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

// The headers are evaluated before the outermost leaf privatises anything but the iterators.
void share_iteration_variables(region *r) {
  region *outer_leaf = composite_outer(r);
  if (!outer_leaf)
    scan_loop_headers(r->loops, r->outer);
  if (r->is_combined)
    return;
  if (r->directive == DIR_LOOP && outer_leaf)
    reduce_over_teams(r, outer_leaf);
  for (const iteration_variable &v : r->loops->variables) {
    if (is_threadprivate(v.stepped))
      error("threadprivate variable %qD cannot be an iteration variable", v.stepped);
    privatise_iterator(r, v.stepped);
    if (v.position)
      privatise_class_iterator(r, v.written, v.position);
  }
}
