// SPDX-License-Identifier: GPL-3.0-or-later
// The front ends convert a loop's bound to the type of its variable, and fold the conversion beyond
// recognition. So a marker keeps a copy of the bound as it was written:
//
//   for (i = 0; i < n - 1; i++)     for (i = 0; i < (MARKER(BOUND, 0, n - 1), n - 1); i++)
//     for (j = 0; j < i - 1; j++)
//
// The parser must still recognise a bound that depends on an outer variable. Its marker goes beside
// the outer loop's, and has the bound's values at 0 and at 1: MARKER(BOUND, 1, 0 - 1, 1 - 1).
#include "gcc/bridge.h"

#include "front/rewrite.h"

struct header {
  const char *variable;
  span bound;     // Empty unless the test is an ordering that we can read.
  bool is_simple; // It sets one variable.
};

static span without_parentheses(span s) {
  while (!is_empty(s) && is(s.first, CPP_OPEN_PAREN) && closer_of(s.first) == s.end->previous)
    s = {s.first->next, s.end->previous};
  return s;
}

static bool is_ordering(const token *t) {
  return is(t, CPP_LESS) || is(t, CPP_LESS_EQ) || is(t, CPP_GREATER) || is(t, CPP_GREATER_EQ);
}

// Whether no operator in it binds as loosely as `<`, so that parentheses change nothing.
static bool is_one_operand(span s) {
  for (token *t = s.first; t != s.end; t = after_group(t)) {
    if (token *closer = template_closer(t, s.end, false))
      t = closer;
    else if (is_ordering(t) || IN_RANGE(t->value.type, CPP_EQ_EQ, CPP_LSHIFT_EQ))
      return false;
    for (cpp_ttype loose :
         {CPP_EQ, CPP_AND, CPP_OR, CPP_XOR, CPP_AND_AND, CPP_OR_OR, CPP_QUERY, CPP_COMMA})
      if (is(t, loose))
        return false;
  }
  return true;
}

// It cannot if it defines a label, a static variable or a type, or suspends a coroutine.
static bool can_be_repeated(span s) {
  bool has_braces = false, may_define = false;
  for (token *t = s.first; t != s.end; t = t->next) {
    if (is(t, CPP_PRAGMA) || is_among(word_of(t), {"co_await", "co_yield"}))
      return false;
    has_braces |= is(t, CPP_OPEN_BRACE);
    may_define |= is(t, CPP_COLON) || is_among(word_of(t), {"static", "struct", "union", "enum"});
  }
  return !has_braces || !may_define;
}

static span bound_in(span test, const char *variable) {
  if (is_empty(test))
    return {};
  token *second = after_group(test.first), *last = test.first;
  if (second != test.end && is_ordering(second) &&
      is_only(without_parentheses({test.first, second}), variable))
    return {second->next, test.end};
  while (after_group(last) != test.end)
    last = after_group(last);
  if (last != test.first && is_ordering(last->previous) &&
      is_only(without_parentheses({last, test.end}), variable))
    return {test.first, last->previous};
  return {};
}

static header read_header(token *keyword) {
  token *closer = is(after(keyword), CPP_OPEN_PAREN) ? closer_of(keyword->next) : NULL;
  token *first =
      closer ? find_outside_brackets({keyword->next->next, closer}, CPP_SEMICOLON) : NULL;
  token *second = first ? find_outside_brackets({first->next, closer}, CPP_SEMICOLON) : NULL;
  token *equals = second ? find_outside_brackets({keyword->next->next, first}, CPP_EQ) : NULL;
  if (!equals || !is(equals->previous, CPP_NAME))
    return {"", {}, false};
  const char *variable = word_of(equals->previous);
  span bound = bound_in(without_parentheses({first->next, second}), variable);
  return {variable, is_one_operand(bound) && can_be_repeated(bound) ? bound : (span){},
          !find_outside_brackets({keyword->next->next, first}, CPP_COMMA)};
}

// Such a number means the same in every integer type, and in every comparison.
static bool is_small_int(span s) {
  s = without_parentheses(s);
  if (!IN_RANGE(literal_value(s), 0, SCHAR_MAX))
    return false;
  return !strpbrk((const char *)cpp_token_as_text(parse_in, &s.first->value), "uU");
}

static bool names_variable(const token *t, const vec<header> &loops) {
  if (!is(t, CPP_NAME) || is(t->previous, CPP_DOT) || is(t->previous, CPP_DEREF) ||
      is(t->previous, CPP_SCOPE))
    return false;
  for (const header &loop : loops)
    if (is(t, loop.variable))
      return true;
  return false;
}

static unsigned count_variables(span s, const vec<header> &loops) {
  unsigned count = 0;
  for (token *t = s.first; t != s.end; t = t->next)
    count += names_variable(t, loops);
  return count;
}

// The variable that is a term or a factor of the whole bound, perhaps in parentheses.
static span linear_variable(span bound, const vec<header> &loops) {
  for (token *t = bound.first; t != bound.end; t = after_group(t)) {
    span term = {t, after_group(t)}, inside = without_parentheses(term);
    if (is_empty(inside) || inside.first->next != inside.end ||
        !names_variable(inside.first, loops))
      continue;
    bool ends = term.end == bound.end || IN_RANGE(term.end->value.type, CPP_PLUS, CPP_MULT);
    bool starts = t == bound.first || IN_RANGE(t->previous->value.type, CPP_PLUS, CPP_MULT);
    return starts && ends ? term : (span){};
  }
  return {};
}

// In C++ a marker is in a branch that is not taken, until reveal_bounds. A constant bound so stays
// constant, and gets no warning about its sign.
static void open_marker(writer *w, unsigned level) {
  put(w, lang_GNU_CXX() ? "true ? ( void ) 0 : %m , %d" : "%m , %d", MARK_BOUND, (long)level);
}

static void put_linear_marker(writer *w, unsigned level, const vec<header> &loops) {
  span bound = without_parentheses(loops[level].bound);
  span outer = count_variables(bound, loops) == 1 ? linear_variable(bound, loops) : (span){};
  if (is_empty(outer) || (outer.first == bound.first && outer.end == bound.end))
    return;
  open_marker(w, level);
  for (long value : {0, 1})
    put(w, ", % %d %", (span){bound.first, outer.first}, value, (span){outer.end, bound.end});
  put(w, ") ,");
}

// Marks a bound that depends on no loop. Returns the level up to which it has seen to those that
// do.
static unsigned mark_bound(unsigned level, const vec<header> &loops, unsigned next_linear) {
  span bound = loops[level].bound;
  token *before = bound.first->previous;
  writer w = writer_before(bound.first);
  if (!is_small_int(bound)) {
    open_marker(&w, level);
    put(&w, ", ( % ) ) ,", bound);
  }
  // A header that we cannot read may declare names that the bounds inside it use.
  for (; next_linear < loops.length(); next_linear++) {
    if (next_linear > level && !loops[next_linear].is_simple)
      break;
    put_linear_marker(&w, next_linear, loops);
  }
  if (w.last != before) {
    w.last = before;
    put(&w, "(");
    w = {bound.end->previous, bound.end->previous->value.src_loc};
    put(&w, ")");
  }
  return next_linear;
}

void keep_bounds(const vec<token *> &keywords, unsigned sure) {
  auto_vec<header, 4> loops;
  for (token *keyword : keywords)
    loops.safe_push(read_header(keyword));
  for (unsigned level = sure; level < loops.length(); level++)
    if (count_variables(loops[level].bound, loops)) // Its names may be unknown further out.
      loops[level].bound = {};
  unsigned next_linear = 0;
  for (unsigned level = 0; level < loops.length(); level++)
    if (!is_empty(loops[level].bound) && !count_variables(loops[level].bound, loops))
      next_linear = mark_bound(level, loops, next_linear);
}

bool has_bound_to_keep(token *keyword) {
  if (!is(keyword, "for"))
    return false;
  span bound = read_header(keyword).bound;
  return bound.end && !is_empty(bound) && !is_small_int(bound);
}
