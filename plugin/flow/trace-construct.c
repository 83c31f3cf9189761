// SPDX-License-Identifier: GPL-3.0-or-later
// Lays out a construct: what its clauses do to the variables outside, the cells that it makes, and
// whether a thread may pass its body by.
#include "gcc/bridge.h"

#include "ir/region.h"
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
  auto_vec<tree *, 8> operands;
  list_early_operands(r, &operands);
  for (tree *operand : operands)
    trace(*operand);
  FOR_EACH_CLAUSE (clause, r) {
    bool may_write = clause->kind == CLAUSE_COPYPRIVATE || clause->kind == CLAUSE_DETACH ||
                     clause->kind == CLAUSE_MAP || clause->kind == CLAUSE_FROM;
    tree decl = may_write ? clause_variable(clause) : NULL_TREE;
    if (decl && is_variable(decl))
      add_access(ESCAPE, cell_of(decl, here.in), decl);
  }
}

// The combined value of a simd loop is added to the original as if by the user's own statement.
static bool reduces_unprotected(const region *r, const variable *v) {
  return r->directive == DIR_SIMD && !combined_outer(r) && v->sharing == REDUCTION &&
         v->reduction_clause->item == v->decl;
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
      step *write = add_access(WRITE, original, v->decl);
      note_write(write, r->anchor, new_value(OBSCURE));
      write->reduction = v->reduction_clause;
    } else if (may_write) {
      add_access(ESCAPE, original, v->decl);
    } else if (v->sharing == FIRSTPRIVATE && v->reason == BY_CLAUSE && v->used) {
      add_access(READ, original, v->decl);
    } else if (is_view || v->sharing & FIRSTPRIVATE) {
      add_access(MENTION, original, v->decl);
    }
  }
}

static value *trace_bound(const loop_bound *bound, location_t location) {
  location_t outer = here.location;
  here.location = location ?: outer;
  value *result = bound->factor ? new_value(ON_INDEX) : trace(bound->offset);
  here.location = outer;
  return result;
}

static value *trace_loop_headers(const loop_nest *nest) {
  value *bounds = NULL;
  trace_statement(nest->pre_body);
  for (const loop_header &header : nest->headers) {
    bounds = combine(bounds, trace_bound(&header.lower, header.start_location));
    bounds = combine(bounds, trace_bound(&header.upper, header.test_location));
  }
  return bounds;
}

static unsigned effects_of_leaving(const region *r) {
  bool has_barrier = has_trait(r, WORKSHARES) || r->directive == DIR_LOOP;
  if (has_barrier || r->directive == DIR_PARALLEL || r->directive == DIR_TASKGROUP)
    return find_clause(r, CLAUSE_NOWAIT) ? 0 : MAY_WAIT;
  // A task that runs at once, or in effect a taskwait, may first wait for others.
  bool is_undeferred = r->directive != DIR_TASK || find_clause(r, CLAUSE_IF);
  return is_undeferred && find_clause(r, CLAUSE_DEPEND) ? WAITS_FOR_CHILDREN : 0;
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

static void trace_region(region *r) {
  if (!extents)
    extents = new hash_map<const region *, extent>;
  traced.constructs.safe_push(r);
  trace_clauses(r);
  value *bounds = has_trait(r, LOOPS) && !composite_outer(r) ? trace_loop_headers(r->loops) : NULL;
  use_originals(r);
  bool needs_team = has_trait(r, WORKSHARES) && r->directive != DIR_DISTRIBUTE;
  step *enter = add_event(r->anchor, needs_team ? JOINS_TEAM : 0);

  block *after = new_block();
  unsigned *death = NEW(unsigned);
  if (may_be_skipped(r)) {
    here.current->test = r->anchor;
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
  *death = add_event(r->anchor, 0)->position;
  here.in = r->outer;
  start_block(after);
  extents->put(r, {enter, add_event(r->anchor, effects_of_leaving(r))});
}

static value *trace_atomic(const region *r) {
  unsigned first = traced.steps.length();
  trace(r->atomic->address);
  trace(r->atomic->new_value);
  // The new value mentions the old one, but reads it as a part of the atomic operation.
  for (unsigned i = first; i < traced.steps.length(); i++)
    if (traced.steps[i]->kind == READ && !traced.steps[i]->is_whole)
      traced.steps[i]->kind = MENTION;
  add_event(r->anchor,
            MAY_RELEASE | (r->atomic->form == ATOMIC_UPDATE ? 0 : MAY_ACQUIRE | MAY_WAIT));
  return new_value(OBSCURE);
}

// One that has neither a body nor variables is at most an event.
value *trace_construct(region *r) {
  if (r->directive == DIR_ATOMIC)
    return trace_atomic(r);
  if (r->directive == DIR_BARRIER)
    add_event(r->anchor, MAY_WAIT | JOINS_TEAM);
  else if (r->directive == DIR_TASKWAIT && !r->clauses)
    add_event(r->anchor, WAITS_FOR_CHILDREN);
  else if (body_slot(r) || has_trait(r, MOVES_DATA) || find_clause(r, CLAUSE_DEPEND))
    trace_region(r);
  else
    trace_clauses(r);
  return NULL;
}
