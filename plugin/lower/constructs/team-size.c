// SPDX-License-Identifier: GPL-3.0-or-later
// A `num_threads` clause that is strict, or has a list. Both need only OpenMP's own routines.
#include "gcc/bridge.h"

#include "lower/constructs/constructs.h"

static bool is_strict(const region *r) {
  return has_modifier(find_clause(r, CLAUSE_NUM_THREADS), MOD_STRICT);
}

// A kernel never adjusts a team's size.
tree suspend_adjustment(const region *r) {
  if (!is_strict(r) || r->plan->is_in_kernel)
    return NULL_TREE;
  tree was_dynamic = evaluate(runtime_call(RT_omp_get_dynamic));
  tree was_not = begin_if(was_dynamic);
  emit(runtime_call(RT_omp_set_dynamic, integer_zero_node));
  end_if(was_not);
  return was_dynamic;
}

void resume_adjustment(tree was_dynamic) {
  if (!was_dynamic)
    return;
  tree was_not = begin_if(was_dynamic);
  emit(runtime_call(RT_omp_set_dynamic, was_dynamic));
  end_if(was_not);
}

// If it is fatal, no thread starts on the body.
static void check_size(region *r) {
  const clause *asked = find_clause(r, CLAUSE_NUM_THREADS);
  bool is_fatal = !has_modifier(asked, MOD_ONLY_WARNS);
  r->lowering->was_asked_about_team = true;
  tree condition = condition_of(r, CLAUSE_IF);
  tree is_serial = condition ? begin_if(condition) : NULL_TREE;
  tree is_right = begin_if(compare(NE_EXPR, fold_convert(COUNT_TYPE, team_size()), asked->value));
  tree others = begin_if(compare(EQ_EXPR, thread_number(), integer_zero_node));
  emit(error_directive_call(is_fatal, clause_value(r, CLAUSE_MESSAGE)));
  end_if(others);
  if (is_fatal)
    emit(runtime_call(RT_GOMP_barrier));
  end_if(is_right);
  end_if(is_serial);
}

// From the nearest list around it. Null if there is none, or it has run out.
static tree size_of_inner_teams(const region *r) {
  unsigned passed = 0;
  for (; r && r->directive != DIR_TARGET && !find_clause(r, CLAUSE_NESTED_THREADS); r = r->outer)
    passed += r->directive == DIR_PARALLEL;
  for (const clause *c = r ? r->clauses : NULL; c; c = c->next)
    if (c->kind == CLAUSE_NESTED_THREADS && passed-- == 0)
      return c->value;
  return NULL_TREE;
}

void apply_team_size(region *r) {
  if (is_strict(r))
    check_size(r);
  if (tree size = size_of_inner_teams(r))
    emit(runtime_call(RT_omp_set_num_threads, size));
}
