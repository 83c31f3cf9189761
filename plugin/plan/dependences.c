// SPDX-License-Identifier: GPL-3.0-or-later
// Rewrites the dependences that a target does not know into those that it does. Each replacement
// keeps every order that the program asked for, and may add more.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "plan/plan.h"
#include "plan/planner.h"

static void refuse(const region *r, location_t location, const char *feature) {
  if (plan_of(r->outer)->target->is_device)
    sorry_at(location, "the libgomp of this GCC does not support %qs on a device", feature);
  else
    sorry_at(location, "the libgomp of this GCC does not support %qs; use %<-fopenmp-lite%>",
             feature);
}

static void make_undeferred(region *r) {
  remove_clauses(r, CLAUSE_NOWAIT);
  if (r->directive != DIR_TASK)
    return;
  add_clause(r, new_clause(CLAUSE_IF, r->location)); // Any other is still evaluated.
  r->clauses->value = boolean_false_node;
}

// The construct waits for all its siblings and runs at once, so that later ones follow it. The
// thread that waits could not go on to fulfil a detached task's event.
static void replace_all_memory(region *r, const clause *dependence, bool has_detached_tasks) {
  if (has_detached_tasks)
    return refuse(r, dependence->location, "omp_all_memory");
  r->plan->follows_all_siblings = true;
  make_undeferred(r);
}

static void replace_newer_dependences(region *r, bool has_detached_tasks) {
  FOR_EACH_CLAUSE (c, r) {
    if (c->kind == CLAUSE_ALL_MEMORY)
      refuse(r, c->location, "omp_all_memory");
    else if (c->kind == CLAUSE_DEPEND && c->dependence == DEPEND_INOUTSET)
      c->dependence = DEPEND_INOUT;
    else if (c->kind == CLAUSE_DEPEND && names_all_memory(c))
      replace_all_memory(r, c, has_detached_tasks);
  }
  remove_clauses(r, CLAUSE_INOUTSET); // The object then stays `inout`.
  if (r->directive == DIR_TASKWAIT && find_clause(r, CLAUSE_NOWAIT)) {
    r->directive = DIR_TASK;
    ANCHORED_BODY(r->anchor) = build_empty_stmt(r->location);
  }
}

void adapt_dependences(void) {
  bool has_detached_tasks = false;
  for (const region *r : function_tree.regions)
    has_detached_tasks |= find_clause(r, CLAUSE_DETACH) != NULL;
  for (region *r : function_tree.regions) {
    const target *runtime = plan_of(r->outer)->target;
    if (r->directive == DIR_INTEROP && !runtime->has_interop)
      refuse(r, r->location, "interop");
    else if (!runtime->has_newer_dependences)
      replace_newer_dependences(r, has_detached_tasks);
  }
}
