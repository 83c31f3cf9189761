// SPDX-License-Identifier: GPL-3.0-or-later
// `groupprivate`, whose variables read/noted-groupprivate.c knows by their names, and
// `dyn_groupprivate`.
#include "gcc/bridge.h"

#include "fortran-front/rewrite.h"

static vec<group_variable> variables;

const vec<group_variable> &group_variables(void) {
  return variables;
}

// A program may use the variable only on the devices that it names, so that changes nothing.
static bool check_clauses(split_directive *d) {
  const clause_text *type = clause_called(d, "device_type");
  return has_valid_clauses(d, {{"device_type", WITH_ARGUMENTS}}) &&
         (!type || reads_one_of(type->arguments, {"host", "nohost", "any"}) ||
          expected_at(d->stmt, type->arguments, "'host', 'nohost' or 'any'"));
}

void rewrite_groupprivate(split_directive *d) {
  phrase rest = d->written_name, unit_name = {}, arguments;
  take_directive_name(&rest);
  phrase list = take_group(&rest);
  const statement *unit = start_of_unit(d->stmt);
  bool is_in_module = unit && starts_module(unit);
  if (unit && !is_in_module)
    parse_procedure_header(unit, &unit_name, &arguments);
  auto_vec<phrase, 4> items;
  if ((list.first || expected_at(d->stmt, d->stmt->text, "a list of variables in brackets")) &&
      check_clauses(d))
    split_at(list, ',', &items);
  for (phrase item : items) {
    location_t location = location_of_part(d->stmt, item);
    if (starts_with(item, "/"))
      sorry_at(location, "%<groupprivate%> is not implemented for a common block");
    else if (!is_name(item) || !is_declared_in_scope(d->stmt, item))
      expected_at(d->stmt, item, "the name of a variable whose type this scope has declared");
    else
      variables.safe_push(
          {is_in_module ? module_name(unit) : spelling_of(unit_name), spelling_of(item), location});
  }
  if (is_in_module && !has_main_program(unit))
    warning_at(d->location, 0,
               "%<groupprivate%> does not apply in other files that use the module");
  erase_statement(d->stmt);
}

void rewrite_dyn_groupprivate(split_directive *d) {
  clause_text *c = clause_called(d, "dyn_groupprivate");
  if (!c || has_leaf(d->name, "data") || has_leaf(d->name, "update"))
    return;
  auto_vec<phrase, 2> modifiers;
  phrase size;
  list_modifiers(c, &modifiers, &size);
  bool is_valid = has_valid_form(d, c, WITH_ARGUMENTS), asks_for_fallback = false;
  for (phrase modifier : modifiers) {
    if (reads_one_of(modifier, {"fallback ( null )", "fallback ( default_mem )"}))
      asks_for_fallback = true;
    else if (!reads_one_of(modifier, {"cgroup", "fallback ( abort )"}))
      is_valid = expected_at(d->stmt, modifier,
                             "'cgroup', or 'fallback' with 'abort', 'null' or 'default_mem'");
  }
  pen p = pen_before(d->stmt);
  if (is_valid) {
    open_note(&p, make_note(NOTE_CLAUSE, MARK_GROUP_MEMORY, location_of_part(d->stmt, c->whole)));
    add_operand(&p, size);
    add_operand(&p, compose("%d", asks_for_fallback));
    close_note(&p);
  }
  set_clause(d, c, {});
}
