// SPDX-License-Identifier: GPL-3.0-or-later
// The requirements that an older gfortran lacks or refuses, and `device(ancestor:)`, which needs
// one of them. Our runtime is told by lower/items/map-names.c.
#include "gcc/bridge.h"

#include "fortran-front/rewrite.h"

static const struct fortran_requirement {
  const char *name;
  bool is_native;
  int mask;
} requirements[] = {
    {"unified_shared_memory", GFORTRAN_PARSES_52, OMP_REQUIRES_UNIFIED_SHARED_MEMORY},
    {"unified_address", GFORTRAN_PARSES_52, OMP_REQUIRES_UNIFIED_ADDRESS},
    {"reverse_offload", GFORTRAN_PARSES_52, OMP_REQUIRES_REVERSE_OFFLOAD},
    {"self_maps", GFORTRAN_PARSES_SELF_MAPS, OMP_REQUIRES_UNIFIED_SHARED_MEMORY},
    {"dynamic_allocators", GFORTRAN_PARSES_52, OMP_REQUIRES_DYNAMIC_ALLOCATORS},
};

static vec<const char *> required;

static const fortran_requirement *find_requirement(const char *name) {
  for (const fortran_requirement &row : requirements)
    if (strcmp(row.name, name) == 0)
      return &row;
  return NULL;
}

bool is_requirement_name(const char *name) {
  return find_requirement(name);
}

bool has_been_required(const char *word) {
  for (const char *earlier : required)
    if (strcmp(earlier, word) == 0)
      return true;
  return false;
}

static bool follows_target_construct(const statement *s) {
  while ((s = preceding(s)) && !ends_program_unit(s))
    if (startswith(directive_name_of(s), "target"))
      return true;
  return false;
}

static void take_requirement(split_directive *d, clause_text *c, const fortran_requirement *row) {
  location_t location = location_of_part(d->stmt, c->whole);
  for (const clause_text *later = c + 1; later != d->clauses.end(); later++)
    if (later->name == c->name)
      error_at(location_of_part(d->stmt, later->whole), "too many %qs clauses", c->name);
  if (follows_target_construct(d->stmt))
    error_at(location, "%qs must be required before any %<target%> construct", c->name);
  omp_requires_mask = (enum omp_requires)(omp_requires_mask | row->mask);
  set_clause(d, c, {});
}

void rewrite_requires(split_directive *d) {
  unsigned taken = 0;
  for (clause_text &c : d->clauses) {
    const fortran_requirement *row = c.arguments.first ? NULL : find_requirement(c.name);
    required.safe_push(c.arguments.first ? spelling_of(c.arguments) : c.name);
    if (row && !row->is_native) {
      take_requirement(d, &c, row);
      taken++;
    }
  }
  if (taken && taken == d->clauses.length() && is_blank(d->unread))
    erase_statement(d->stmt);
}

void rewrite_device_clause(split_directive *d) {
  clause_text *c = clause_called(d, "device");
  if (!c)
    return;
  phrase number = c->arguments;
  if (!GFORTRAN_PARSES_51 && take(&number, "device_num :"))
    return set_clause(d, c, compose("device(%p)", number));
  // The parser warns of a negative number.
  if (starts_with(number, "-") ||
      reads_one_of(number, {"omp_initial_device", "omp_default_device", "omp_invalid_device"})) {
    pen p = pen_before(d->stmt);
    add_note(&p, make_note(NOTE_CLAUSE, MARK_DEVICE, location_of_part(d->stmt, number)), number);
    return set_clause(d, c, {});
  }
  if (!take(&number, "ancestor :"))
    return;
  location_t location = location_of_part(d->stmt, c->arguments);
  pen p = pen_before(d->stmt);
  if (!has_been_required("reverse_offload"))
    error_at(location, "%<ancestor%> needs %<requires reverse_offload%> in this file");
  else if (strcmp(d->name, "target") != 0)
    error_at(location, "%<ancestor%> can be used only on %<target%>");
  else
    add_note(&p, make_note(NOTE_CLAUSE, MARK_ANCESTOR, location), number);
  set_clause(d, c, {});
}

void check_self_map(const statement *s, phrase word) {
  if (!has_been_required("self_maps") && !has_been_required("unified_shared_memory"))
    sorry_at(location_of_part(s, word),
             "%<self%> needs %<requires self_maps%> or %<unified_shared_memory%>");
}
