// SPDX-License-Identifier: GPL-3.0-or-later
// The `induction` clause. As in front/induction.c, its variable is
// lastprivate, and an iteration starts by giving it the value of the closed form:
//
//   NOTE(INDUCTION, x, step)
//   !$omp do lastprivate(x)
//   do ...
//     NOTE(CLOSED_FORM) { x, first + step * number }
//
// read/noted-inductions.c gives those three their values, and assigns the result.
#include "gcc/bridge.h"

#include "fortran-front/rewrite.h"

struct induction_text {
  phrase variable, identifier, step;
  bool is_strict;
  const inductor_text *declared; // Null if it is built in.
  int number;                    // In the file.
};

static bool read_modifiers(const statement *s, phrase list, induction_text *i) {
  auto_vec<phrase, 4> modifiers;
  split_at(list, ',', &modifiers);
  i->identifier = modifiers.pop();
  bool has_kind = false;
  for (phrase modifier : modifiers) {
    phrase rest = modifier;
    if (!has_kind && (has_kind = reads_one_of(modifier, {"strict", "relaxed"})))
      i->is_strict = reads(modifier, "strict");
    else if (i->step.first || !take(&rest, "step") || is_blank(i->step = take_group(&rest)) ||
             !is_blank(rest))
      return expected_at(s, modifier, "one 'step(...)', and at most one 'strict' or 'relaxed'");
  }
  return i->step.first || expected_at(s, list, "'step(...)'");
}

static bool read_induction(const statement *s, const clause_text *c, vec<induction_text> *all) {
  static int count;
  const letter *colon = find_separator(c->arguments, ':');
  if (!colon)
    return expected_at(s, c->whole, "'(step(...), identifier: variables)'");
  induction_text i = {};
  auto_vec<phrase, 4> items;
  split_at({colon + 1, c->arguments.end}, ',', &items);
  if (!read_modifiers(s, {c->arguments.first, colon}, &i))
    return false;
  for (phrase item : items) {
    if (!is_name(item))
      return expected_at(s, item, "the name of a variable");
    i.variable = item;
    i.declared = find_inductor(s, i.identifier, item);
    i.number = count++;
    if (!i.declared && !reads_one_of(i.identifier, {"+", "*"}))
      return expected_at(
          s, i.identifier,
          "'+', '*', or an induction that this file declares for the variable's type");
    all->safe_push(i);
  }
  return true;
}

// The first values are taken just before the directive, by whoever meets it.
static bool check_directive(const split_directive *d, location_t location) {
  if (!is_loop_directive(d->name) || is_transformation_name(d->name) || has_leaf(d->name, "loop"))
    error_at(location,
             "%<induction%> is valid only on %<do%>, %<simd%>, %<distribute%> and %<taskloop%>");
  else if (startswith(d->name, "distribute") || startswith(d->name, "target") ||
           is_teams_of_target(d))
    sorry_at(location, "in Fortran, %<induction%> is not implemented with %<target%>, or on a "
                       "%<distribute%> apart from its %<teams%>");
  else
    return true;
  return false;
}

static bool find_loops(split_directive *d, vec<statement *> *loops) {
  const clause_text *collapse = clause_called(d, "collapse");
  long depth = collapse ? number_in(collapse->arguments) : 1;
  for (statement *s = following(d->stmt);
       (long)loops->length() < depth && is_counted_loop(s) && end_of_do(s); s = following(s))
    loops->safe_push(s);
  if (depth < 1 || (long)loops->length() < depth)
    sorry_at(d->location, "%<induction%> needs a perfect nest of DO loops, with no transformation, "
                          "and a literal in %<collapse%>");
  return depth > 0 && (long)loops->length() == depth;
}

static void add_built_in_form(pen *p, phrase x, bool is_product) {
  open_scope(p,
             compose(FIRST_NAME " => (%p), " STEP_NAME " => (%p), " NUMBER_NAME " => (0_8)", x, x));
  add_operand(p, x);
  add_operand(p, compose(FIRST_NAME " %s " STEP_NAME " %s " NUMBER_NAME, is_product ? "*" : "+",
                         is_product ? "**" : "*"));
  close_note(p);
}

static void add_closed_form(pen *p, const statement *s, const induction_text *i,
                            closed_form_use use) {
  note n = make_note(NOTE_CLOSED_FORM, NO_MARKER, location_of_part(s, i->variable));
  n.index = i->number;
  n.count = use;
  phrase x = compose("%s", spelling_of(i->variable));
  open_note(p, n);
  if (i->declared)
    add_inductor(p, i->declared, x);
  else
    add_built_in_form(p, x, reads(i->identifier, "*"));
  close_note(p);
}

// Whatever the body does to a `strict` one, its last value is one step on from the last
// iteration's. New headers go around the body, so that no CYCLE passes over that.
static void enclose_body(const vec<statement *> &loops, pen *start, pen *finish) {
  *start = pen_before(loops[0]);
  *finish = {end_of_do(loops[0]), loops[0]->home};
  pen ends = {finish->last = add_statement(finish, compose("continue")), finish->home};
  auto_vec<statement *, 4> lasts;
  for (statement *loop : loops) {
    do_statement written;
    parse_do(loop, &written);
    lasts.safe_push(end_of_do(loop));
    add_statement(start, compose("do %p = %p", written.variable, written.bounds))->home =
        loop->home;
  }
  for (unsigned level = loops.length(); level-- > 0;) {
    add_statement(&ends, compose("end do"));
    dissolve_loop(loops[level], lasts[level], level == loops.length() - 1);
  }
}

// With `firstprivate` too, the threads have all read the original before one writes it.
static void add_first_value(split_directive *d, const induction_text *i) {
  note n = make_note(NOTE_INDUCTION, NO_MARKER, location_of_part(d->stmt, i->variable));
  n.index = i->number;
  n.count = i->declared != NULL;
  pen p = pen_before(d->stmt);
  open_note(&p, n);
  for (phrase operand : {i->variable, i->step})
    (i->declared ? add_address_operand : add_operand)(&p, operand);
  close_note(&p);
  append_clause(d, compose("lastprivate(%p)", i->variable));
  if (has_leaf(d->name, "do") && !has_leaf(d->name, "distribute"))
    append_clause(d, compose("firstprivate(%p)", i->variable));
}

void rewrite_inductions(split_directive *d) {
  const clause_text *first = clause_called(d, "induction");
  if (!first)
    return;
  auto_vec<induction_text, 4> all;
  auto_vec<statement *, 4> loops;
  bool is_valid = check_directive(d, location_of_part(d->stmt, first->whole));
  for (clause_text &c : d->clauses) {
    if (strcmp(c.name, "induction") == 0) {
      is_valid = is_valid && read_induction(d->stmt, &c, &all);
      set_clause(d, &c, {});
    }
  }
  if (!is_valid || !find_loops(d, &loops))
    return;
  pen start = {loops.last(), d->stmt->home}, finish = {};
  for (const induction_text &i : all)
    if (i.is_strict && !finish.last)
      enclose_body(loops, &start, &finish);
  for (const induction_text &i : all) {
    add_first_value(d, &i);
    add_closed_form(&start, d->stmt, &i, i.is_strict ? IN_EACH_ITERATION : AT_START_OF_CHUNK);
    if (i.is_strict)
      add_closed_form(&finish, d->stmt, &i, AFTER_LAST_ITERATION);
  }
}
