// SPDX-License-Identifier: GPL-3.0-or-later
// The `apply` clause. Its directives are stacked above the one that has it, each told how many of
// the generated loops to pass over. Those for inner loops come nearest, so apply first.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "ir/names.h"
#include "front/nests.h"
#include "front/rewrite.h"

static const loop_group *find_group(const pragma *p, const loop_group *groups, const token *name) {
  const char *names = "";
  for (const loop_group *group = groups; group->name; group++) {
    if (name ? is(name, group->name) : group->is_default)
      return group;
    names = phrase("%s%s'%s'", names, *names ? " or " : "", group->name);
  }
  if (name)
    expected(name, names);
  else
    error_at(p->location, "%<apply%> on %qs must say which loops it is for", p->name);
  return NULL;
}

// Counting from 0 among all the generated loops.
static bool read_positions(const loop_group *group, span written, vec<int> *positions) {
  auto_vec<span, 4> items;
  if (written.first && !read_list(written, "the number of a loop", &items))
    return false;
  for (int i = 0; !written.first && i < group->count; i++)
    positions->safe_push(group->first + i);
  for (span item : items) {
    long number;
    if (!evaluate_tokens(item, &number) || !IN_RANGE(number, 1, group->count))
      return expected(item.first, phrase("a literal number from 1 to %d", group->count));
    positions->safe_push(group->first + number - 1);
  }
  return true;
}

static bool read_apply(const pragma *p, const clause_tokens *c, const loop_group *groups,
                       vec<span> *applied) {
  token *colon = find_outside_brackets(c->arguments, CPP_COLON);
  clause_tokens modifier = {};
  if (colon && (!read_clause(c->arguments.first, &modifier) || modifier.last->next != colon))
    return expected(c->arguments.first, "the name of some generated loops");
  const loop_group *group = find_group(p, groups, modifier.name);
  auto_vec<int, 4> positions;
  auto_vec<span, 4> directives;
  if (!group || !read_positions(group, modifier.arguments, &positions) ||
      !read_list({colon ? colon->next : c->arguments.first, c->last}, "a directive", &directives))
    return false;
  if (directives.length() != positions.length()) {
    error_n(c->name->value.src_loc, positions.length(), "expected %u directive in this %<apply%>",
            "expected %u directives in this %<apply%>, one for each loop", positions.length());
    return false;
  }
  for (unsigned i = 0; i < positions.length(); i++) {
    span directive = directives[i];
    if ((*applied)[positions[i]].first)
      return expected(directive.first, "only one directive for each generated loop");
    (*applied)[positions[i]] =
        is_only(directive, "nothing") ? (span){directive.end, directive.end} : directive;
  }
  return true;
}

bool read_applied(const pragma *p, const loop_group *groups, int count, vec<span> *applied) {
  applied->safe_grow_cleared(count);
  for (const clause_tokens &c : p->clauses)
    if (is(c.name, "apply") && !read_apply(p, &c, groups, applied))
      return false;
  return true;
}

token *put_applied(writer *w, const pragma *p, span directive, int depth) {
  const char *name = word_of(directive.first);
  bool takes_any = !is_among(p->name, {"tile", "stripe"});
  if (!is_transformation(name) &&
      (!takes_any || !is_among(name, {"for", "simd", "loop", "distribute", "taskloop", "parallel",
                                      "target", "teams", "master", "masked"}))) {
    expected(directive.first,
             takes_any ? "a loop directive or 'nothing'" : "a loop transformation or 'nothing'");
    return NULL;
  }
  depth += p->first->loops_skipped;
  if ((!is_transformation(name) || is_among(name, {"split", "fuse"})) &&
      (depth || p->first->loops_wanted)) {
    sorry_at(directive.first->value.src_loc, "%qs can be applied only to the outermost loop of all",
             name);
    return NULL;
  }
  token *before = w->last;
  if (flag_openmp || is_transformation(name) || is_among(name, {"simd", "loop"}))
    put_directive(w, directive);
  if (w->last == before)
    return NULL;
  before->next->loops_skipped = depth;
  return before->next;
}

bool replace_applied(pragma *p, const loop_group *groups, int count) {
  auto_vec<span, 8> applied;
  if (!clause_named(p, "apply"))
    return false;
  if (!read_applied(p, groups, count, &applied))
    return true;
  writer w = {p->last, p->location};
  for (int depth = 0; depth < count; depth++)
    if (!is_empty(applied[depth]))
      put_applied(&w, p, applied[depth], depth);
  token *before = w.last;
  w.location = p->location;
  put(&w, phrase("#%s", p->name));
  for (const clause_tokens &c : p->clauses)
    if (!is(c.name, "apply"))
      put(&w, "%", (span){c.name, c.last->next});
  put(&w, "\n");
  before->next->is_final = false;
  before->next->loops_skipped = p->first->loops_skipped;
  p->last->next->loops_wanted = p->first->loops_wanted;
  p->last->next->is_shared_out = p->first->is_shared_out;
  return true;
}
