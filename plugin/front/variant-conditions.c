// SPDX-License-Identifier: GPL-3.0-or-later
// A `condition` in `declare variant` that may not be a constant, which only the parser can tell. If
// it is none, the parser is given a true one, whose score has the number of a function for the real
// one. variants/context.c calls that.
//
//   enum { known = __builtin_constant_p(c) };
//   static bool condition_7(void) { return known || c; }
//   #pragma omp declare variant(v) match(user = {condition(score(known ? 0 : 7 << 32): known ? c :
//   1)})
#include "gcc/bridge.h"

#include "ir/region.h"
#include "ir/names.h"
#include "front/rewrite.h"

static bool ends_declarator(const token *t) {
  return is(t, CPP_SEMICOLON) || is(t, CPP_OPEN_BRACE) || is(t, CPP_EOF);
}

token *declaration_after(const pragma *p) {
  token *first = after(p->last);
  while (is(first, CPP_PRAGMA))
    first = after(end_of_pragma(first));
  return first;
}

// A newer parser takes any condition, but not in a template.
static bool needs_constant(const pragma *p) {
  return !PARSES_DISPATCH || is_in_class_body() || is(declaration_after(p), "template");
}

// As a template's parameter, or as a member of the class that qualifies the function.
static bool may_be_brought_in(const pragma *p, const char *name) {
  token *first = declaration_after(p);
  for (token *t = first; !ends_declarator(t); t = after_group(t))
    if ((is(first, "template") && is(t, name)) ||
        (is(t, CPP_OPEN_PAREN) && is(t->previous->previous, CPP_SCOPE)))
      return true;
  return false;
}

// The function comes before the declaration, so cannot see what that declares.
static bool suits_function(const pragma *p, span condition) {
  bool has_names = false;
  for (token *t = condition.first; t != condition.end; t = t->next) {
    if (!is(t, CPP_NAME) || is(t, "true") || is(t, "false"))
      continue;
    if (is(t, "this") || is(t, "score") || startswith(word_of(t), STAND_IN_PREFIX) ||
        parameter_number(p, word_of(t)) || may_be_brought_in(p, word_of(t)))
      return false;
    has_names = true;
  }
  return has_names;
}

// Two files give a class's function the same name only if it has the same condition.
static long number_for(span condition, int stand_in) {
  return hash_of(condition, stand_in) % INT_MAX + 1;
}

static void move_condition(writer *before, const clause_tokens *trait) {
  span condition = properties_of(trait);
  int is_known = new_stand_in();
  long number = number_for(condition, is_known);
  before->location = trait->name->value.src_loc;
  put(before, "enum { %v = __builtin_constant_p ( ( % ) ? 1 : 0 ) } ;", is_known, condition);
  put(before, phrase("static __inline__ __attribute__ ( ( __used__ ) ) int " CONDITION_PREFIX
                     "%ld ( void )",
                     number));
  put(before, "{ return %v != 0 || ( % ) ; }", is_known, condition);
  writer w = {trait->last, before->location};
  put(&w, "condition ( score ( ( %v != 0 ? 0 : %d )", is_known, number << CONDITION_SHIFT);
  if (condition.first != trait->arguments.first)
    put(&w, "+ %", (span){trait->arguments.first->next, condition.first->previous});
  put(&w, ") : %v == 0 || ( % ) )", is_known, condition);
  erase(trait->name, trait->last);
}

// Nothing can stand between the pragmas of one declaration, so the first sees to them all.
void edit_variant_conditions(pragma *p) {
  if (!is_among(word_of(p->first->next), {"variant", "simd"}) || !needs_constant(p) ||
      !(is_at_file_scope() || (lang_GNU_CXX() && is_in_class_body())))
    return;
  writer before = writer_before(p->first);
  for (token *t = p->first; startswith(pragma_name(t), "declare"); t = after(end_of_pragma(t))) {
    pragma next;
    clause_tokens trait;
    read_pragma(t, &next);
    if (is(next.last, CPP_EOF))
      return;
    if (!is_replaced_variant(&next) && find_trait(&next, "user", "condition", &trait) &&
        suits_function(&next, properties_of(&trait)))
      move_condition(&before, &trait);
  }
}
