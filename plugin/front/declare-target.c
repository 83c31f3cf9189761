// SPDX-License-Identifier: GPL-3.0-or-later
// In OpenMP 6.0, `declare_target` with no list is about the declaration that follows it. The older
// directive starts a region instead, so this one does too if it has an `end`.
#include "gcc/bridge.h"

#include "front/rewrite.h"

static bool is_bare(token *t) {
  return is_pragma(t, "declare_target", {}) && is(after(t), CPP_PRAGMA_EOL);
}

static bool opens_region(token *t) {
  return is_pragma(t, "begin", {"declare", "target"}) ||
         (is_pragma(t, "declare", {"target"}) && is(after(t->next), CPP_PRAGMA_EOL));
}

static bool has_end(const pragma *p) {
  unsigned depth = 0;
  for (token *t = after(p->last); !is(t, CPP_EOF) && !is_bare(t); t = after(t)) {
    part_second_word(t);
    if (opens_region(t))
      depth++;
    else if (is_pragma(t, "end", {"declare", "target"}) && depth-- == 0)
      return true;
  }
  return false;
}

// Its semicolon, or the end of a function's body. Null if there is neither.
static token *last_of_declaration(token *t) {
  bool has_parameters = false, has_value = false, is_template = false;
  for (; !is(t, CPP_EOF) && !is(t, CPP_CLOSE_BRACE);
       t = is(t, CPP_PRAGMA) ? after(end_of_pragma(t)) : after_group(t)) {
    if (is(t, CPP_SEMICOLON))
      return t;
    if (is(t, CPP_OPEN_BRACE) && has_parameters && !has_value)
      return closer_of(t);
    has_parameters |= is(t, CPP_OPEN_PAREN);
    is_template |= is(t, "template"); // Its parameters may have defaults.
    has_value |= is(t, CPP_EQ) && !is_template && !is(t->previous, "operator");
  }
  return NULL;
}

void end_after_declaration(const pragma *p) {
  token *last = is_bare(p->first) && !has_end(p) ? last_of_declaration(after(p->last)) : NULL;
  writer w = {last, p->location};
  if (last)
    put(&w, "#end declare target \n");
}
