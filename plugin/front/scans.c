// SPDX-License-Identifier: GPL-3.0-or-later
// `scan init_complete`. An iteration's input phase always runs before its scan phase, so the
// initialisation phase becomes the start of the input phase:
//
//   { INITIALISATION                       { { SCAN }
//     #pragma omp scan init_complete
//     SCAN                                   #pragma omp scan exclusive(x)
//     #pragma omp scan exclusive(x)          { INITIALISATION
//     INPUT }                                  INPUT } }
#include "gcc/bridge.h"

#include "front/rewrite.h"

static token *next_scan(token *t, token *end) {
  while (t != end && !is_pragma(t, "scan", {}))
    t = is(t, CPP_PRAGMA) ? after(end_of_pragma(t)) : after_group(t);
  return t;
}

static bool creates_phase(const clause_tokens *c) {
  long holds = 1;
  if (c->arguments.first && check_one_expression(c) && !evaluate_tokens(c->arguments, &holds))
    sorry_at(c->name->value.src_loc, "the argument of %<init_complete%> must be made of literals");
  return holds;
}

static void move_initialisation(span body, const pragma *p) {
  static const clause_form forms[] = {{"init_complete", ARGUMENTS | NO_ARGUMENTS}, {}};
  token *second = next_scan(after(p->last), body.end);
  if (!check_clauses(p, forms))
    return;
  pragma separator;
  if (second != body.end)
    read_pragma(second, &separator);
  if (second == body.end || !clause_named(&separator, "exclusive"))
    return error_at(p->location, "expected a %<scan exclusive%> after %<scan init_complete%>");
  bool moves = creates_phase(&p->clauses[0]) && body.first != p->first;
  writer start = writer_before(body.first), middle = writer_before(second);
  writer input = {separator.last, p->location};
  put(&start, "{");
  put(&middle, "}");
  put(&input, "{");
  if (moves) {
    put_afresh(&input, {body.first, p->first});
    erase(body.first, p->first->previous);
  }
  writer end = writer_before(body.end);
  put(&end, "}");
}

static bool edit_body(span body) {
  token *first = next_scan(body.first, body.end);
  if (first == body.end)
    return false;
  pragma p;
  read_pragma(first, &p);
  edit_name_modifiers(&p);
  pragma edited;
  read_pragma(first, &edited);
  if (clause_named(&edited, "init_complete")) {
    move_initialisation(body, &edited);
    erase(edited.first, edited.last);
  }
  return true;
}

static bool has_inscan(const pragma *p) {
  for (const clause_tokens &c : p->clauses)
    if (is(c.name, "reduction") && !is_empty(c.arguments) && is(c.arguments.first, "inscan"))
      return true;
  return false;
}

void edit_scan_phases(pragma *p) {
  for (token *t = has_inscan(p) ? after(p->last) : NULL; t;) {
    if (is(t, "for") && is(after(t), CPP_OPEN_PAREN))
      t = after_group(t->next);
    else if (token *closer = is(t, CPP_OPEN_BRACE) ? closer_of(t) : NULL)
      t = edit_body({t->next, closer}) ? NULL : t->next;
    else
      return;
  }
}
