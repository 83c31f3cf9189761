// SPDX-License-Identifier: GPL-3.0-or-later
// The `apply` clause. Its directives are stacked above the one that has it, and a clause of ours
// tells each how many of the generated loops to pass over. Those for inner loops come nearest.
#include "gcc/bridge.h"

#include "fortran-front/rewrite.h"

// The names of the generated loops. Of two groups, each is half of them, and neither is a default.
static const struct generated_loops {
  const char *directive, *outer, *inner;
} generated[] = {{"tile", "grid", "intratile"},
                 {"stripe", "offsets", "grid"},
                 {"unroll", "unrolled", NULL},
                 {"reverse", "reversed", NULL},
                 {"interchange", "interchanged", NULL},
                 {"fuse", "fused", NULL},
                 {"split", "split", NULL}};

static const generated_loops *loops_of(const split_directive *d) {
  for (const generated_loops &row : generated)
    if (strcmp(row.directive, d->name) == 0)
      return &row;
  gcc_unreachable();
}

static int count_in_group(split_directive *d) {
  auto_vec<phrase, 4> items;
  for (const char *name : {"sizes", "permutation", "counts"})
    if (const clause_text *c = clause_called(d, name))
      split_at(c->arguments, ',', &items);
  return MAX(items.length(), strcmp(d->name, "interchange") == 0 ? 2u : 1u);
}

// Takes the modifier from the front of `list`. Positions count from 0 among all generated loops.
static bool take_positions(split_directive *d, phrase *list, vec<int> *positions) {
  const generated_loops *loops = loops_of(d);
  const letter *colon = find_separator(*list, ':');
  phrase modifier = {list->first, colon ?: list->first}, rest = modifier;
  phrase name = take_name(&rest), numbers = take_group(&rest);
  bool is_inner = loops->inner && reads(name, loops->inner);
  if (colon ? !is_blank(rest) || !(is_inner || reads(name, loops->outer))
            : loops->inner || strcmp(d->name, "split") == 0)
    return expected_at(d->stmt, *list,
                       ACONCAT(("'", loops->outer, loops->inner ? "' or '" : "", loops->inner ?: "",
                                "', and then ':'", NULL)));
  list->first = colon ? colon + 1 : list->first;
  int count = count_in_group(d), first = is_inner ? count : 0;
  auto_vec<phrase, 4> items;
  if (numbers.first)
    split_at(numbers, ',', &items);
  for (int i = 0; !numbers.first && i < count; i++)
    positions->safe_push(first + i);
  for (phrase item : items) {
    if (!IN_RANGE(number_in(item), 1, count))
      return expected_at(d->stmt, item, "the literal number of a generated loop");
    positions->safe_push(first + number_in(item) - 1);
  }
  return true;
}

static bool is_applicable(const split_directive *d, phrase directive) {
  phrase rest = directive;
  const char *name = take_directive_name(&rest);
  if (reads(directive, "nothing") || is_transformation_name(name))
    return true;
  return loops_of(d)->inner ? expected_at(d->stmt, directive, "a loop transformation or 'nothing'")
                            : is_loop_directive(name) ||
                                  expected_at(d->stmt, directive, "a loop directive or 'nothing'");
}

static void read_apply(split_directive *d, phrase list, vec<phrase> *applied) {
  auto_vec<int, 4> positions;
  auto_vec<phrase, 4> directives;
  if (!take_positions(d, &list, &positions) ||
      !read_items(d->stmt, list, "a directive", &directives) ||
      (directives.length() != positions.length() &&
       !expected_at(d->stmt, list, "as many directives as this 'apply' has loops")))
    return;
  for (unsigned i = 0; i < positions.length(); i++)
    if ((*applied)[positions[i]].first)
      expected_at(d->stmt, directives[i], "only one directive for each generated loop");
    else if (is_applicable(d, directives[i]))
      (*applied)[positions[i]] = directives[i];
}

void take_applied(split_directive *d, vec<phrase> *applied) {
  applied->safe_grow_cleared(count_in_group(d) * (loops_of(d)->inner ? 2 : 1));
  for (clause_text &c : d->clauses) {
    if (strcmp(c.name, "apply") == 0 && has_valid_form(d, &c, WITH_ARGUMENTS | REPEATABLE))
      read_apply(d, c.arguments, applied);
    if (strcmp(c.name, "apply") == 0)
      set_clause(d, &c, {});
  }
  for (phrase &directive : *applied)
    if (reads(directive, "nothing"))
      directive = {};
}

int take_skipped_loops(split_directive *d) {
  clause_text *c = clause_called(d, SKIPPING_CLAUSE);
  int skipped = c ? MAX(number_in(c->arguments), 0) : 0;
  if (c)
    d->clauses.ordered_remove(c - d->clauses.begin());
  return skipped;
}

static void stack_applied(pen *p, const split_directive *d, phrase directive, int skipped) {
  phrase rest = directive;
  const char *name = take_directive_name(&rest);
  if (is_transformation_name(name) && !is_one_of(name, {"split", "fuse"}))
    add_directive(p, compose("%p " SKIPPING_CLAUSE "(%d)", directive, skipped));
  else if (skipped || is_loop_directive(directive_name_of(preceding(d->stmt))))
    sorry_at(location_of_part(d->stmt, directive),
             "%qs can be applied only to the outermost loop of all", name);
  else
    add_directive(p, directive);
}

// `split` sees to its own, as it has a directive for each piece.
bool has_apply_clause(statement *s) {
  split_directive d;
  parse_directive(s, &d);
  return is_transformation_name(d.name) && strcmp(d.name, "split") != 0 &&
         clause_called(&d, "apply");
}

void replace_applied(split_directive *d) {
  int skipped = take_skipped_loops(d);
  auto_vec<phrase, 8> applied;
  take_applied(d, &applied);
  pen p = {d->stmt, d->stmt->home};
  for (unsigned depth = 0; depth < applied.length(); depth++)
    if (applied[depth].first)
      stack_applied(&p, d, applied[depth], skipped + depth);
  if (strcmp(d->name, "fuse") != 0)
    append_clause(d, compose(SKIPPING_CLAUSE "(%d)", skipped));
  add_directive(&p, d->stmt->text);
  pull_up_next(d->stmt);
}
