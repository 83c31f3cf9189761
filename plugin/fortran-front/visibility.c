// SPDX-License-Identifier: GPL-3.0-or-later
// Finds where a scope may get names that the file does not show, from modules compiled elsewhere.
#include "gcc/bridge.h"

#include "fortran-front/rewrite.h"

bool is_assignment(const statement *s) {
  const letter *equals = find_separator(s->text, '=');
  return equals && !find_separator({s->text.first, equals}, ',') &&
         !find_separator({s->text.first, equals}, ':');
}

bool is_statement_of(const statement *s, std::initializer_list<const char *> keywords) {
  phrase text = s->text;
  for (const char *keyword : keywords)
    if (!s->is_directive && starts_with(text, keyword) && !is_assignment(s))
      return !take_construct_name(&text).first;
  return false;
}

bool parse_use(const statement *s, use_statement *use) {
  phrase p = s->text;
  if (!is_statement_of(s, {"use"}))
    return false;
  take(&p, "use");
  if (take(&p, ","))
    take_name(&p);
  take(&p, "::");
  use->module = spelling_of(take_name(&p));
  use->has_only = take(&p, ", only :");
  use->items = p;
  return true;
}

bool has_main_program(const statement *s) {
  while (s && !is_statement_of(s, {"program"}))
    s = following(s);
  return s;
}

bool starts_module(const statement *s) {
  phrase p = s->text;
  return !s->is_directive && take(&p, "module") && is_name(p);
}

const char *module_name(const statement *start) {
  phrase p = start->text;
  take(&p, "module");
  return spelling_of(p);
}

const statement *find_module(const statement *s, const char *module) {
  do
    s = preceding(s);
  while (s && !(starts_module(s) && strcmp(module_name(s), module) == 0));
  return s;
}

const statement *end_of_scope(const statement *s) {
  int interfaces = 0;
  bool has_contained = false;
  while ((s = following(s))) {
    interfaces += is_statement_of(s, {"interface", "abstract interface"}) -
                  is_statement_of(s, {"end interface"});
    has_contained |= reads(s->text, "contains");
    if (is_statement_of(s, {"end module", "end submodule", "end program"}) ||
        (!has_contained && interfaces <= 0 && ends_program_unit(s)))
      break;
  }
  return s;
}

static bool may_take(const statement *s, const char *name);

// It does not pass the name on, unless the file shows that.
static bool is_known_module(const statement *s, const char *module, const char *name) {
  if (is_one_of(module, {"omp_lib", "omp_lib_kinds", "openacc", "mpi", "mpi_f08"}) ||
      startswith(module, "iso_") || startswith(module, "ieee_"))
    return true;
  const statement *user = s;
  if (!(s = find_module(s, module)))
    return !module_may_have(module, name);
  while ((s = following(s)) != user && (s->is_directive || is_statement_of(s, {"use"})))
    if (may_take(s, name))
      return false;
  return true;
}

static bool may_take(const statement *s, const char *name) {
  use_statement use;
  phrase p = s->text;
  if (parse_use(s, &use))
    return !use.has_only && !is_known_module(s, use.module, name);
  if (!is_statement_of(s, {"submodule ("}) || !take(&p, "submodule ("))
    return false;
  const char *parent = spelling_of(take_name(&p)); // Its file lacks the names that are private.
  return !find_module(s, parent) || !is_known_module(s, parent, name) || take(&p, ":");
}

static bool is_in_scope_of(const statement *s, const statement *start) {
  const statement *end = end_of_scope(start);
  while (start != end && start != s)
    start = following(start);
  return start == s;
}

bool may_see_unseen_name(const statement *s, const char *name) {
  for (const statement *next = s; next && (next->is_directive || is_statement_of(next, {"use"}));
       next = following(next))
    if (may_take(next, name))
      return true;
  for (const statement *earlier = preceding(s); earlier; earlier = preceding(earlier))
    if (is_statement_of(earlier, {"use", "submodule ("}) && is_in_scope_of(s, earlier) &&
        may_take(earlier, name))
      return true;
  return false;
}
