// SPDX-License-Identifier: GPL-3.0-or-later
// A `declare variant` that the parser would refuse, for its `append_args` or for a selector that is
// settled at run time. It becomes an attribute of the base function, with a marker's arguments.
#include "gcc/bridge.h"

#include "front/rewrite.h"
#include "front/selector.h"

static bool put_operation(writer *w, span operation) {
  clause_tokens c;
  interop_types types = {};
  if (!read_clause(operation.first, &c) || !is(c.name, "interop") || !c.arguments.first ||
      c.last->next != operation.end)
    return expected(operation.first, "'interop(...)'");
  if (!read_interop_types(c.arguments, &types))
    return false;
  put(w, ", %d",
      (long)(types.target * GOMP_INTEROP_TARGET | types.targetsync * GOMP_INTEROP_TARGETSYNC));
  return true;
}

static bool is_dispatched(const vec<trait_tokens> &traits) {
  for (const trait_tokens &t : traits)
    if (is_among(t.set, {"construct"}) && is(t.whole.first, "dispatch"))
      return true;
  return false;
}

// Null if the attribute has no place there.
static token *start_of_declaration(const pragma *p) {
  token *t = declaration_after(p);
  if (is(t, "extern") && is(after(t), CPP_STRING))
    t = after(t->next);
  return is(t, "template") || is(t, CPP_OPEN_SQUARE) || is_in_class_body() ? NULL : t;
}

static bool read_variant(const pragma *p, vec<trait_tokens> *traits, vec<span> *operations) {
  static const clause_form forms[] = {
      {"match", ARGUMENTS}, {"append_args", ARGUMENTS}, {"adjust_args", ARGUMENTS | REPEATS}, {}};
  const clause_tokens *match = clause_named(p, "match"), *appended = clause_named(p, "append_args");
  const clause_tokens *changes = appended ?: clause_named(p, "adjust_args");
  if (is_empty(p->clauses[0].arguments))
    return expected(p->first->next->next, "a function in parentheses");
  if (!check_clauses(p, forms, 2) || (!match && !expected(p->last, "a 'match' clause")) ||
      !read_selector(match->arguments, traits) ||
      (appended && !read_list(appended->arguments, "'interop(...)'", operations)))
    return false;
  if (changes && !is_dispatched(*traits))
    error_at(p->location, "%qs needs the %<dispatch%> construct selector", word_of(changes->name));
  else if (!start_of_declaration(p))
    sorry_at(p->location,
             "with this GCC, %qs takes no member, no template and no function with %<[[...]]%>",
             appended ? "append_args" : "target_device");
  else
    return true;
  return false;
}

// Tokens do not tell a constant's name from a variable's. So where only the parser could look up an
// overloaded variant, or pass constructs on to its body, a condition is left to
// variant-conditions.c.
static bool may_be_dynamic(const clause_tokens *match) {
  bool has_names = false, needs_parser = lang_GNU_CXX();
  clause_tokens c;
  for (token *t = match->arguments.first; t != match->arguments.end; t = t->next) {
    if (is(t, "target_device") && is(t->next, CPP_EQ))
      return true;
    needs_parser |= is(t, "construct") && is(t->next, CPP_EQ);
    if (!is(t, "condition") || !read_clause(t, &c) || is_empty(c.arguments))
      continue;
    token *colon = find_range_colon(c.arguments); // After a score.
    for (token *inner = colon ?: c.arguments.first; inner != c.arguments.end; inner = inner->next)
      has_names |= is(inner, CPP_NAME);
  }
  return has_names && !needs_parser;
}

bool is_replaced_variant(const pragma *p) {
  const clause_tokens *match = clause_named(p, "match");
  return !PARSES_DISPATCH && flag_openmp &&
         (is_pragma(p->first, "declare", {"variant"}) ||
          is_pragma(p->first, "declare_variant", {})) &&
         (clause_named(p, "append_args") || (match && may_be_dynamic(match)));
}

void replace_newer_variant(pragma *p) {
  auto_vec<trait_tokens, 4> traits;
  auto_vec<span, 4> operations;
  p->name = "declare variant";
  if (!read_variant(p, &traits, &operations) || judge_selector(traits, IN_FUNCTION) == NEVER)
    return;
  long pointers = 0;
  for (const clause_tokens &c : p->clauses)
    pointers |= is(c.name, "adjust_args") ? read_adjust_args(p, &c) : 0;
  writer draft = begin_draft(p->location);
  put(&draft, "__attribute__ ( ( " VARIANT_ATTRIBUTE " ( 0 , %d , & % , %d , %d",
      (long)MARK_APPENDING, p->clauses[0].arguments, pointers, (long)operations.length());
  for (span operation : operations)
    if (!put_operation(&draft, operation))
      return;
  put_selector_operands(&draft, traits);
  writer w = {start_of_declaration(p)->previous, p->location};
  put(&w, "% ) ) )", end_draft(&draft));
}
