// SPDX-License-Identifier: GPL-3.0-or-later
// The newer forms of `default` and `defaultmap`. On `target`, each becomes a marker in a `depend`
// clause. Other constructs take none, so there the marker is a statement before the directive.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "ir/names.h"
#include "front/rewrite.h"

// `behaviour [: category]`
struct default_tokens {
  token *behaviour, *category;
};

// The parser reports one that is malformed.
static bool read_default(const clause_tokens *c, default_tokens *d) {
  if (is_empty(c->arguments))
    return false;
  token *first = c->arguments.first;
  *d = {first, first->next == c->last ? NULL : first->next->next};
  return !d->category ||
         (is(first->next, CPP_COLON) && d->category != c->last && d->category->next == c->last);
}

static bool read_category(const default_tokens *d, variable_category *category) {
  const char *word = d->category ? word_of(d->category) : "all";
  *category = is_among(word, {"scalar"})      ? CATEGORY_SCALAR
              : is_among(word, {"aggregate"}) ? CATEGORY_AGGREGATE
              : is_among(word, {"pointer"})   ? CATEGORY_POINTER
                                              : CATEGORY_ALL;
  return *category != CATEGORY_ALL || is_among(word, {"all"}) ||
         expected(d->category, "'scalar', 'aggregate', 'pointer' or 'all'");
}

// ---- defaultmap ----

static void put_defaultmap(const clause_tokens *c, default_map behaviour,
                           variable_category category) {
  writer w = writer_before(c->name);
  open_clause(&w, MARK_DEFAULTMAP);
  put(&w, ", %d , %d", (long)category, (long)behaviour);
  close_clause(&w);
}

static bool is_newer_defaultmap(const pragma *p, const clause_tokens *c) {
  default_tokens d;
  return is_target_region(p) && is(c->name, "defaultmap") && read_default(c, &d) &&
         (is_among(word_of(d.behaviour), {"storage", "self", "private"}) ||
          (!PARSES_PRESENT &&
           (is(d.behaviour, "present") || (d.category && is(d.category, "all")))));
}

static void edit_defaultmap(const clause_tokens *c) {
  default_tokens d;
  variable_category category;
  if (!read_default(c, &d))
    gcc_unreachable();
  if (is(d.behaviour, "present") || is(d.behaviour, "private")) {
    if (read_category(&d, &category))
      put_defaultmap(c, is(d.behaviour, "present") ? DEFAULTMAP_PRESENT : DEFAULTMAP_PRIVATE,
                     category);
    return erase(c->name, c->last);
  }
  if (d.category && is(d.category, "all"))
    erase(d.category->previous, d.category);
  if (is(d.behaviour, "self"))
    check_self_map(d.behaviour);
  if (is(d.behaviour, "self") || is(d.behaviour, "storage"))
    respell(d.behaviour, is(d.behaviour, "self") ? "tofrom" : "alloc");
}

// ---- default ----

static unsigned count_leaves_with_default(const pragma *p) {
  unsigned count = 0;
  for (const char *leaf : {"teams", "parallel", "task", "taskloop"})
    count += has_leaf(p, {leaf});
  return count;
}

static enum default_sharing sharing_of(const token *word) {
  return is(word, "shared")         ? DEFAULT_SHARED
         : is(word, "none")         ? DEFAULT_NONE
         : is(word, "private")      ? DEFAULT_PRIVATE
         : is(word, "firstprivate") ? DEFAULT_FIRSTPRIVATE
                                    : DEFAULT_UNSPECIFIED;
}

static bool is_newer_default(const pragma *p, const clause_tokens *c) {
  default_tokens d;
  if (!is(c->name, "default") || !read_default(c, &d) ||
      sharing_of(d.behaviour) == DEFAULT_UNSPECIFIED)
    return false;
  if (!count_leaves_with_default(p))
    return is_target_region(p);
  return !is_among(p->name, {"cancel", "cancellation"}) &&
         (d.category ||
          (!PARSES_OPENMP_51 && !is(d.behaviour, "shared") && !is(d.behaviour, "none")));
}

// Whether a clause of this name, before `end`, is about any variables of the category.
static bool is_covered(const pragma *p, const char *name, const clause_tokens *end,
                       variable_category category) {
  for (const clause_tokens *c = p->clauses.begin(); c != end; c++) {
    default_tokens d;
    if (is(c->name, name) && read_default(c, &d) &&
        (category == CATEGORY_ALL || !d.category || is(d.category, "all") ||
         is(d.category, category == CATEGORY_SCALAR    ? "scalar"
                        : category == CATEGORY_POINTER ? "pointer"
                                                       : "aggregate")))
      return true;
  }
  return false;
}

// It is a `defaultmap` for the categories that have none.
static void put_on_target(const pragma *p, const clause_tokens *c, enum default_sharing sharing,
                          variable_category category) {
  for (variable_category each : {CATEGORY_SCALAR, CATEGORY_AGGREGATE, CATEGORY_POINTER})
    if (sharing != DEFAULT_SHARED && (category == each || category == CATEGORY_ALL) &&
        !is_covered(p, "defaultmap", p->clauses.end(), each))
      put_defaultmap(c,
                     sharing == DEFAULT_NONE      ? DEFAULTMAP_NONE
                     : sharing == DEFAULT_PRIVATE ? DEFAULTMAP_PRIVATE
                                                  : DEFAULTMAP_FIRSTPRIVATE,
                     each);
}

static void put_default(const pragma *p, const clause_tokens *c) {
  default_tokens d;
  variable_category category;
  if (!read_default(c, &d))
    gcc_unreachable();
  writer w = writer_before(p->first);
  if (!read_category(&d, &category) || !flag_openmp)
    return;
  if (is_covered(p, "default", c, category))
    error_at(c->name->value.src_loc, "too many %<default%> clauses for one category");
  else if (!count_leaves_with_default(p))
    put_on_target(p, c, sharing_of(d.behaviour), category);
  else if (enclose(p, &w))
    put(&w, "%m , %d , %d , %d ) ;", MARK_DEFAULT, (long)category, (long)sharing_of(d.behaviour),
        (long)count_leaves_with_default(p));
}

bool has_newer_default(const pragma *p) {
  for (const clause_tokens &c : p->clauses)
    if (is_newer_default(p, &c) || is_newer_defaultmap(p, &c))
      return true;
  return false;
}

void edit_defaults(pragma *p) {
  for (const clause_tokens &c : p->clauses)
    if (is_newer_default(p, &c))
      put_default(p, &c);
  for (const clause_tokens &c : p->clauses)
    if (is_newer_default(p, &c))
      erase_item({c.name, c.last->next});
    else if (is_newer_defaultmap(p, &c))
      edit_defaultmap(&c);
}
