// SPDX-License-Identifier: GPL-3.0-or-later
// A `taskloop` whose tasks have dependences, by `task_iteration` or by being `transparent`. It
// first waits for every sibling that has any, and then runs its tasks in order, which keeps them
// all:
//
//   { #pragma omp task if(0) depend(inout: omp_all_memory)
//     ;
//     #pragma omp taskloop if(taskloop: 0)
//     for (...) ... }
#include "gcc/bridge.h"

#include "front/rewrite.h"

void replace_stray_task_iteration(pragma *p) {
  error_at(p->location,
           "%<task_iteration%> must be a pragma at the start of the body of a %<taskloop%>");
}

// Returns whether it had dependences.
static bool take_task_iteration(const pragma *p) {
  static const clause_form forms[] = {
      {"depend", ARGUMENTS | REPEATS}, {"affinity", ARGUMENTS | REPEATS}, {"if", ARGUMENTS}, {}};
  check_clauses(p, forms);
  erase(p->first, p->last);
  return clause_named(p, "depend");
}

static bool take_task_iterations(const pragma *p) {
  bool has_dependences = false, is_in_loop = false;
  for (token *t = after(p->last);;) {
    if (is(t, "for") && is(after(t), CPP_OPEN_PAREN)) {
      t = after_group(t->next);
      is_in_loop = true;
    } else if (is_in_loop && is(t, CPP_OPEN_BRACE)) {
      t = after(t);
    } else if (is_in_loop && is_pragma(t, "task_iteration", {})) {
      pragma inner;
      read_pragma(t, &inner);
      t = after(inner.last);
      edit_name_modifiers(&inner);
      has_dependences |= take_task_iteration(&inner);
    } else {
      return has_dependences;
    }
  }
}

// Keeps what the `if` clauses say of the other leaves.
static void make_undeferred(const pragma *p) {
  for (const clause_tokens &c : p->clauses) {
    if (!is(c.name, "if") || is_empty(c.arguments))
      continue;
    bool has_modifier = find_range_colon(c.arguments);
    writer w = writer_before(c.arguments.first);
    if (!has_modifier && has_leaf(p, {"parallel"}))
      put(&w, "parallel :");
    else if (!has_modifier || is(c.arguments.first, "taskloop"))
      erase_item({c.name, c.last->next});
  }
  writer w = {p->last->previous, p->location};
  put(&w, "if ( taskloop : 0 )");
}

// The children of a final task run as they are created.
static void make_final(const pragma *p) {
  if (const clause_tokens *c = clause_named(p, "final"))
    erase_item({c->name, c->last->next});
  writer w = {p->last->previous, p->location};
  put(&w, "final ( 1 )");
}

void edit_taskloop(pragma *p) {
  const clause_tokens *c = clause_named(p, "transparent");
  bool is_transparent = c && !is_only(c->arguments, "omp_not_impex");
  if (!flag_openmp || !has_leaf(p, {"taskloop"}) || !(take_task_iterations(p) || is_transparent))
    return;
  make_undeferred(p);
  if (is_transparent)
    make_final(p);
  writer w = writer_before(p->first);
  if (has_leaf(p, {"parallel"}) || !enclose(p, &w)) // A new team has no earlier tasks.
    return;
  token *before = w.last;
  put(&w, "#task if ( 0 ) depend ( inout : omp_all_memory ) \n { }");
  before->next->is_final = false;
}
