// SPDX-License-Identifier: GPL-3.0-or-later
// Lays out a construct: what its clauses do to the variables outside, the cells that it makes, and
// whether a thread may pass its body by.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "check/check.h"
#include "flow/flow.h"
#include "flow/trace.h"

static hash_map<const region *, extent> *extents;

extent extent_of(const region *r) {
  return *extents->get(r);
}

void forget_constructs(void) {
  traced.constructs.release();
  delete extents;
  extents = NULL;
}

static void trace_clauses(const region *r) {
  FOR_EACH_CLAUSE (clause, r) {
    omp_clause_code code = OMP_CLAUSE_CODE(clause);
    for (int i = 0; i < omp_clause_num_ops[code]; i++)
      if (is_evaluated_operand(clause, i))
        trace(OMP_CLAUSE_OPERAND(clause, i));
    bool may_write = code == OMP_CLAUSE_COPYPRIVATE || code == OMP_CLAUSE_DETACH ||
                     code == OMP_CLAUSE_MAP || code == OMP_CLAUSE_FROM;
    tree decl = may_write ? clause_variable(clause) : NULL_TREE;
    if (decl && is_variable(decl))
      add_access(ESCAPE, cell_of(decl, here.in), decl);
  }
}

// The combined value of a simd loop is added to the original as if by the user's own statement.
static bool reduces_unprotected(const region *r, const variable *v) {
  return r->directive == DIR_SIMD && !combined_outer(r) && v->sharing == REDUCTION &&
         OMP_CLAUSE_DECL(v->reduction_clause) == v->decl;
}

static void use_originals(const region *r) {
  for (const variable *v : r->variables) {
    bool is_view = has_trait(r, NEW_TEAM) && !(v->sharing & PRIVATISED);
    bool may_write =
        v->sharing & (LASTPRIVATE | LINEAR | REDUCTION) ||
        (is_view && (v->written || TREE_ADDRESSABLE(v->decl) || by_reference(v->decl)));
    cell *original = cell_of(v->decl, here.in);
    if (reduces_unprotected(r, v)) {
      add_access(READ, original, v->decl);
      note_write(add_access(WRITE, original, v->decl), v->reduction_clause, new_value(OBSCURE));
    } else if (may_write) {
      add_access(ESCAPE, original, v->decl);
    } else if (v->sharing == FIRSTPRIVATE && v->reason == BY_CLAUSE && v->used) {
      add_access(READ, original, v->decl);
    } else if (is_view || v->sharing & FIRSTPRIVATE) {
      add_access(MENTION, original, v->decl);
    }
  }
}

// The bound of a non-rectangular loop is a vector, and depends on an outer index.
static value *trace_bound(tree part) {
  tree bound = TREE_OPERAND(part, 1);
  location_t outer = here.location;
  here.location = EXPR_LOC_OR_LOC(part, outer);
  value *result = TREE_CODE(bound) == TREE_VEC ? new_value(ON_INDEX) : trace(bound);
  here.location = outer;
  return result;
}

static value *trace_loop_headers(const region *r) {
  tree loop = loop_statement(r);
  value *bounds = NULL;
  trace_statement(OMP_FOR_PRE_BODY(loop));
  for (int level = 0; level < TREE_VEC_LENGTH(OMP_FOR_INIT(loop)); level++)
    for (tree part : {OMP_FOR_INIT(loop), OMP_FOR_COND(loop)})
      bounds = combine(bounds, trace_bound(TREE_VEC_ELT(part, level)));
  return bounds;
}

static unsigned effects_of_leaving(const region *r) {
  bool has_barrier = has_trait(r, WORKSHARES) || r->directive == DIR_LOOP;
  if (has_barrier || r->directive == DIR_PARALLEL || r->directive == DIR_TASKGROUP)
    return find_clause(r, OMP_CLAUSE_NOWAIT) ? 0 : MAY_WAIT;
  // A task that runs at once, or in effect a taskwait, may first wait for others.
  bool is_undeferred = r->directive != DIR_TASK || find_clause(r, OMP_CLAUSE_IF);
  return is_undeferred && find_clause(r, OMP_CLAUSE_DEPEND) ? WAITS_FOR_CHILDREN : 0;
}

static bool may_be_skipped(const region *r) {
  switch (r->directive) {
  case DIR_SINGLE:
  case DIR_SECTION:
  case DIR_MASTER:
  case DIR_MASKED:
  case DIR_TASK: return true;
  default: return false;
  }
}

void trace_construct(region *r) {
  if (!extents)
    extents = new hash_map<const region *, extent>;
  traced.constructs.safe_push(r);
  trace_clauses(r);
  value *bounds = has_trait(r, LOOPS) && !composite_outer(r) ? trace_loop_headers(r) : NULL;
  use_originals(r);
  bool needs_team = has_trait(r, WORKSHARES) && r->directive != DIR_DISTRIBUTE;
  step *enter = add_event(r->stmt, needs_team ? JOINS_TEAM : 0);

  block *after = new_block();
  unsigned *death = NEW(unsigned);
  if (may_be_skipped(r)) {
    here.current->test = r->stmt;
    add_way(after);
  }
  here.in = r;
  start_block(new_block());
  for (const variable *v : r->variables) {
    if (cell *c = bind_cell(r, v)) {
      c->death = c->is_view ? NULL : death;
      c->bounds = bounds;
    }
  }
  if (tree *body = body_slot(r))
    trace_statement(*body);
  *death = add_event(r->stmt, 0)->position;
  here.in = r->outer;
  start_block(after);
  extents->put(r, {enter, add_event(r->stmt, effects_of_leaving(r))});
}
