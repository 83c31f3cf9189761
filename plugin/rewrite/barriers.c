// SPDX-License-Identifier: GPL-3.0-or-later
// Removes the barriers that are not needed: one that only the end of its region follows, and one
// that comes straight after another.
#include "gcc/bridge.h"

#include "tree-nested.h"

#include "ir/region.h"
#include "ir/remarks.h"
#include "rewrite/rewrite.h"

static bool has_implicit_barrier(const region *r) {
  return r &&
         (r->directive == DIR_FOR || r->directive == DIR_SECTIONS || r->directive == DIR_SINGLE ||
          r->directive == DIR_SCOPE) &&
         !find_clause(r, CLAUSE_NOWAIT);
}

static void remove_barrier(region *barrier, const char *reason) {
  remark_optimised(barrier->id, "removed, because %s", reason);
  remove_region(barrier);
}

// For a variable that is not in memory: whether only its name reaches it, and so only the copy.
static bool is_original_hidden(const variable *v) {
  cgraph_node *function = cgraph_node::get(current_function_decl);
  return !is_global_var(v->decl) && DECL_CONTEXT(v->decl) == current_function_decl &&
         !(function && first_nested_function(function)) && !has_operator_code(v);
}

// A thread that does not wait starts on the region's reductions while its teammates still work.
static bool could_see_reduction_start(const region *parallel) {
  for (const variable *v : parallel->variables)
    if (v->sharing & REDUCTION && !is_original_hidden(v))
      return true;
  return false;
}

// It also leaves its stack frame, which a teammate or a task may point into.
static void remove_last_barriers(const region *parallel) {
  if (parallel->is_cancellable || parallel->effects & EXPOSES_STACK ||
      could_see_reduction_start(parallel))
    return;
  region *last = parallel->last;
  for (; last && last->directive == DIR_BARRIER; last = last->follows)
    remove_barrier(last, "the region ends there");
  if (!has_implicit_barrier(last) || parallel->is_combined || find_clause(last, CLAUSE_COPYPRIVATE))
    return;
  // Only one reduction can travel with the join.
  if (find_clause(parallel, CLAUSE_REDUCTION) && find_clause(last, CLAUSE_REDUCTION))
    return;
  last->ends_region = true;
  remark_optimised(last->id, "no barrier, because the region ends there");
}

// Two explicit barriers are both kept, as the rest of the team may be at two others with work
// between them. Every thread meets a worksharing construct at the same place.
static void remove_repeated_barriers(void) {
  hash_set<const region *> removed;
  for (region *r : function_tree.regions) {
    if (r->directive == DIR_BARRIER && r->follows &&
        (has_implicit_barrier(r->follows) || removed.contains(r->follows))) {
      remove_barrier(r, "it follows another");
      removed.add(r);
    }
  }
}

// ThreadSanitizer's reports should not depend on it, and a debugger should be able to stop there.
void remove_redundant_barriers(void) {
  if (!optimize || flag_sanitize & SANITIZE_THREAD)
    return;
  for (const region *r : function_tree.regions)
    if (r->directive == DIR_PARALLEL)
      remove_last_barriers(r);
  link_regions();
  remove_repeated_barriers();
  link_regions();
}
