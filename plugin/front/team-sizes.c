// SPDX-License-Identifier: GPL-3.0-or-later
// What OpenMP 6.0 adds to `parallel`: `strict` and a list in `num_threads`, and the clauses
// `severity`, `message` and `safesync`. All go in one marker, as the value of `num_threads`. And
// `if` on `teams`, which goes in `num_teams`.
#include "gcc/bridge.h"

#include "front/rewrite.h"

struct team_clauses {
  bool is_strict = false, is_fatal = true;
  span message = {}, width = {};
  auto_vec<span, 4> sizes;
};

static bool is_newer(const clause_tokens *c) {
  if (!is(c->name, "num_threads"))
    return is_among(word_of(c->name), {"severity", "message", "safesync"});
  auto_vec<span, 4> sizes;
  if (c->arguments.first)
    split_list(c->arguments, &sizes);
  return sizes.length() > 1 || find_range_colon(c->arguments);
}

bool has_newer_team_size(span directive) {
  clause_tokens c;
  for (token *t = directive.first; t != directive.end; t = after_group(t))
    if (read_clause(t, &c) && is_newer(&c))
      return !is(directive.first, "error");
  return false;
}

static bool read_sizes(span s, team_clauses *team) {
  if (token *colon = find_range_colon(s)) {
    auto_vec<span, 2> modifiers;
    split_list({s.first, colon}, &modifiers);
    for (span modifier : modifiers) {
      team->is_strict |= is_only(modifier, "strict");
      if (!is_only(modifier, "strict") && !is_only(modifier, "parallel"))
        return expected(modifier.first, "'strict'");
    }
    s.first = colon->next;
  }
  return read_list(s, "an expression", &team->sizes);
}

static bool read_one(const pragma *p, const clause_tokens *c, team_clauses *team) {
  if (clause_named(p, word_of(c->name)) != c) {
    error_at(c->name->value.src_loc, "too many %qs clauses", word_of(c->name));
    return false;
  }
  if (!c->arguments.first)
    return is(c->name, "safesync") || expected(c->name->next, "'('");
  if (is(c->name, "num_threads"))
    return read_sizes(c->arguments, team);
  if (is(c->name, "severity")) {
    team->is_fatal = is_only(c->arguments, "fatal");
    return team->is_fatal || is_only(c->arguments, "warning") ||
           expected(c->arguments.first, "'fatal' or 'warning'");
  }
  if (is(c->name, "safesync") && is_only(c->arguments, "omp_curr_progress_width"))
    return true;
  (is(c->name, "message") ? team->message : team->width) = c->arguments;
  return check_one_expression(c);
}

static void put_marker(writer *w, const team_clauses *team) {
  put(w, "num_threads ( ( %m , %d , %d", MARK_TEAM_SIZE, (long)team->is_strict,
      (long)team->is_fatal);
  if (team->message.first)
    put(w, ", ( % )", team->message);
  else
    put(w, ", %s", "the team does not have the size that num_threads(strict) asks for");
  if (team->width.first)
    put_integer(w, team->width);
  else
    put(w, ", 1");
  for (span size : team->sizes)
    put_integer(w, size);
  put(w, ") , 1 ) )");
}

void edit_team_size(pragma *p) {
  if ((strcmp(p->name, "parallel") != 0 && !clause_named(p, "parallel")) ||
      !has_newer_team_size({p->first->next, p->unread}))
    return;
  team_clauses team;
  bool is_valid = true;
  for (const clause_tokens &c : p->clauses) {
    if (is(c.name, "num_threads") || is_newer(&c)) {
      is_valid = is_valid && read_one(p, &c, &team);
      erase_item({c.name, c.last->next});
    }
  }
  writer w = {p->last->previous, p->location};
  if (is_valid)
    put_marker(&w, &team);
}

// ---- if, on teams ----

static bool is_shared_condition(const pragma *p, const clause_tokens *c) {
  return !find_range_colon(c->arguments) && has_leaf(p, {"target", "parallel", "simd"});
}

// A program for OpenMP 5.1 may count on its `num_teams`, whatever an `if` for other leaves says.
// And a kernel is slower if the host cannot evaluate that clause, as it can when `target` is
// combined.
static bool reaches_teams(const pragma *p, const clause_tokens *c) {
  if (find_range_colon(c->arguments))
    return is(c->arguments.first, "teams") && is(c->arguments.first->next, CPP_COLON);
  return !is_shared_condition(p, c) ||
         (is_target_region(p) && !has_leaf(p, {"num_teams", "ompx_bare"}));
}

const clause_tokens *teams_condition(const pragma *p) {
  if (!is_among(p->name, {"teams", "target"}) || !has_leaf(p, {"teams"}))
    return NULL;
  for (const clause_tokens &c : p->clauses)
    if (is(c.name, "if") && !is_empty(c.arguments) && reaches_teams(p, &c))
      return &c;
  return NULL;
}

// The host evaluates it once, as what it uses may not be on the device. Returns what stands for it.
static span evaluate_on_host(const pragma *p, const clause_tokens *c, span condition) {
  long value;
  writer before = writer_before(p->first), added = {c->last, c->name->value.src_loc};
  if (!is_target_region(p) || evaluate_tokens(condition, &value) || !enclose(p, &before))
    return condition;
  int variable = new_stand_in();
  put(&before, "const int %v = ( % ) ? 1 : 0 ;", variable, condition);
  put(&added, "firstprivate ( %v )", variable);
  writer w = writer_before(c->last);
  token *last_written = w.last;
  put(&w, "%v", variable);
  erase(condition.first, last_written);
  return {w.last, c->last};
}

// Zero teams leave the choice to the runtime. The marker keeps the parser from refusing that.
void edit_teams_condition(pragma *p) {
  const clause_tokens *c = teams_condition(p), *size = clause_named(p, "num_teams");
  if (!c)
    return;
  clause_tokens condition = *c;
  if (token *colon = find_range_colon(c->arguments))
    condition.arguments.first = colon->next;
  bool is_shared = is_shared_condition(p, c);
  if (flag_openmp && check_one_expression(&condition)) {
    condition.arguments = evaluate_on_host(p, c, condition.arguments);
    writer w = {p->last->previous, c->name->value.src_loc};
    if (!size || is_empty(size->arguments)) {
      put(&w, "num_teams ( ( % ) ? ( %m ) , 0 ) : 1 )", condition.arguments, MARK_ONLY_PARSED);
    } else {
      token *colon = find_range_colon(size->arguments);
      put(&w, "num_teams ( ( % ) ? ( % ) : 1 )", condition.arguments,
          (span){colon ? colon->next : size->arguments.first, size->last});
      erase_item({size->name, size->last->next});
    }
  }
  if (!is_shared)
    erase_item({c->name, c->last->next});
}
