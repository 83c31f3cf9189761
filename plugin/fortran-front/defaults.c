// SPDX-License-Identifier: GPL-3.0-or-later
// The newer forms of `default` and `defaultmap`, on the markers of front/defaults.c.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "fortran-front/rewrite.h"

// `behaviour [: category]`
struct default_text {
  phrase behaviour, category;
};

static default_text read_default(const clause_text *c) {
  const letter *colon = find_separator(c->arguments, ':');
  return {{c->arguments.first, colon ?: c->arguments.end},
          colon ? phrase{colon + 1, c->arguments.end} : phrase{}};
}

static int category_of(phrase name) {
  return !name.first || reads(name, "all") ? CATEGORY_ALL
         : reads(name, "scalar")           ? CATEGORY_SCALAR
         : reads(name, "aggregate")        ? CATEGORY_AGGREGATE
         : reads(name, "allocatable")      ? CATEGORY_ALLOCATABLE
         : reads(name, "pointer")          ? CATEGORY_POINTER
                                           : -1;
}

static bool check_category(const split_directive *d, phrase name) {
  return category_of(name) >= 0 ||
         expected_at(d->stmt, name, "'scalar', 'aggregate', 'allocatable', 'pointer' or 'all'");
}

static bool is_target_region(const split_directive *d) {
  return startswith(d->name, "target") && !has_leaf(d->name, "data") &&
         !has_leaf(d->name, "update");
}

// ---- defaultmap ----

static void note_defaultmap(const split_directive *d, const clause_text *c, default_map behaviour,
                            int category) {
  pen p = pen_before(d->stmt);
  open_note(&p, make_note(NOTE_CLAUSE, MARK_DEFAULTMAP, location_of_part(d->stmt, c->whole)));
  add_operand(&p, compose("%d", category));
  add_operand(&p, compose("%d", behaviour));
  close_note(&p);
}

static void rewrite_defaultmap(split_directive *d, clause_text *c) {
  default_text given = read_default(c);
  bool is_private = reads(given.behaviour, "private"), is_self = reads(given.behaviour, "self");
  if (is_private || (!GFORTRAN_PARSES_PRESENT && reads(given.behaviour, "present"))) {
    if (check_category(d, given.category))
      note_defaultmap(d, c, is_private ? DEFAULTMAP_PRIVATE : DEFAULTMAP_PRESENT,
                      category_of(given.category));
    return set_clause(d, c, {});
  }
  if (is_self)
    check_self_map(d->stmt, given.behaviour);
  if (is_self || reads(given.behaviour, "storage"))
    given.behaviour = compose(is_self ? "tofrom" : "alloc");
  else if (!reads(given.category, "all"))
    return;
  set_clause(d, c,
             category_of(given.category) == CATEGORY_ALL
                 ? compose("defaultmap(%p)", given.behaviour)
                 : compose("defaultmap(%p: %p)", given.behaviour, given.category));
}

// ---- default ----

static int count_leaves_with_default(const split_directive *d) {
  int count = 0;
  for (const char *leaf : {"teams", "parallel", "task", "taskloop"})
    count += has_leaf(d->name, leaf);
  return count;
}

static enum default_sharing sharing_of(phrase word) {
  return reads(word, "shared")         ? DEFAULT_SHARED
         : reads(word, "none")         ? DEFAULT_NONE
         : reads(word, "private")      ? DEFAULT_PRIVATE
         : reads(word, "firstprivate") ? DEFAULT_FIRSTPRIVATE
                                       : DEFAULT_UNSPECIFIED;
}

static bool is_newer_default(const split_directive *d, const clause_text *c) {
  if (strcmp(c->name, "default") != 0 ||
      sharing_of(read_default(c).behaviour) == DEFAULT_UNSPECIFIED)
    return false;
  return count_leaves_with_default(d) ? read_default(c).category.first != NULL
                                      : is_target_region(d);
}

// Whether a clause of this name, other than `own`, is about any variables of the category.
static bool is_covered(const split_directive *d, const char *name, const clause_text *own,
                       int category) {
  for (const clause_text &c : d->clauses) {
    int other = category_of(read_default(&c).category);
    if (&c != own && strcmp(c.name, name) == 0 &&
        (category == CATEGORY_ALL || other == CATEGORY_ALL || other == category))
      return true;
  }
  return false;
}

// It is a `defaultmap` for the categories that have none.
static void note_on_target(const split_directive *d, const clause_text *c,
                           enum default_sharing sharing, int category) {
  for (int each : {CATEGORY_SCALAR, CATEGORY_AGGREGATE, CATEGORY_ALLOCATABLE, CATEGORY_POINTER})
    if (sharing != DEFAULT_SHARED && (category == each || category == CATEGORY_ALL) &&
        !is_covered(d, "defaultmap", c, each))
      note_defaultmap(d, c,
                      sharing == DEFAULT_NONE      ? DEFAULTMAP_NONE
                      : sharing == DEFAULT_PRIVATE ? DEFAULTMAP_PRIVATE
                                                   : DEFAULTMAP_FIRSTPRIVATE,
                      each);
}

static void note_default(const split_directive *d, const clause_text *c) {
  default_text given = read_default(c);
  location_t location = location_of_part(d->stmt, c->whole);
  int category = category_of(given.category), leaves = count_leaves_with_default(d);
  if (!check_category(d, given.category))
    return;
  if (is_covered(d, "default", c, category))
    return error_at(location, "too many %<default%> clauses for one category");
  if (!leaves)
    return note_on_target(d, c, sharing_of(given.behaviour), category);
  pen p = pen_before_construct(d);
  open_note(&p, make_note(NOTE_STATEMENT, MARK_DEFAULT, location));
  for (int operand : {category, (int)sharing_of(given.behaviour), leaves})
    add_operand(&p, compose("%d", operand));
  close_note(&p);
}

bool has_newer_default(const split_directive *d) {
  for (const clause_text &c : d->clauses)
    if (is_newer_default(d, &c))
      return true;
  return false;
}

void rewrite_defaults(split_directive *d) {
  for (clause_text &c : d->clauses) {
    if (!is_newer_default(d, &c))
      continue;
    note_default(d, &c);
    set_clause(d, &c, {});
  }
  for (clause_text &c : d->clauses)
    if (strcmp(c.name, "defaultmap") == 0 && is_target_region(d))
      rewrite_defaultmap(d, &c);
}
