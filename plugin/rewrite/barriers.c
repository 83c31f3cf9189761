// SPDX-License-Identifier: GPL-3.0-or-later
// Finds synchronisation that is not needed: a barrier that only the end of its region follows, one
// that comes straight after another, and the race to run a `single` when nobody can be late.
#include "gcc/bridge.h"

#include "tree-nested.h"

#include "ir/region.h"
#include "check/check.h"
#include "emit/emit.h"
#include "explain/explain.h"
#include "passes/passes.h"

// ---- Memory in a thread's frame ----

static bool may_be_pointed_to(tree decl) {
  return TREE_CODE(decl) == FUNCTION_DECL ||
         (VAR_P(decl) && !is_global_var(decl) &&
          (TREE_ADDRESSABLE(decl) || DECL_HAS_VALUE_EXPR_P(decl)));
}

static bool has_copies_in_memory(const region *r) {
  for (const variable *v : r->variables)
    if (v->sharing & PRIVATISED &&
        (!is_gimple_reg(v->decl) || by_reference(v->decl) || DECL_HAS_VALUE_EXPR_P(v->decl) ||
         lang_hooks.decls.omp_private_outer_ref(v->decl) ||
         (v->reduction_clause && OMP_CLAUSE_DECL(v->reduction_clause) != v->decl)))
      return true;
  return false;
}

static tree find_stack_memory(tree *slot, int *descend, void *) {
  tree t = *slot;
  if (TREE_CODE(t) == BIND_EXPR)
    for (tree decl = BIND_EXPR_VARS(t); decl; decl = DECL_CHAIN(decl))
      if (may_be_pointed_to(decl))
        return decl;
  if (TREE_CODE(t) == CALL_EXPR && alloca_call_p(t))
    return t;
  const region *r = is_directive(t) ? region_of(t) : NULL;
  *descend = !TYPE_P(t) && !(r && has_trait(r, NEW_TEAM | DEFERS));
  return r && *descend && has_copies_in_memory(r) ? t : NULL_TREE;
}

// ---- Neighbouring statements ----

static tree *without_wrappers(tree *stmt) {
  while (*stmt && (TREE_CODE(*stmt) == CLEANUP_POINT_EXPR || TREE_CODE(*stmt) == EXPR_STMT ||
                   CONVERT_EXPR_P(*stmt)))
    stmt = &TREE_OPERAND(*stmt, 0);
  return stmt;
}

static bool does_nothing(tree stmt) {
  stmt = *without_wrappers(&stmt);
  return !stmt || TREE_CODE(stmt) == DEBUG_BEGIN_STMT || CONSTANT_CLASS_P(stmt);
}

static tree *last_statement_in(tree *stmt) {
  stmt = without_wrappers(stmt);
  if (*stmt && TREE_CODE(*stmt) == BIND_EXPR)
    return last_statement_in(&BIND_EXPR_BODY(*stmt));
  if (*stmt && TREE_CODE(*stmt) == STATEMENT_LIST)
    for (tree_stmt_iterator i = tsi_last(*stmt); !tsi_end_p(i); tsi_prev(&i))
      if (!does_nothing(tsi_stmt(i)))
        return last_statement_in(tsi_stmt_ptr(i));
  return stmt;
}

static region *construct_with_barrier(tree stmt) {
  region *r = stmt && is_directive(stmt) ? region_of(stmt) : NULL;
  bool has_one = r && (r->directive == DIR_FOR || r->directive == DIR_SECTIONS ||
                       r->directive == DIR_SINGLE || r->directive == DIR_SCOPE);
  return has_one && !find_clause(r, OMP_CLAUSE_NOWAIT) ? r : NULL;
}

static bool remove_if_barrier(tree *stmt, const char *reason) {
  if (!*stmt || TREE_CODE(*stmt) != CALL_EXPR || directive_of_call(*stmt) != DIR_BARRIER)
    return false;
  explain_optimised(construct_of(region_of(*stmt)), "removed, because %s", reason);
  *stmt = build_empty_stmt(EXPR_LOCATION(*stmt));
  return true;
}

// Two explicit barriers are both kept, as the rest of the team may be at two others with work
// between them. Every thread meets a worksharing construct at the same place.
static void remove_repeated_barriers(tree list) {
  bool has_waited = false;
  for (tree_stmt_iterator i = tsi_start(list); !tsi_end_p(i); tsi_next(&i)) {
    tree *stmt = tsi_stmt_ptr(i);
    if (does_nothing(*stmt) ||
        (has_waited && remove_if_barrier(without_wrappers(stmt), "it follows another")))
      continue;
    has_waited = construct_with_barrier(*last_statement_in(stmt));
  }
}

// For a variable that is not in memory: whether only its name reaches it, and so only the copy.
static bool is_original_hidden(const variable *v) {
  cgraph_node *function = cgraph_node::get(current_function_decl);
  return !is_global_var(v->decl) && DECL_CONTEXT(v->decl) == current_function_decl &&
         !(function && first_nested_function(function)) &&
         !OMP_CLAUSE_REDUCTION_PLACEHOLDER(v->reduction_clause);
}

// A thread that does not wait starts on the region's reductions while its teammates still work.
static bool could_see_reduction_start(const region *parallel) {
  for (const variable *v : parallel->variables)
    if (v->sharing & REDUCTION && !is_original_hidden(v))
      return true;
  return false;
}

// It also leaves its stack frame, which a teammate or a task may point into.
static void remove_last_barrier(const region *parallel) {
  tree *body = body_slot(parallel);
  if (parallel->is_cancellable || has_copies_in_memory(parallel) ||
      could_see_reduction_start(parallel) ||
      walk_tree_without_duplicates(body, find_stack_memory, NULL))
    return;
  while (remove_if_barrier(last_statement_in(body), "the region ends there")) {
  }
  region *last = construct_with_barrier(*last_statement_in(body));
  if (!last || parallel->is_combined || find_clause(last, OMP_CLAUSE_COPYPRIVATE))
    return;
  // Only one reduction can travel with the join.
  if (find_clause(parallel, OMP_CLAUSE_REDUCTION) && find_clause(last, OMP_CLAUSE_REDUCTION))
    return;
  last->ends_region = true;
  explain_optimised(construct_of(last), "no barrier, because the region ends there");
}

static tree remove_barriers_in(tree *slot, int *descend, void *) {
  *descend = !TYPE_P(*slot);
  if (TREE_CODE(*slot) == STATEMENT_LIST)
    remove_repeated_barriers(*slot);
  else if (TREE_CODE(*slot) == OMP_PARALLEL && region_of(*slot))
    remove_last_barrier(region_of(*slot));
  return NULL_TREE;
}

// ThreadSanitizer's reports should not depend on it, and a debugger should be able to stop there.
void remove_redundant_barriers(tree *body) {
  if (optimize && has_regions() && !seen_error() && !(flag_sanitize & SANITIZE_THREAD))
    walk_tree_without_duplicates(body, remove_barriers_in, NULL);
}

// ---- Threads that arrive together ----

static bool is_barrier(const gimple *stmt) {
  return calls_runtime(stmt, RT_GOMP_barrier) || calls_runtime(stmt, RT_GOMP_loop_end) ||
         gimple_call_builtin_p(stmt, BUILT_IN_GOMP_BARRIER);
}

enum { MOST_STATEMENTS_SINCE_BARRIER = 64 };

// Whether every way to `position` is a few plain statements from a barrier or the region's start.
// A loop on the way uses up the budget.
static bool follows_barrier(gimple_stmt_iterator position, int *budget) {
  for (; !gsi_end_p(position); gsi_prev_nondebug(&position)) {
    gimple *stmt = gsi_stmt(position);
    if (is_barrier(stmt))
      return true;
    if (--*budget < 0 || is_gimple_call(stmt) || gimple_code(stmt) == GIMPLE_ASM)
      return false;
  }
  if (gsi_bb(position) == ENTRY_BLOCK_PTR_FOR_FN(cfun))
    return comes_from_closure(cfun->decl);
  edge way;
  edge_iterator ways;
  FOR_EACH_EDGE(way, ways, gsi_bb(position)->preds)
  if (--*budget < 0 || !follows_barrier(gsi_last_nondebug_bb(way->src), budget))
    return false;
  return true;
}

static void resolve_marker(gimple_stmt_iterator *marker) {
  gimple_stmt_iterator before = *marker;
  gsi_prev_nondebug(&before);
  int budget = MOST_STATEMENTS_SINCE_BARRIER;
  tree answer = constant_boolean_node(follows_barrier(before, &budget), boolean_type_node);
  gsi_replace(marker, gimple_build_assign(gimple_call_lhs(gsi_stmt(*marker)), answer), false);
}

void find_threads_together(void) {
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    for (gimple_stmt_iterator i = gsi_start_bb(block); !gsi_end_p(i); gsi_next(&i))
      if (is_gimple_call(gsi_stmt(i)) && gimple_call_fndecl(gsi_stmt(i)) == together_marker())
        resolve_marker(&i);
}
