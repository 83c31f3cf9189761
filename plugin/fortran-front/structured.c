// SPDX-License-Identifier: GPL-3.0-or-later
// The structured blocks that an older parser lacks: `scope`, `masked`, a BLOCK that is a whole
// construct, and the two halves around a `scan`.
#include "gcc/bridge.h"

#include "fortran-front/rewrite.h"

// ---- A BLOCK as the whole construct ----

static bool is_left_by_name(const statement *block, const statement *last) {
  phrase text = block->text, name = take_construct_name(&text);
  for (const statement *s = block; name.first && s != last; s = following(s)) {
    phrase action = action_of(s);
    if (take(&action, "exit") && spelling_of(action) == spelling_of(name))
      return true;
  }
  return false;
}

// gfortran 11 needs the `end` directive. 12 and 13 forget the BLOCK's name, unless another
// statement comes before it.
void loosen_block(split_directive *d) {
  statement *block = following(d->stmt);
  pen end = {is_block_statement(block) ? end_of_block(block) : NULL, d->stmt->home};
  if (!end.last || !(GFORTRAN_PARSES_51 ? is_left_by_name(block, end.last)
                                        : !find_end_directive(d->stmt, d->name)))
    return;
  phrase rest = d->written_name;
  take_directive_name(&rest);
  if (!end_directive_after(end.last, d->name))
    add_directive(&end, compose("end %s %p", d->name, rest));
  pen p = pen_before(block);
  add_statement(&p, compose("continue"));
}

// ---- scope and masked ----

// Puts another construct in the place of this one, after a note that says what it is.
static void carry_as(split_directive *d, const char *carrier, marker_tag tag, phrase operand) {
  statement *end = required_end_directive(d);
  if (!end)
    return erase_statement(d->stmt);
  rename_end_directive(end, carrier);
  d->written_name = compose(carrier);
  store_directive(d);
  pen p = pen_before(d->stmt);
  add_note(&p, make_note(NOTE_STATEMENT, tag, d->location), operand);
}

// `sections` has all its clauses.
void rewrite_scope(split_directive *d) {
  if (GFORTRAN_PARSES_51 && !clause_called(d, "firstprivate") && !clause_called(d, "allocate"))
    return;
  if (has_valid_clauses(d, {{"private", WITH_ARGUMENTS | REPEATABLE},
                            {"firstprivate", WITH_ARGUMENTS | REPEATABLE},
                            {"reduction", WITH_ARGUMENTS | REPEATABLE},
                            {"allocate", WITH_ARGUMENTS | REPEATABLE},
                            {"nowait", BARE}}))
    carry_as(d, "sections", MARK_SCOPE, {});
}

void rewrite_masked(split_directive *d) {
  if (!has_valid_clauses(d, {{"filter", WITH_ARGUMENTS}}))
    return;
  phrase filter = d->clauses.is_empty() ? phrase{} : d->clauses.pop().arguments;
  carry_as(d, "master", MARK_MASKED, filter);
}

// ---- scan ----

static statement *enclosing_loop(const statement *inner) {
  for (statement *s = preceding(inner); s && !ends_program_unit(s); s = preceding(s)) {
    const statement *last = end_of_do(s), *reached = s;
    while (last && reached != last && reached != inner)
      reached = following(reached);
    if (reached == inner)
      return s;
  }
  return NULL;
}

static void make_one_statement(statement *before, statement *after) {
  if (following(before) != after && following(following(before)) == after)
    return;
  pen p = {before, before->home};
  add_statement(&p, compose("if (.true.) then"));
  p = pen_before(after);
  add_statement(&p, compose("end if"));
}

// The label stays on the last statement of the body. Returns the END DO that now follows that.
static statement *end_without_label(statement *loop, statement *last) {
  do_statement written;
  parse_do(loop, &written);
  if (!written.variable.first)
    return last;
  phrase text = loop->text, name = take_construct_name(&text);
  set_text(loop, compose("%p%s do %p = %p", name, name.first ? ":" : "", written.variable,
                         written.bounds));
  if (is_statement_of(last, {"end do"}))
    set_text(last, compose("continue"));
  pen p = {last, last->home};
  return add_statement(&p, compose("end do %p", name));
}

// The parser wants exactly one statement on each side.
void rewrite_scan(split_directive *d) {
  statement *loop = enclosing_loop(d->stmt), *last = end_of_do(loop);
  if (!last)
    return;
  make_one_statement(loop, d->stmt);
  if (last->label && end_of_do(preceding(loop)) != last)
    last = end_without_label(loop, last);
  if (is_statement_of(last, {"end do"}))
    make_one_statement(d->stmt, last);
}
