// SPDX-License-Identifier: GPL-3.0-or-later
// The `declare variant` directives that an older gfortran loses, in an interface block, or refuses,
// for their `append_args`. read/noted-variants.c knows their procedures by name.
#include "gcc/bridge.h"

#include "fortran-front/rewrite.h"

static vec<named_variant> variants;

const vec<named_variant> &named_variants(void) {
  return variants;
}

// `rest` follows the arguments in a header.
static const char *symbol_of(phrase name, phrase rest) {
  phrase binding = {find_word(rest, "bind").end, rest.end};
  if (!binding.first)
    return external_symbol(spelling_of(name));
  auto_vec<char, 64> label;
  for (; binding.first != binding.end; binding.first++)
    if (binding.first->is_quoted && !strchr("\"' ", binding.first->value))
      label.safe_push(binding.first->value);
  label.safe_push('\0');
  return label[0] ? IDENTIFIER_POINTER(get_identifier(label.address())) : spelling_of(name);
}

// The first statement of the module or procedure that contains this one, or null.
static const statement *host_of(const statement *header) {
  scope_walk walk(header);
  for (const statement *s; (s = walk.next());)
    if (starts_unit(s))
      return s;
  return NULL;
}

// Returns false unless it is an external procedure, or one of a module.
static bool describe(const statement *header, named_procedure *p) {
  phrase name, arguments;
  if (!header || !parse_procedure_header(header, &name, &arguments) ||
      starts_with(header->text, "module "))
    return false;
  const statement *host = is_in_interface(header) ? NULL : host_of(header);
  if (host && !starts_module(host))
    return false;
  *p = {host ? module_name(host) : NULL, spelling_of(name),
        symbol_of(name, {arguments.end ?: name.end, header->text.end})};
  return true;
}

// The nearest in a scope that `user` sees, or else the first in the file.
static const statement *find_procedure(const statement *user, phrase wanted) {
  phrase name, arguments;
  auto is_it = [&](const statement *s) {
    return parse_procedure_header(s, &name, &arguments) && spelling_of(name) == spelling_of(wanted);
  };
  const statement *start = user;
  while (preceding(start) && !starts_module(start))
    start = preceding(start);
  for (const statement *s = start; s; s = following(s))
    if (is_it(s))
      return s;
  while ((start = preceding(start)) && !is_it(start))
    continue;
  return start;
}

static bool read_literals(const vec<phrase> &operands, vec<long> *values) {
  for (phrase operand : operands)
    if (*values->safe_push(reads(operand, ".true.")    ? 1
                           : reads(operand, ".false.") ? 0
                                                       : number_in(operand)) < 0)
      return false;
  return true;
}

static void read_appended(const statement *s, phrase list, vec<int> *appended) {
  auto_vec<phrase, 2> operations;
  split_at(list, ',', &operations);
  for (phrase operation : operations) {
    phrase rest = operation, types = take(&rest, "interop") ? take_group(&rest) : phrase{};
    int target, targetsync;
    if ((types.first && is_blank(rest)) || expected_at(s, operation, "'interop(...)'"))
      if (read_interop_types(s, types, &target, &targetsync))
        appended->safe_push(target * GOMP_INTEROP_TARGET | targetsync * GOMP_INTEROP_TARGETSYNC);
  }
}

static void list_dummies(const statement *header, vec<phrase> *dummies) {
  phrase name, arguments;
  if (parse_procedure_header(header, &name, &arguments) && !is_blank(arguments))
    split_at(arguments, ',', dummies);
}

static bool is_passed_by_value(const statement *header, phrase dummy) {
  for (const statement *s = following(header); s && is_specification(s); s = following(s)) {
    phrase entities = {find_word(s->text, "value").end, s->text.end};
    if (entities.first && find_word(entities, spelling_of(dummy)).first)
      return true;
  }
  return false;
}

bool name_variant(split_directive *d, phrase selector, phrase appended, long pointers) {
  phrase rest = d->written_name;
  take_directive_name(&rest);
  phrase variant = take_group(&rest);
  take_construct_name(&variant); // That of the base.
  const statement *base = start_of_unit(d->stmt), *header = find_procedure(d->stmt, variant);
  named_variant v = {};
  selector_text text;
  if (!describe(base, &v.base) || !describe(header, &v.variant) ||
      !parse_selector(d->stmt, selector, &text) || !read_literals(text.operands, &v.operands))
    return false;
  if (appended.first)
    read_appended(d->stmt, appended, &v.appended);
  v.location = d->location;
  v.traits = text.traits;
  v.pointers = pointers;
  auto_vec<phrase> own, other;
  list_dummies(base, &own);
  list_dummies(header, &other);
  v.kept = own.length();
  if (other.length() != own.length() + v.appended.length()) {
    if (appended.first && !seen_error())
      error_at(d->location,
               "variant %qs must have the arguments of %qs, and those that are appended",
               v.variant.name, v.base.name);
    return appended.first;
  }
  for (unsigned i = 0; i < MIN(v.appended.length(), (unsigned)MAX_ADJUSTED); i++)
    v.by_value |= (long)is_passed_by_value(header, other[v.kept + i]) << i;
  if (text.matches != NEVER_MATCHES)
    variants.safe_push(v);
  return true;
}

// These are no warnings, which -Werror would turn against a program that gfortran accepts.
void tell_if_variant_is_lost(const split_directive *d, bool is_named) {
  const statement *base = start_of_unit(d->stmt), *host = base ? host_of(base) : NULL;
  if (!is_named && is_in_interface(d->stmt))
    inform(d->location,
           "with this GCC, %<declare variant%> in an interface block is ignored, unless this file "
           "declares the variant and the selector has only literals");
  else if (host && starts_module(host) && !has_main_program(host))
    inform(d->location,
           "with this GCC, %<declare variant%> does not apply in other files that use the module");
}
