// SPDX-License-Identifier: GPL-3.0-or-later
// The forms of `atomic` that no gfortran parses: a BLOCK around its statements, and a comparison
// by order.
#include "gcc/bridge.h"

#include "fortran-front/rewrite.h"

static void remove_block(const split_directive *d) {
  statement *block = following(d->stmt);
  statement *last = is_block_statement(block) ? end_of_block(block) : NULL;
  if (!last || block->label || last->label || is_specification(following(block)))
    return;
  pen p = {last, last->home};
  if (!end_directive_after(last, "atomic"))
    add_directive(&p, compose("end atomic"));
  erase_statement(block);
  erase_statement(last);
}

// For `a < b` or `b > a`.
static bool parse_ordering(phrase test, phrase *lesser, phrase *greater) {
  for (const letter *l = test.first; l != test.end; l++) {
    phrase left = {test.first, l}, right = {l, test.end};
    bool is_less = take(&right, "<") || take(&right, ".lt.");
    if (!(is_less || take(&right, ">") || take(&right, ".gt.")) || !has_closed_brackets(left))
      continue;
    *lesser = is_less ? left : right;
    *greater = is_less ? right : left;
    return !starts_with(right, "=");
  }
  return false;
}

// `if (x < e) x = e` becomes `x = max(x, e)`. Returns whether it had such a form.
static bool rewrite_ordering(statement *s) {
  phrase action = s ? s->text : phrase{}, lesser, greater;
  if (!s || s->is_directive || !take(&action, "if") ||
      !parse_ordering(take_group(&action), &lesser, &greater))
    return false;
  statement *inner = reads(action, "then") ? following(s) : NULL;
  statement *last = inner ? following(inner) : NULL;
  if (last && reads(last->text, "end if"))
    action = inner->text;
  const letter *equals = find_separator(action, '=');
  if (!equals)
    return false;
  phrase variable = {action.first, equals}, value = {equals + 1, action.end};
  bool raises = spelling_of(variable) == spelling_of(lesser);
  if (spelling_of(variable) != spelling_of(raises ? lesser : greater) ||
      spelling_of(value) != spelling_of(raises ? greater : lesser))
    return false;
  set_text(s, trimmed(compose("%p = %s(%p, %p)", variable, raises ? "max" : "min",
                              raises ? lesser : greater, value)));
  if (inner) {
    erase_statement(inner);
    erase_statement(last);
  }
  return true;
}

void rewrite_atomic(split_directive *d) {
  remove_block(d);
  statement *first = following(d->stmt);
  if (!first || !clause_called(d, "compare") ||
      !(rewrite_ordering(first) ||
        (clause_called(d, "capture") && rewrite_ordering(following(first)))))
    return;
  // An update that always stores can have no spurious failure. It needs an order as strong as both.
  const clause_text *fail = clause_called(d, "fail");
  bool is_strongest = fail && !reads(fail->arguments, "relaxed");
  for (clause_text &c : d->clauses)
    if (is_one_of(c.name, {"compare", "weak", "fail"}) ||
        (is_strongest &&
         is_one_of(c.name, {"seq_cst", "acq_rel", "acquire", "release", "relaxed"})))
      set_clause(d, &c, {});
  if (is_strongest)
    append_clause(d, compose("seq_cst"));
  pen p = pen_before(d->stmt);
  add_note(&p, make_note(NOTE_ORDERING, NO_MARKER, d->location));
}
