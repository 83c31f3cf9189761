// SPDX-License-Identifier: GPL-3.0-or-later
// Finds where a statement of C or C++ ends, from its keywords and brackets alone.
#include "gcc/bridge.h"

#include "front/syntax.h"

enum open_statement { AWAITS_ELSE, AWAITS_WHILE };

token *find_semicolon(token *t) {
  for (; t && !is(t, CPP_SEMICOLON); t = t ? after(t) : NULL) {
    if (is(t, CPP_EOF) || is(t, CPP_CLOSE_BRACE) || is(t, CPP_CLOSE_PAREN) ||
        is(t, CPP_CLOSE_SQUARE))
      return NULL;
    t = is_opener(t) ? closer_of(t) : is(t, CPP_PRAGMA) ? end_of_pragma(t) : t;
  }
  return t;
}

static token *closer_if(token *t, cpp_ttype opener) {
  return t && is(t, opener) ? closer_of(t) : NULL;
}

static token *last_of_try(token *keyword) {
  token *last = closer_if(after(keyword), CPP_OPEN_BRACE);
  while (last && is(after(last), "catch")) {
    last = closer_if(after(last->next), CPP_OPEN_PAREN);
    last = last ? closer_if(after(last), CPP_OPEN_BRACE) : NULL;
  }
  return last;
}

// The last token of a pragma, attribute, label or header at `t`, which a statement follows.
static token *last_of_prefix(token *t) {
  if (is(t, CPP_PRAGMA))
    return end_of_pragma(t);
  if (is(t, CPP_OPEN_SQUARE))
    return is(after(t), CPP_OPEN_SQUARE) ? closer_of(t) : NULL;
  if (is(t, "do") || (is(t, CPP_NAME) && is(after(t), CPP_COLON)))
    return is(t, "do") ? t : t->next;
  if (is(t, "case")) {
    while (!is(t, CPP_COLON) && !is(t, CPP_EOF))
      t = after_group(t);
    return is(t, CPP_EOF) ? NULL : t;
  }
  if (!is_among(word_of(t), {"if", "for", "while", "switch"}))
    return NULL;
  while (is(after(t), CPP_NOT) || is_among(word_of(t->next), {"constexpr", "consteval"}))
    t = t->next;
  return is(t, "consteval") ? t : closer_if(t->next, CPP_OPEN_PAREN);
}

static token *last_of_innermost(token *t, vec<open_statement> *open) {
  while (token *prefix = last_of_prefix(t)) {
    if (is(t, "if") || is(t, "do"))
      open->safe_push(is(t, "if") ? AWAITS_ELSE : AWAITS_WHILE);
    t = after(prefix);
  }
  return is(t, CPP_OPEN_BRACE)            ? closer_of(t)
         : is(t, "try") && lang_GNU_CXX() ? last_of_try(t)
                                          : find_semicolon(t);
}

token *last_of_statement(token *first) {
  auto_vec<open_statement, 16> open;
  token *last = last_of_innermost(first, &open);
  while (last && !open.is_empty()) {
    if (open.pop() == AWAITS_WHILE)
      last = find_semicolon(after(last));
    else if (is(after(last), "else"))
      last = last_of_innermost(after(last->next), &open);
  }
  return last;
}
