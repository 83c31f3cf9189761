// SPDX-License-Identifier: GPL-3.0-or-later
// The requirements that an older GCC lacks, or refuses because its libgomp cannot be told of them.
// Our runtime is told by lower/items/map-names.c.
#include "gcc/bridge.h"

#include "front/rewrite.h"

// Every device meets unified_address. One that shares memory maps each object to itself.
static const struct requirement {
  const char *name;
  bool is_native;
  int mask;
} requirements[] = {
    {"unified_shared_memory", PARSES_OPENMP_52, OMP_REQUIRES_UNIFIED_SHARED_MEMORY},
    {"unified_address", PARSES_OPENMP_52, OMP_REQUIRES_UNIFIED_ADDRESS},
    {"reverse_offload", PARSES_OPENMP_52, OMP_REQUIRES_REVERSE_OFFLOAD},
    {"self_maps", PARSES_SELF_MAPS, OMP_REQUIRES_UNIFIED_SHARED_MEMORY},
    {"dynamic_allocators", PARSES_OPENMP_51, OMP_REQUIRES_DYNAMIC_ALLOCATORS},
    {"device_safesync", false, 0}, // Every thread makes progress by itself.
};

static bool has_seen_target;
// The C++ parser starts only after the last token, so its own record comes too late.
static vec<const char *> required;

void note_target_construct(void) {
  has_seen_target = true;
}

static const requirement *find_requirement(const char *name) {
  for (const requirement &row : requirements)
    if (strcmp(row.name, name) == 0)
      return &row;
  return NULL;
}

bool is_requirement(const char *name) {
  return find_requirement(name);
}

bool is_required(const char *word) {
  for (const char *earlier : required)
    if (strcmp(earlier, word) == 0)
      return true;
  return false;
}

static const char *order_in(const clause_tokens *c) {
  bool is_order = is(c->name, "atomic_default_mem_order") && !is_empty(c->arguments) &&
                  c->arguments.first->next == c->last;
  return is_order ? word_of(c->arguments.first) : "";
}

static void take_order(const clause_tokens *c) {
  for (const char *order : {"seq_cst", "acq_rel", "relaxed", "acquire", "release"})
    if (is_required(order))
      error_at(c->name->value.src_loc, "a file can have only one %qs", word_of(c->name));
}

// As of OpenMP 6.0, a constant may say whether it is required.
static bool is_asked_for(const clause_tokens *c) {
  long value = 1;
  if (c->arguments.first && !evaluate_tokens(c->arguments, &value))
    sorry_at(c->name->value.src_loc, "the argument of %qs must be made of literals",
             word_of(c->name));
  return value;
}

// Returns whether the parser is not to see it.
static bool take_clause(const pragma *p, const clause_tokens *c) {
  const requirement *row = find_requirement(word_of(c->name));
  if (*order_in(c)) {
    bool is_ours = !PARSES_PRESENT && is_among(order_in(c), {"acquire", "release"});
    if (is_ours || (!PARSES_PRESENT && (is_required("acquire") || is_required("release"))))
      take_order(c);
    required.safe_push(order_in(c));
    return is_ours;
  }
  if (!row || !is_asked_for(c))
    return row;
  required.safe_push(row->name);
  if (row->is_native && !c->arguments.first)
    return false;
  if (clause_named(p, row->name) != c)
    error_at(c->name->value.src_loc, "too many %qs clauses", row->name);
  else if (has_seen_target && row->mask != OMP_REQUIRES_DYNAMIC_ALLOCATORS)
    error_at(c->name->value.src_loc, "%qs must be required before any %<target%> construct",
             row->name);
  omp_requires_mask = (enum omp_requires)(omp_requires_mask | row->mask);
  return true;
}

void edit_requires(pragma *p) {
  unsigned taken = 0;
  for (const clause_tokens &c : p->clauses) {
    if (take_clause(p, &c)) {
      erase_item({c.name, c.last->next});
      taken++;
    }
  }
  if (!taken || taken < p->clauses.length() || p->unread != p->last)
    return;
  if (!is_at_file_scope())
    error_at(p->location, "%<requires%> must be outside any function or class");
  erase(p->first, p->last);
}

// Gives it the default order, if that is one that the parser lacks.
void edit_atomic(pragma *p) {
  if (PARSES_PRESENT || !(is_required("acquire") || is_required("release")))
    return;
  for (const clause_tokens &c : p->clauses)
    if (is_among(word_of(c.name), {"seq_cst", "acq_rel", "relaxed", "acquire", "release"}))
      return;
  bool is_update = !clause_named(p, "read") && !clause_named(p, "write");
  writer w = writer_before(p->last);
  w.location = p->location;
  // GCC 11 takes `acquire` only on a read or a capture.
  put(&w, is_required("release")           ? "release"
          : is_update && !PARSES_OPENMP_51 ? "seq_cst"
                                           : "acquire");
}

// The modifiers of `device`. A marker stands for `ancestor`.
void edit_device(pragma *p) {
  const clause_tokens *c = clause_named(p, "device");
  token *modifier = c && !is_empty(c->arguments) ? c->arguments.first : NULL;
  if (!modifier || !is(modifier->next, CPP_COLON) || PARSES_OPENMP_51)
    return;
  if (is(modifier, "device_num"))
    return erase(modifier, modifier->next);
  if (!is(modifier, "ancestor"))
    return;
  writer w = {c->last, modifier->value.src_loc};
  if (!is_required("reverse_offload")) {
    error_at(w.location, "%<ancestor%> needs %<requires reverse_offload%>");
  } else if (!is_target_region(p)) {
    error_at(w.location, "%<ancestor%> can be used only on %<target%>");
  } else {
    open_clause(&w, MARK_ANCESTOR);
    put_integer(&w, {modifier->next->next, c->last});
    close_clause(&w);
  }
  erase(c->name, c->last);
}

// On `target`. simplify_clauses has already dropped `any`. GCC 16 crashes on it in a template.
void edit_device_type(pragma *p) {
  const clause_tokens *c = clause_named(p, "device_type");
  if (!c || is_empty(c->arguments) || !is_target_region(p) ||
      (PARSES_TARGET_DEVICE_TYPE && !is_only(c->arguments, "host")))
    return;
  writer w = {c->last, c->name->value.src_loc};
  if (is_only(c->arguments, "host"))
    put_clause(&w, MARK_HOST_ONLY);
  else if (is_only(c->arguments, "nohost"))
    sorry_at(w.location, "%<device_type(nohost)%> is not implemented on %<target%>");
  else
    expected(c->arguments.first, "'host', 'nohost' or 'any'");
  erase(c->name, c->last);
}
