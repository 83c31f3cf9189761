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

// Its children may depend on anything. So it follows every earlier sibling that has dependences,
// precedes every later one, and ends only when its children have.
static void rewrite_transparent(split_directive *d, clause_text *c) {
  bool is_transparent = !reads(c->arguments, "omp_not_impex"), is_task = !strcmp(d->name, "task");
  if (is_transparent && !is_task)
    sorry_at(location_of_part(d->stmt, c->whole),
             "%<transparent%> is only implemented on %<task%>");
  statement *end = is_transparent && is_task ? required_end_directive(d) : NULL;
  set_clause(d, c, end ? compose("depend(inout: omp_all_memory)") : phrase{});
  if (!end)
    return;
  pen first = {d->stmt, d->stmt->home};
  add_statement(&first, compose("continue"));
  pen last = pen_before(end);
  add_directive(&last, compose("taskwait"));
}

// There are no free-agent threads, so the pool has only the team's to offer.
void rewrite_task_clauses(split_directive *d) {
  note_replay(d);
  if (clause_text *c = clause_called(d, "transparent"))
    rewrite_transparent(d, c);
  if (clause_text *c = clause_called(d, "threadset")) {
    if (!reads_one_of(c->arguments, {"omp_team", "omp_pool"}))
      expected_at(d->stmt, c->arguments.first ? c->arguments : c->whole,
                  "'omp_team' or 'omp_pool'");
    set_clause(d, c, {});
  }
}
