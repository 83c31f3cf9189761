// SPDX-License-Identifier: GPL-3.0-or-later
// What OpenMP 6.0 adds to tasks, on the carriers of front/tasks.c.
#include "gcc/bridge.h"

#include "fortran-front/rewrite.h"

// A clause that may have no argument is then true.
static phrase switch_of(const clause_text *c, bool otherwise) {
  if (!c || !c->arguments.first)
    return compose(c || otherwise ? ".true." : ".false.");
  phrase condition = c->arguments;
  take(&condition, "taskgraph :");
  return condition;
}

// The carrier is a `taskgroup`, inside the real one that it implies.
void rewrite_taskgraph(split_directive *d) {
  statement *end = required_end_directive(d);
  if (end)
    erase_statement(end);
  if (!end || !has_valid_clauses(d, {{"graph_id", WITH_ARGUMENTS},
                                     {"graph_reset", BARE | WITH_ARGUMENTS},
                                     {"if", WITH_ARGUMENTS},
                                     {"nogroup", BARE}}))
    return erase_statement(d->stmt);
  const clause_text *id = clause_called(d, "graph_id");
  bool is_grouped = !clause_called(d, "nogroup");
  pen p = pen_before(d->stmt), behind = {end, end->home};
  if (is_grouped) {
    add_directive(&p, compose("taskgroup"));
    add_directive(&behind, compose("end taskgroup"));
  }
  open_note(&p, make_note(NOTE_STATEMENT, MARK_TASKGRAPH, d->location));
  add_operand(&p, id ? id->arguments : compose("0"));
  add_operand(&p, switch_of(clause_called(d, "graph_reset"), false));
  add_operand(&p, switch_of(clause_called(d, "if"), true));
  add_operand(&p, compose("%d", !is_grouped));
  close_note(&p);
  set_text(d->stmt, compose("taskgroup"));
  set_text(end, compose("end taskgroup"));
  p.last = d->stmt;
  add_statement(&p, compose("continue")); // So a BLOCK is not the whole construct.
}

// No other construct than these two is ever recorded.
static void note_replay(split_directive *d) {
  note n = make_note(NOTE_STATEMENT, MARK_REPLAYED, d->location);
  for (clause_text &c : d->clauses) {
    phrase list = c.arguments;
    auto_vec<phrase, 4> items;
    if (strcmp(c.name, "firstprivate") != 0 || !take(&list, "saved :"))
      continue;
    split_at(list, ',', &items);
    for (phrase item : items)
      n.variables.safe_push(spelling_of(item));
    set_clause(d, &c, compose("firstprivate(%p)", list));
  }
  clause_text *replayable = clause_called(d, "replayable");
  pen p = pen_before(d->stmt);
  if ((replayable || !n.variables.is_empty()) && is_one_of(d->name, {"task", "taskloop"}))
    add_note(&p, n, replayable ? switch_of(replayable, true) : compose("-1"));
  if (replayable)
    set_clause(d, replayable, {});
}

// A program need not use omp_lib for these names.
static phrase impex_of(const clause_text *c) {
  int number = 0;
  for (const char *name : {"omp_not_impex", "omp_import", "omp_export", "omp_impex"}) {
    if (c->arguments.first ? reads(c->arguments, name) : number == 3)
      return compose("%d", number);
    number++;
  }
  return c->arguments;
}

// Its children may depend on anything. So it follows every earlier sibling that has dependences,
// precedes every later one, and ends only when its children have. The note lets a runtime that
// knows the clause do without these.
static void make_transparent(split_directive *d, phrase impex) {
  statement *end = required_end_directive(d);
  if (!end)
    return;
  append_clause(d, compose("depend(inout: omp_all_memory)"));
  pen p = pen_before(d->stmt);
  add_note(&p, make_note(NOTE_STATEMENT, MARK_TRANSPARENT, d->location), impex);
  p.last = d->stmt;
  add_statement(&p, compose("continue"));
  p = pen_before(end);
  add_directive(&p, compose("taskwait"));
}

// Returns whether it had the clause, with another value than omp_not_impex.
static bool rewrite_transparent(split_directive *d) {
  clause_text *c = clause_called(d, "transparent");
  if (!c || !(has_leaf(d->name, "task") || has_leaf(d->name, "taskloop")))
    return false;
  phrase impex = impex_of(c);
  bool is_valid = has_valid_form(d, c, BARE | WITH_ARGUMENTS) &&
                  (!is_blank(impex) || expected_at(d->stmt, c->whole, "an expression"));
  set_clause(d, c, {});
  if (!is_valid || reads(impex, "0"))
    return false;
  if (strcmp(d->name, "task") == 0)
    make_transparent(d, impex);
  return true;
}

static void rewrite_threadset(split_directive *d) {
  clause_text *c = clause_called(d, "threadset");
  if (!c || !(has_leaf(d->name, "task") || has_leaf(d->name, "taskloop")))
    return;
  pen p = pen_before(d->stmt);
  if (reads(c->arguments, "omp_pool"))
    add_note(&p, make_note(NOTE_STATEMENT, MARK_POOL, d->location));
  else if (!reads(c->arguments, "omp_team"))
    expected_at(d->stmt, c->arguments.first ? c->arguments : c->whole, "'omp_team' or 'omp_pool'");
  set_clause(d, c, {});
}

// ---- A taskloop whose tasks have dependences, as in front/taskloops.c ----

// Returns whether any had dependences.
static bool take_task_iterations(const split_directive *d) {
  bool has_dependences = false;
  for (statement *s = following(d->stmt); is_counted_loop(s); s = following(s)) {
    while (strcmp(directive_name_of(following(s)), "task_iteration") == 0) {
      split_directive inner;
      parse_directive(following(s), &inner);
      has_valid_clauses(&inner, {{"depend", WITH_ARGUMENTS | REPEATABLE},
                                 {"affinity", WITH_ARGUMENTS | REPEATABLE},
                                 {"if", WITH_ARGUMENTS}});
      has_dependences |= clause_called(&inner, "depend") != NULL;
      erase_statement(inner.stmt);
    }
  }
  return has_dependences;
}

void refuse_stray_task_iteration(split_directive *d) {
  error_at(d->location, "%<task_iteration%> must be at the start of the body of a %<taskloop%>");
  erase_statement(d->stmt);
}

// It waits for every sibling that has dependences, and then runs its tasks in order. The children
// of a final task run as they are created.
static void run_in_order(split_directive *d, bool is_transparent) {
  bool has_team = has_leaf(d->name, "parallel");
  for (clause_text &c : d->clauses) {
    bool is_if = strcmp(c.name, "if") == 0, is_for_all = is_if && !find_separator(c.arguments, ':');
    if (is_for_all && has_team)
      set_clause(d, &c, compose("if(parallel: %p)", c.arguments));
    else if (is_for_all || (is_if && starts_with(c.arguments, "taskloop :")) ||
             (is_transparent && strcmp(c.name, "final") == 0))
      set_clause(d, &c, {});
  }
  append_clause(d, compose("if(taskloop: .false.)"));
  if (is_transparent)
    append_clause(d, compose("final(.true.)"));
  if (has_team) // A new team has no earlier tasks.
    return;
  pen p = pen_before(d->stmt);
  statement *wait = add_directive(&p, compose("task if(.false.) depend(inout: omp_all_memory)"));
  add_directive(&p, compose("end task"));
  split_directive task;
  parse_directive(wait, &task);
  if (!GFORTRAN_PARSES_52)
    respell_directive(&task);
}

void rewrite_task_clauses(split_directive *d) {
  bool is_transparent = rewrite_transparent(d);
  if (has_leaf(d->name, "taskloop") && (take_task_iterations(d) || is_transparent))
    run_in_order(d, is_transparent);
  note_replay(d); // These are about the next task, so follow the one that waits.
  rewrite_threadset(d);
}
