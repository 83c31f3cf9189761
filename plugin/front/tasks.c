// SPDX-License-Identifier: GPL-3.0-or-later
// What OpenMP 6.0 adds to tasks: `taskgraph` and what its tasks may say of a replay, and the
// clauses that become older ones which keep every order asked for.
#include "gcc/bridge.h"

#include "front/rewrite.h"

// Its arguments, less the name of the directive. Empty if there is no such clause.
static span value_of(const pragma *p, const char *name) {
  const clause_tokens *c = clause_named(p, name);
  if (!c || !c->arguments.first)
    return {};
  clause_tokens value = *c;
  if (is(c->arguments.first, "taskgraph") && is(c->arguments.first->next, CPP_COLON))
    value.arguments.first = c->arguments.first->next->next;
  return check_one_expression(&value) ? value.arguments : span{};
}

// A clause that may have no argument is then true.
static void put_switch(writer *w, const pragma *p, const char *name, bool otherwise) {
  span value = value_of(p, name);
  if (value.first)
    put_condition(w, value);
  else
    put(w, ", %d", (long)(otherwise || clause_named(p, name)));
}

// The carrier is a `taskgroup`, inside the real one that it implies.
void replace_taskgraph(pragma *p) {
  static const clause_form forms[] = {{"graph_id", ARGUMENTS},
                                      {"graph_reset", ARGUMENTS | NO_ARGUMENTS},
                                      {"if", ARGUMENTS},
                                      {"nogroup", NO_ARGUMENTS},
                                      {}};
  if (!check_clauses(p, forms))
    return;
  token *last = last_of_statement(after(p->last));
  if (!last) {
    expected(p->last->next, "a complete statement, for 'taskgraph',");
    return;
  }
  writer w = {p->last, p->location}, behind = {last, last->value.src_loc};
  bool is_grouped = !clause_named(p, "nogroup");
  if (is_grouped)
    put(&w, "#taskgroup \n");
  put(&w, "{ %m", MARK_TASKGRAPH);
  span id = value_of(p, "graph_id");
  if (id.first)
    put_integer(&w, id);
  else
    put(&w, ", 0");
  put_switch(&w, p, "graph_reset", false);
  put_switch(&w, p, "if", true);
  put(&w, ", %d ) ; #taskgroup \n", (long)!is_grouped);
  put(&behind, "}");
}

static bool has_saved_modifier(const clause_tokens *c) {
  return is(c->name, "firstprivate") && c->arguments.first && is(c->arguments.first, "saved") &&
         is(c->arguments.first->next, CPP_COLON);
}

// The variables go by their names, as the marker must not use them.
static void put_saved_names(writer *w, const clause_tokens *c) {
  auto_vec<span, 4> items;
  split_list({c->arguments.first->next->next, c->arguments.end}, &items);
  for (span item : items)
    if (!is_empty(item))
      put(w, ACONCAT((", \"", word_of(item.end->previous), "\"", NULL)));
}

// No other construct is ever recorded, so there the two have no effect.
static void mark_for_replay(const pragma *p) {
  bool is_marked = clause_named(p, "replayable");
  for (const clause_tokens &c : p->clauses)
    is_marked |= has_saved_modifier(&c);
  token *last = is_marked && flag_openmp && is_among(p->name, {"task", "taskloop"})
                    ? last_of_statement(after(p->last))
                    : NULL;
  if (!last)
    return;
  writer w = writer_before(p->first), behind = {last, last->value.src_loc};
  put(&w, "{ %m", MARK_REPLAYED);
  if (clause_named(p, "replayable"))
    put_switch(&w, p, "replayable", true);
  else
    put(&w, ", - 1");
  for (const clause_tokens &c : p->clauses)
    if (has_saved_modifier(&c))
      put_saved_names(&w, &c);
  put(&w, ") ;");
  put(&behind, "}");
}

// A program need not include omp.h for these names.
static void put_impex(writer *w, span value) {
  long number = 0;
  for (const char *name : {"omp_not_impex", "omp_import", "omp_export", "omp_impex"}) {
    if (value.first ? is_only(value, name) : number == 3)
      return put(w, ", %d", number);
    number++;
  }
  put_integer(w, value);
}

// Its children may depend on anything. So it follows every earlier sibling that has dependences,
// precedes every later one, and ends only when its children have. The marker lets a runtime that
// knows the clause do without these.
static void make_transparent(pragma *p, const clause_tokens *c) {
  token *last = last_of_statement(after(p->last));
  if (!last)
    return;
  writer w = {c->last, c->name->value.src_loc};
  put(&w, "depend ( inout : omp_all_memory )");
  w.last = p->last;
  put(&w, "{ {");
  w.last = last;
  put(&w, "} #taskwait \n }");
  if (!flag_openmp)
    return;
  put(&w, "}");
  w = writer_before(p->first);
  put(&w, "{ %m", MARK_TRANSPARENT);
  put_impex(&w, c->arguments);
  put(&w, ") ;");
}

static void edit_transparent(pragma *p, const clause_tokens *c) {
  if (c->arguments.first && !check_one_expression(c))
    return;
  if (is_only(c->arguments, "omp_not_impex"))
    return;
  if (is_pragma(p->first, "task", {}))
    make_transparent(p, c);
  else if (!has_leaf(p, {"taskloop"})) // That is for edit_taskloop.
    sorry_at(c->name->value.src_loc,
             "%<transparent%> is only implemented on %<task%> and %<taskloop%>");
}

// The later words of a compound name pass for clauses.
static bool makes_tasks(const pragma *p) {
  return is_among(p->name, {"task", "taskloop"}) || clause_named(p, "taskloop");
}

static void mark_for_pool(const pragma *p) {
  const clause_tokens *c = flag_openmp && makes_tasks(p) ? clause_named(p, "threadset") : NULL;
  token *last = c && is_only(c->arguments, "omp_pool") ? last_of_statement(after(p->last)) : NULL;
  if (!last)
    return;
  writer w = writer_before(p->first), behind = {last, last->value.src_loc};
  put(&w, "{ %m ) ;", MARK_POOL);
  put(&behind, "}");
}

void edit_task_clauses(pragma *p) {
  mark_for_replay(p);
  mark_for_pool(p);
  for (const clause_tokens &c : p->clauses) {
    if (has_saved_modifier(&c))
      erase(c.arguments.first, c.arguments.first->next);
    if (is(c.name, "transparent"))
      edit_transparent(p, &c);
    else if (!is(c.name, "replayable") && !(is(c.name, "threadset") && makes_tasks(p)))
      continue;
    if (is(c.name, "threadset") && !is_only(c.arguments, "omp_team") &&
        !is_only(c.arguments, "omp_pool"))
      expected(c.arguments.first ?: c.name->next, "'omp_team' or 'omp_pool'");
    erase_item({c.name, c.last->next});
  }
}
