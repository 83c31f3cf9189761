// SPDX-License-Identifier: GPL-3.0-or-later
// `workdistribute`. Teams cannot wait for each other between its statements, so the threads of the
// first team share them all, as a `parallel workshare`.
#include "gcc/bridge.h"

#include "fortran-front/rewrite.h"

static bool is_inside_teams(const statement *s) {
  while ((s = preceding(s)) && !ends_program_unit(s))
    if (is_one_of(directive_name_of(s), {"teams", "target teams", "end teams", "end target teams"}))
      return !startswith(directive_name_of(s), "end");
  return false;
}

// `workshare` takes no call.
static bool has_only_assignments(const statement *before, const statement *after) {
  for (const statement *s = following(before); s != after; s = following(s))
    if (s->is_directive || starts_with(action_of(s), "call ") ||
        !(is_assignment(s) ||
          is_statement_of(s, {"where", "else where", "end where", "forall", "end forall"})) ||
        is_statement_of(s, {"if ("}) || action_of(s).first != s->text.first)
      return false;
  return true;
}

static void share_statements(const split_directive *d, statement *end, bool has_one_team) {
  statement *first = following(d->stmt), *last = preceding(end);
  if (is_block_statement(first) && end_of_block(first) == last && !first->label && !last->label &&
      has_only_assignments(first, last)) {
    erase_statement(first);
    erase_statement(last);
  }
  bool is_shared = has_only_assignments(d->stmt, end);
  pen p = {d->stmt, d->stmt->home};
  if (!has_one_team)
    add_note(&p, make_note(NOTE_FIRST_TEAM, NO_MARKER, d->location));
  add_directive(&p, compose(is_shared ? "parallel workshare" : "parallel num_threads(1)"));
  if (!is_shared)
    add_statement(&p, compose("continue"));
  p = pen_before(end);
  add_directive(&p, compose(is_shared ? "end parallel workshare" : "end parallel"));
}

void rewrite_workdistribute(split_directive *d) {
  statement *end = required_end_directive(d);
  const char *teams = startswith(d->name, "target")  ? "target teams"
                      : startswith(d->name, "teams") ? "teams"
                                                     : NULL;
  if (!end)
    return erase_statement(d->stmt);
  bool has_one_team = teams && !clause_called(d, "num_teams");
  share_statements(d, end, has_one_team);
  if (!teams) {
    if (has_valid_clauses(d, {}) && !is_inside_teams(d->stmt))
      error_at(d->location, "%<workdistribute%> must be directly inside a %<teams%> construct");
    erase_statement(end);
    return erase_statement(d->stmt);
  }
  rename_end_directive(end, teams);
  d->written_name = compose(teams);
  store_directive(d);
  if (has_one_team)
    append_clause(d, compose("num_teams(1)"));
}
