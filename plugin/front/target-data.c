// SPDX-License-Identifier: GPL-3.0-or-later
// OpenMP 6.0's `target_data`, which takes the clauses of a task. It is never deferred:
//
//   { #pragma omp task if(0) depend(...)
//     { }
//     #pragma omp target data map(...)
//     #pragma omp taskgroup
//     #pragma omp task if(0) transparent private(...)
//     statement }
#include "gcc/bridge.h"

#include "ir/region.h"
#include "ir/names.h"
#include "front/rewrite.h"

enum clause_place { ON_DATA, ON_WAIT, ON_BODY, NOWHERE };

static clause_place place_of(const clause_tokens *c) {
  const char *word = word_of(c->name);
  if (is_among(word, {"depend", "affinity", "priority"}))
    return ON_WAIT;
  if (is_among(word, {"nowait", "nogroup", "mergeable", "transparent", "detach"}) ||
      (is(c->name, "default") && is_only(c->arguments, "shared")))
    return NOWHERE;
  return is_among(word,
                  {"default", "shared", "private", "firstprivate", "in_reduction", "allocate"})
             ? ON_BODY
             : ON_DATA;
}

static bool has_clause_for(const pragma *p, clause_place place) {
  for (const clause_tokens &c : p->clauses)
    if (place_of(&c) == place)
      return true;
  return false;
}

bool is_newer_target_data(const pragma *p) {
  return flag_openmp && is_pragma(p->first, "target", {"data"}) && p->unread == p->last &&
         (has_clause_for(p, ON_WAIT) || has_clause_for(p, ON_BODY) || has_clause_for(p, NOWHERE));
}

// The task that waits has ended when the region starts, so it cannot keep another from running.
static void put_moved_clause(writer *w, const clause_tokens *c) {
  bool is_dependence = is(c->name, "depend") && !is_empty(c->arguments);
  token *colon = is_dependence ? find_outside_brackets(c->arguments, CPP_COLON) : NULL;
  if (colon && is(colon->previous, "mutexinoutset"))
    respell(colon->previous, "inout");
  put(w, "%", (span){c->name, c->last->next});
  if (colon && is(colon->previous, "depobj"))
    put(w, "depend ( inout : omp_all_memory )");
}

static void put_part(writer *w, const pragma *p, const char *start, clause_place place) {
  token *before = w->last;
  put(w, start);
  for (const clause_tokens &c : p->clauses)
    if (place_of(&c) == place)
      put_moved_clause(w, &c);
  put(w, "\n");
  before->next->is_final = false;
}

static bool has_own_default(const pragma *p) {
  const clause_tokens *c = clause_named(p, "default");
  return c && place_of(c) == ON_BODY;
}

void replace_newer_target_data(pragma *p) {
  p->name = "target data";
  if (const clause_tokens *c = clause_named(p, "detach"))
    sorry_at(c->name->value.src_loc, "%<detach%> is not implemented on %<target data%>");
  writer w = {p->last, p->location};
  if (!enclose(p, &w))
    return;
  if (has_clause_for(p, ON_WAIT)) {
    put_part(&w, p, "#task if ( 0 )", ON_WAIT);
    put(&w, "{ }");
  }
  put_part(&w, p, "#target", ON_DATA);
  if (!clause_named(p, "nogroup"))
    put(&w, "#taskgroup \n");
  if (has_clause_for(p, ON_BODY))
    put_part(
        &w, p,
        phrase("#task if ( 0 ) transparent%s", has_own_default(p) ? "" : " default ( shared )"),
        ON_BODY);
}

// Only OpenMP 6.0 has this spelling. The clause, which holds anyway, shows that its rules apply.
void replace_joined_target_data(pragma *p) {
  writer w = {p->last, p->location};
  put(&w, p->unread == p->last ? "#target data % mergeable \n" : "#target data % \n",
      (span){p->first->next, p->last});
  p->last->next->is_final = false;
}
