// SPDX-License-Identifier: GPL-3.0-or-later
// `declare induction`. Its expressions are written out wherever it is used. The directive stays
// until the end of the file, to show its scope.
#include "gcc/bridge.h"

#include "fortran-front/rewrite.h"

static vec<inductor_text> inductors;

static bool is_intrinsic_type(phrase type) {
  return reads_one_of(take_name(&type), {"integer", "real", "complex", "logical", "double",
                                         "doubleprecision", "character"});
}

// Null for an intrinsic one.
static phrase name_of_type(phrase type) {
  phrase rest = type;
  if (take(&rest, "type") && starts_with(rest, "("))
    type = take_group(&rest);
  return is_intrinsic_type(type) ? phrase{} : type;
}

// A type for both, or `(type, step's type)`.
static bool read_types(const statement *s, phrase text, inductor_text *i) {
  auto_vec<phrase, 2> pair;
  phrase rest = text, both = take_group(&rest);
  split_at(both.first ? both : text, ',', &pair);
  if (pair.length() != (both.first ? 2u : 1u) || is_blank(pair[0]) || is_blank(pair.last()))
    return expected_at(s, text, "a type, or the types of the variable and of the step in brackets");
  phrase step = name_of_type(pair.last());
  i->type = name_of_type(pair[0]).first ? spelling_of(name_of_type(pair[0])) : NULL;
  i->step_type = step.first ? compose("type(%p)", step) : pair.last();
  return true;
}

void declare_induction(split_directive *d) {
  phrase rest = d->written_name;
  take_directive_name(&rest);
  phrase head = take_group(&rest);
  const letter *colon = find_separator(head, ':');
  const clause_text *inductor = clause_called(d, "inductor"),
                    *collector = clause_called(d, "collector");
  auto_vec<phrase, 2> types;
  if (!colon)
    expected_at(d->stmt, head, "an identifier, ':' and types, in brackets");
  else if (!inductor || !collector)
    expected_at(d->stmt, d->stmt->text, "the clauses 'inductor' and 'collector'");
  if (!colon || !inductor || !collector ||
      !has_valid_clauses(d, {{"inductor", WITH_ARGUMENTS}, {"collector", WITH_ARGUMENTS}}))
    return erase_statement(d->stmt);
  split_at({colon + 1, head.end}, ',', &types);
  unsigned before = inductors.length();
  for (phrase text : types) {
    inductor_text i = {d->stmt,
                       spelling_of({head.first, colon}),
                       NULL,
                       {},
                       inductor->arguments,
                       collector->arguments};
    if (read_types(d->stmt, text, &i))
      inductors.safe_push(i);
  }
  if (inductors.length() == before)
    erase_statement(d->stmt);
}

void erase_inductors(void) {
  for (const inductor_text &i : inductors)
    erase_statement(i.stmt);
}

// The text shows a derived type, and only if the file declares the variable.
const inductor_text *find_inductor(const statement *user, phrase identifier, phrase variable) {
  const char *type = inductors.is_empty() ? NULL : find_declared(user, variable).type;
  auto_vec<const inductor_text *, 2> found;
  scope_walk walk(user);
  for (const statement *s; !inductors.is_empty() && (s = walk.next());)
    for (const inductor_text &i : inductors)
      if (i.stmt == s && i.name == spelling_of(identifier) && i.type == type)
        found.safe_push(&i);
  if (found.length() > 1)
    sorry_at(location_of_part(user, variable),
             "omp-lite cannot choose among the inductions called %qs", found[0]->name);
  return found.is_empty() ? NULL : found[0];
}

void add_inductor(pen *p, const inductor_text *i, phrase variable) {
  phrase collector = substituted(i->collector, compose("omp_step"), compose(STEP_NAME));
  const letter *equals = find_separator(i->inductor, '=');
  phrase rest = i->inductor, first = take_name(&rest), step = compose("omp_step"),
         own = compose("omp_var");
  add_statement(p, compose("block"));
  add_statement(p, compose("%p :: " STEP_NAME ", %p", i->step_type, step));
  add_statement(p, compose("integer :: " NUMBER_NAME));
  add_statement(p, compose(STEP_NAME " = %p", step));
  add_statement(p, compose(NUMBER_NAME " = 0"));
  add_address_operand(p, variable);
  add_statement(p, compose("%p = %p", step,
                           substituted(collector, compose("omp_idx"), compose(NUMBER_NAME))));
  add_statement(p, compose("%s %p %p", equals ? "" : "call",
                           spelling_of(first) == spelling_of(own) ? variable : first,
                           substituted(rest, own, variable)));
  add_statement(p, compose("end block"));
}
