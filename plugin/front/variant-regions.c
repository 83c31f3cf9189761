// SPDX-License-Identifier: GPL-3.0-or-later
// `begin declare variant`. A region that cannot match is dropped. In any other, each function that
// is defined gets another name, and is made a variant of the one that it had:
//
//   int f(int x) { ... }       int f_variant(int x);
//                              #pragma omp declare variant(f_variant) match(...)
//                              int f(int x);
//                              int f_variant(int x) { ... }
//
// A member cannot be declared twice, so there a stand-in is the base, until variants/variants.c
// gives its variant to the member of that name and type.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "ir/names.h"
#include "front/rewrite.h"
#include "front/selector.h"
#include "variants/variants.h"

typedef auto_vec<trait_tokens, 8> trait_list;

static void define_variants(const pragma *begin, const trait_list &outer);

// Every file that includes a header must give its variants the same names.
static const char *variant_name(const token *name, const trait_list &traits) {
  hashval_t hash = 0;
  for (const trait_tokens &t : traits)
    hash = hash_of(t.whole, hash);
  return phrase("%s_variant_%08x", word_of(name), hash);
}

// ---- Finding the functions ----

static bool takes_parentheses(const token *t) {
  return is_among(word_of(t), {"__attribute__", "__attribute", "__typeof__", "__typeof", "typeof",
                               "decltype", "__decltype", "alignas", "_Alignas", "_Atomic",
                               "noexcept", "throw", "requires", "asm", "__asm__"});
}

static token *after_specifier(token *t, token *end) {
  token *closer = template_closer(t, end, true);
  return closer ? closer->next : after_group(t);
}

// In what precedes a `{`. Null if that does not declare a function.
static token *function_name(span head) {
  for (token *t = head.first; t != head.end; t = after_specifier(t, head.end)) {
    if (is(t, "operator"))
      return t;
    if (is(t, CPP_EQ))
      return NULL;
    if (!is(t, CPP_OPEN_PAREN) || t == head.first || takes_parentheses(t->previous))
      continue;
    if (is(t->next, CPP_MULT) || is(t->next, CPP_AND)) // As in `int (*f(void))[3]`.
      return function_name({t->next, closer_of(t) ?: t->next});
    return t->previous;
  }
  return NULL;
}

// ---- Declaring them ----

// The next declaration must not repeat them.
static void erase_default_arguments(span list) {
  auto_vec<span, 8> parameters;
  split_list(list, &parameters, true);
  for (span parameter : parameters)
    if (token *equals = find_outside_brackets(parameter, CPP_EQ))
      erase(equals, parameter.end->previous);
}

// In C, a result type may be defined there. The first declaration has done that.
static void erase_type_definition(span specifiers) {
  token *brace = lang_GNU_CXX() ? NULL : find_outside_brackets(specifiers, CPP_OPEN_BRACE);
  if (brace && brace != specifiers.first && closer_of(brace) &&
      is_among(word_of(brace->previous->previous), {"struct", "union", "enum"}))
    erase(brace, closer_of(brace));
}

static void put_declaration(writer *w, span head, token *name, const char *word) {
  put(w, "%", (span){head.first, name});
  put(w, word);
  token *opener = w->last;
  put(w, "% ;", (span){name->next, head.end});
  opener = opener->next;
  erase_default_arguments({opener->next, closer_of(opener)});
}

// A template's parameters, by name, in case the function's own do not show them all.
static void put_template_arguments(writer *w, span head) {
  token *closer =
      is(head.first, "template") ? template_closer(head.first->next, head.end, true) : NULL;
  auto_vec<span, 4> parameters;
  if (!closer)
    return;
  split_list({head.first->next->next, closer}, &parameters, true);
  for (span &parameter : parameters) {
    token *name = (find_outside_brackets(parameter, CPP_EQ) ?: parameter.end)->previous;
    put(w, &parameter == &parameters[0] ? "< %" : ", %", (span){name, name->next});
    if (is(name->previous, CPP_ELLIPSIS))
      put(w, "...");
  }
  put(w, ">");
}

static bool is_ordinary_member(span head, const token *name) {
  for (token *t = head.first; t != head.end; t = after_group(t))
    if (is_among(word_of(t), {"virtual", "override", "final", "friend", "template"}))
      return false;
  return !is(name, current_class_name() ?: "");
}

static const char *member_base_name(const char *renamed) {
  get_identifier(MEMBER_BASE_PREFIX); // Shows that the file has any.
  return phrase(MEMBER_BASE_PREFIX "%s", renamed);
}

static void make_variant(span head, token *name, const trait_list &traits) {
  if (!is(name, CPP_NAME) || is(name, "operator") ||
      (name != head.first && (is(name->previous, CPP_SCOPE) || is(name->previous, CPP_COMPL))))
    return sorry_at(name->value.src_loc, "with this GCC, %<begin declare variant%> cannot define "
                                         "an operator, a specialisation or a qualified name");
  bool is_member = is_in_class_body();
  if (is_member && !is_ordinary_member(head, name))
    return sorry_at(name->value.src_loc,
                    "with this GCC, %<begin declare variant%> cannot define "
                    "a constructor, a friend, a member template or a virtual function");
  const char *renamed = variant_name(name, traits);
  writer w = {is_member ? closer_of(head.end) ?: head.end : head.first->previous,
              name->value.src_loc};
  if (!is_member) {
    put_declaration(&w, head, name, renamed);
    erase_type_definition({head.first, name});
  }
  token *before = w.last;
  put(&w, phrase("#declare variant ( %s", renamed));
  put_template_arguments(&w, head);
  put(&w, ") match (");
  put_selector(&w, traits);
  put(&w, ") \n");
  before->next->is_final = false;
  put_declaration(&w, head, name, is_member ? member_base_name(renamed) : word_of(name));
  respell(name, renamed);
}

static bool opens_scope(span head) {
  return is(head.first, "namespace") || is(head.end->previous, CPP_STRING) ||
         (is(head.first, "inline") && is(head.first->next, "namespace"));
}

// Returns what follows the pragma, or the region that it opens.
static token *pass_pragma(token *t, const trait_list &traits) {
  pragma inner;
  read_pragma(t, &inner);
  if (!is_pragma(t, "begin", {"declare", "variant"}))
    return after(inner.last);
  token *end = find_end(&inner, {"declare", "variant"});
  token *next = after(end ? end_of_pragma(end) : inner.last);
  if (end)
    define_variants(&inner, traits);
  erase(inner.first, inner.last);
  return next;
}

static void rename_functions(span code, const trait_list &traits) {
  for (token *first = code.first, *t = first; t != code.end && !is(t, CPP_EOF);) {
    if (is(t, CPP_PRAGMA)) {
      first = t = pass_pragma(t, traits);
    } else if (is(t, CPP_SEMICOLON) || is(t, CPP_CLOSE_BRACE) ||
               (is(t, CPP_COLON) &&
                is_among(word_of(t->previous), {"public", "protected", "private"})) ||
               (is(t, CPP_OPEN_BRACE) && opens_scope({first, t}))) {
      first = t = after(t);
    } else if (token *name = is(t, CPP_OPEN_BRACE) ? function_name({first, t}) : NULL) {
      token *next = after_group(t);
      make_variant({first, t}, name, traits);
      first = t = next;
    } else {
      t = after_group(t);
    }
  }
}

// ---- The region ----

// Those of the regions around it come after its own.
static bool read_match(const pragma *p, const trait_list &outer, trait_list *traits) {
  static const clause_form forms[] = {{"match", ARGUMENTS}, {}};
  const clause_tokens *match = clause_named(p, "match");
  if (!check_clauses(p, forms, 3))
    return false;
  if (!match)
    return expected(p->last, "a 'match' clause");
  if (!read_selector(match->arguments, traits))
    return false;
  for (const trait_tokens &t : outer) {
    bool is_repeated = false;
    for (const trait_tokens &own : *traits)
      is_repeated |= strcmp(own.set, t.set) == 0 && hash_of(own.whole, 0) == hash_of(t.whole, 0);
    if (!is_repeated)
      traits->safe_push(t);
  }
  return true;
}

// A construct is matched at each call, and a condition does not make the code any less valid.
static bool can_match(const trait_list &traits) {
  trait_list fixed;
  for (const trait_tokens &t : traits)
    if (is_among(t.set, {"device", "implementation"}))
      fixed.safe_push(t);
  return judge_selector(fixed, OUTSIDE_FUNCTIONS) != NEVER;
}

static void define_variants(const pragma *begin, const trait_list &outer) {
  token *end = find_end(begin, {"declare", "variant"});
  if (!end)
    return;
  trait_list traits;
  if (!read_match(begin, outer, &traits) || !can_match(traits))
    return erase(begin->last->next, end_of_pragma(end));
  rename_functions({begin->last->next, end}, traits);
  erase(end, end_of_pragma(end));
}

void replace_begin_declare_variant(pragma *p) {
  p->name = "begin declare variant";
  if (!is_at_file_scope() && !(lang_GNU_CXX() && is_in_class_body()))
    sorry_at(p->location, "with this GCC, %qs must be outside any function", p->name);
  define_variants(p, trait_list());
}
