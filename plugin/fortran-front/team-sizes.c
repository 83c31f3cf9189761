// SPDX-License-Identifier: GPL-3.0-or-later
// What OpenMP 6.0 adds to `parallel`: `strict` and a list in `num_threads`, and the clauses
// `severity`, `message` and `safesync`. All go in one note. And `if` on `teams`.
#include "gcc/bridge.h"

#include "fortran-front/rewrite.h"

struct team_text {
  bool is_strict = false, is_fatal = true;
  phrase message = {}, width = {};
  auto_vec<phrase, 4> sizes;
};

static bool is_newer(const clause_text *c) {
  if (strcmp(c->name, "num_threads") != 0)
    return is_one_of(c->name, {"severity", "message", "safesync"});
  return find_separator(c->arguments, ',') || find_separator(c->arguments, ':');
}

static bool read_sizes(const statement *s, const clause_text *c, team_text *team) {
  auto_vec<phrase, 2> modifiers;
  phrase list;
  list_modifiers(c, &modifiers, &list);
  for (phrase modifier : modifiers) {
    team->is_strict |= reads(modifier, "strict");
    if (!reads_one_of(modifier, {"strict", "parallel"}))
      return expected_at(s, modifier, "'strict'");
  }
  return read_items(s, list, "an expression", &team->sizes);
}

static bool read_one(split_directive *d, const clause_text *c, team_text *team) {
  if (!has_valid_form(d, c, WITH_ARGUMENTS | (strcmp(c->name, "safesync") == 0 ? BARE : 0)))
    return false;
  if (strcmp(c->name, "num_threads") == 0)
    return read_sizes(d->stmt, c, team);
  if (strcmp(c->name, "severity") == 0)
    return (team->is_fatal = reads(c->arguments, "fatal")) || reads(c->arguments, "warning") ||
           expected_at(d->stmt, c->arguments, "'fatal' or 'warning'");
  (strcmp(c->name, "message") == 0 ? team->message : team->width) = c->arguments;
  return true;
}

void rewrite_team_size(split_directive *d) {
  bool has_newer = false, is_valid = true;
  for (const clause_text &c : d->clauses)
    has_newer |= is_newer(&c);
  if (!has_newer)
    return;
  team_text team;
  for (const clause_text &c : d->clauses)
    if (strcmp(c.name, "num_threads") == 0 || is_newer(&c))
      is_valid = is_valid && read_one(d, &c, &team);
  for (clause_text &c : d->clauses)
    if (strcmp(c.name, "num_threads") == 0 || is_newer(&c))
      set_clause(d, &c, {});
  if (!is_valid)
    return;
  pen p = pen_before_construct(d);
  open_note(&p, make_note(NOTE_TEAM_SIZE, MARK_TEAM_SIZE, d->location));
  add_operand(&p, compose("%d", team.is_strict));
  add_operand(&p, compose("%d", team.is_fatal));
  add_operand(&p, team.width.first ? team.width : compose("1"));
  for (phrase size : team.sizes)
    add_operand(&p, size);
  if (team.message.first)
    add_text(&p, team.message);
  close_note(&p);
}

// ---- if, on teams ----

// A program for OpenMP 5.1 may count on its `num_teams`, whatever an `if` for other leaves says.
// And a note must not stop one from compiling under an old -std.
void rewrite_teams_condition(split_directive *d) {
  bool has_target = has_leaf(d->name, "target");
  bool has_other_takers = has_target || has_leaf(d->name, "parallel") || has_leaf(d->name, "simd");
  for (clause_text &c : d->clauses) {
    phrase condition = c.arguments;
    if (strcmp(c.name, "if") != 0 || is_blank(condition))
      continue;
    bool is_named = take(&condition, "teams :"), is_shared = !is_named && has_other_takers;
    if (find_separator(condition, ':') ||
        (is_shared &&
         (!has_target || clause_called(d, "num_teams") || !accepts_block_constructs())))
      continue;
    pen p = pen_before_construct(d);
    add_note(&p, make_note(NOTE_TEAMS_IF, NO_MARKER, location_of_part(d->stmt, c.whole)),
             is_shared ? phrase{} : condition);
    if (!is_shared)
      set_clause(d, &c, {});
    return;
  }
}
