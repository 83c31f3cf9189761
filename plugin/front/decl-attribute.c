// SPDX-License-Identifier: GPL-3.0-or-later
// `[[omp::decl(...)]]` on variables becomes a pragma after their declaration:
//
//   [[omp::decl(threadprivate)]] int a, b;    int a, b;
//                                             #pragma omp threadprivate(a, b)
#include "gcc/bridge.h"

#include "front/rewrite.h"

static bool ends_declarator_name(const token *t) {
  return is_opener(t) || is(t, CPP_EQ) || is(t, CPP_COMMA) || is(t, CPP_SEMICOLON);
}

// The first token outside brackets and template arguments that `is_end` accepts.
static token *skip_to(token *t, token *semicolon, bool is_end(const token *), bool in_type) {
  for (; t != semicolon && !is_end(t); t = after_group(t))
    t = template_closer(t, semicolon, in_type) ?: t;
  return t;
}

static bool is_comma(const token *t) {
  return is(t, CPP_COMMA);
}

// Returns false if one has parentheses, as only the parser can tell what those declare.
static bool put_declared_names(writer *w, token *t, token *semicolon) {
  for (;; t = t->next) {
    t = skip_to(t, semicolon, ends_declarator_name, true);
    if (is(t, CPP_OPEN_PAREN) || !is(t->previous, CPP_NAME))
      return false;
    put_value(w, &t->previous->value);
    t = skip_to(t, semicolon, is_comma, false);
    if (t == semicolon)
      return true;
    put(w, ",");
  }
}

// The list goes after the name, or on `declare target` in the clause that lacks one.
static void put_with_list(writer *w, span directive, span names) {
  writer draft = begin_draft(directive.first->value.src_loc);
  token *place = directive.first;
  if (is_among(word_of(place), {"declare", "declare_target"})) {
    while (place != directive.end && !is_among(word_of(place), {"enter", "link", "local", "to"}))
      place = after_group(place);
  }
  if (place == directive.end)
    put(&draft, "% enter ( % )", directive, names);
  else
    put(&draft, "% ( % ) %", (span){directive.first, place->next}, names,
        (span){place->next, directive.end});
  put_directive(w, end_draft(&draft));
}

void put_after_declaration(token *rest, const vec<span> &directives) {
  location_t location = directives[0].first->value.src_loc;
  token *semicolon = find_semicolon(rest);
  writer draft = begin_draft(location);
  bool follows_name = last_parsed()->type == CPP_NAME;
  if (follows_name)
    put_value(&draft, last_parsed());
  if (!semicolon || (!follows_name && !put_declared_names(&draft, rest, semicolon)))
    return sorry_at(location, "with this GCC, %<omp::decl%> needs a plain declaration of "
                              "variables; write the directive as a pragma");
  span names = end_draft(&draft);
  writer w = {semicolon, location};
  for (span directive : directives)
    put_with_list(&w, directive, names);
}
