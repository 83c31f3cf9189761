// SPDX-License-Identifier: GPL-3.0-or-later
// Without -fopenmp-lite, rewrites what this GCC's libgomp does not know into what it does. Each
// replacement keeps every order that the program asked for, and may add more.
#include "gcc/bridge.h"
#include "gcc/libgomp.h"

#include "ir/region.h"
#include "check/check.h"

void needs_lite_runtime(location_t location, const char *feature) {
  sorry_at(location, "the libgomp of this GCC does not support %qs; use %<-fopenmp-lite%>",
           feature);
}

static void remove_clause(region *r, omp_clause_code code) {
  for (tree *link = &r->clauses; *link;)
    if (OMP_CLAUSE_CODE(*link) == code)
      *link = OMP_CLAUSE_CHAIN(*link);
    else
      link = &OMP_CLAUSE_CHAIN(*link);
}

static void make_undeferred(region *r) {
  remove_clause(r, OMP_CLAUSE_NOWAIT);
  if (r->directive != DIR_TASK)
    return;
  tree never = build_omp_clause(r->location, OMP_CLAUSE_IF);
  OMP_CLAUSE_IF_EXPR(never) = boolean_false_node;
  OMP_CLAUSE_CHAIN(never) = r->clauses; // Any other is still evaluated.
  r->clauses = never;
}

static bool names_all_memory(tree clause) {
  tree locator = OMP_CLAUSE_DECL(clause);
  return integer_zerop(iterators_of(clause) ? TREE_VALUE(locator) : locator);
}

// The construct waits for all its siblings and runs at once, so that later ones follow it. The
// thread that waits could not go on to fulfil a detached task's event.
static void replace_all_memory(region *r, tree clause, bool has_detached_tasks) {
  if (has_detached_tasks) {
    needs_lite_runtime(OMP_CLAUSE_LOCATION(clause), "omp_all_memory");
    return;
  }
  r->follows_all_siblings = true;
  make_undeferred(r);
}

static void replace_newer_dependences(region *r, bool has_detached_tasks) {
  FOR_EACH_CLAUSE (clause, r) {
    if (OMP_CLAUSE_CODE(clause) != OMP_CLAUSE_DEPEND || r->directive == DIR_ORDERED)
      continue;
    if (OMP_CLAUSE_DEPEND_KIND(clause) == OMP_CLAUSE_DEPEND_INOUTSET)
      OMP_CLAUSE_DEPEND_KIND(clause) = OMP_CLAUSE_DEPEND_INOUT;
    else if (names_all_memory(clause))
      replace_all_memory(r, clause, has_detached_tasks);
  }
  if (r->directive == DIR_TASKWAIT && find_clause(r, OMP_CLAUSE_NOWAIT)) {
    r->directive = DIR_TASK;
    OMP_TASK_BODY(r->stmt) = build_empty_stmt(r->location);
  }
}

void adapt_to_libgomp(void) {
  if (use_lite_runtime || seen_error())
    return;
  bool has_detached_tasks = false;
  for (const region *r : all_regions())
    has_detached_tasks |= find_clause(r, OMP_CLAUSE_DETACH) != NULL_TREE;
  for (region *r : all_regions()) {
    if (!LIBGOMP_HAS_INTEROP && r->directive == DIR_INTEROP)
      needs_lite_runtime(r->location, "interop");
    else if (!LIBGOMP_HAS_NEWER_DEPENDENCES)
      replace_newer_dependences(r, has_detached_tasks);
  }
}
