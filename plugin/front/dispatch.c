// SPDX-License-Identifier: GPL-3.0-or-later
// `dispatch`. The carrier is a `task` around the call, with a marker for each clause but `depend`.
#include "gcc/bridge.h"

#include "front/rewrite.h"

// Whether the tokens can be a call, perhaps after a cast: names, joined by `::`, `.` or `->`, with
// brackets and template arguments. `found` gets the first that cannot.
static bool is_postfix_expression(span s, token **found) {
  bool takes_name = true;
  for (token *t = s.first; t != s.end; t = after_group(t)) {
    *found = t;
    if (token *closer = template_closer(t, s.end, false))
      t = closer;
    else if (is(t, CPP_NAME) ? !takes_name
                             : !is(t, CPP_SCOPE) && !is(t, CPP_DOT) && !is(t, CPP_DEREF) &&
                                   (!is_opener(t) || (t == s.first && !is(t, CPP_OPEN_PAREN))))
      return false;
    else
      takes_name = is(t, CPP_NAME) ? is(t, "template") : !is_opener(t) || t == s.first;
  }
  *found = s.end;
  return is(s.end->previous, CPP_CLOSE_PAREN);
}

static bool check_call_statement(token *first) {
  static const char what[] = "a call, or the assignment of one, for 'dispatch',";
  token *last = last_of_statement(first), *found = first;
  if (!last || !is(last, CPP_SEMICOLON) || is(first, CPP_PRAGMA) ||
      is_among(word_of(first), {"if", "for", "while", "do", "switch", "return", "throw"}) ||
      (is(first, CPP_NAME) && is(first->next, CPP_NAME)))
    return expected(first, what);
  token *equals = find_outside_brackets({first, last}, CPP_EQ);
  return is_postfix_expression({equals ? equals->next : first, last}, &found) ||
         expected(found, what);
}

static bool check_dispatch_clause(const clause_tokens *c) {
  auto_vec<span, 4> names;
  return is_among(word_of(c->name), {"is_device_ptr", "has_device_addr", "interop"})
             ? read_names(c->arguments, &names)
             : is(c->name, "depend") || is(c->name, "nowait") || check_one_expression(c);
}

// `nowait` has no effect, as the call is never deferred.
static void put_dispatch_clause(writer *w, const clause_tokens *c) {
  w->location = c->name->value.src_loc;
  if (is(c->name, "depend")) {
    put_dependence(w, c);
  } else if (is(c->name, "is_device_ptr") || is(c->name, "interop")) {
    auto_vec<span, 4> names;
    split_list(c->arguments, &names);
    for (span name : names) {
      open_clause(w, is(c->name, "interop") ? MARK_INTEROP_OBJECT : MARK_DEVICE_PTR);
      put(w, is(c->name, "interop") ? ", & ( % )" : ", %", name);
      close_clause(w);
    }
  } else if (is(c->name, "has_device_addr")) { // Only `need_device_addr` would heed it.
    auto_vec<span, 4> names;
    split_list(c->arguments, &names);
    for (span name : names) {
      open_clause(w, MARK_ONLY_PARSED);
      put(w, ", sizeof ( % )", name);
      close_clause(w);
    }
  } else if (is(c->name, "device")) {
    open_clause(w, MARK_DEVICE);
    put_integer(w, c->arguments);
    close_clause(w);
  } else if (!is(c->name, "nowait")) {
    open_clause(w, is(c->name, "novariants") ? MARK_NOVARIANTS : MARK_NOCONTEXT);
    put_condition(w, c->arguments);
    close_clause(w);
  }
}

void replace_dispatch(pragma *p) {
  static const clause_form forms[] = {{"novariants", ARGUMENTS},
                                      {"nocontext", ARGUMENTS},
                                      {"device", ARGUMENTS},
                                      {"depend", ARGUMENTS | REPEATS},
                                      {"nowait", NO_ARGUMENTS},
                                      {"is_device_ptr", ARGUMENTS | REPEATS},
                                      {"interop", ARGUMENTS},
                                      {"has_device_addr", ARGUMENTS | REPEATS},
                                      {}};
  if (!check_clauses(p, forms))
    return;
  for (const clause_tokens &c : p->clauses)
    if (!check_dispatch_clause(&c))
      return;
  if (!check_call_statement(after(p->last)))
    return;
  writer w = {p->last, p->location};
  put(&w, "#task default ( shared )"); // Or C++ would look for copy constructors.
  put_clause(&w, MARK_DISPATCH);
  for (const clause_tokens &c : p->clauses)
    put_dispatch_clause(&w, &c);
  put(&w, "\n");
}
