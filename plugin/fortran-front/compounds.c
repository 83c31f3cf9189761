// SPDX-License-Identifier: GPL-3.0-or-later
// The compound names of OpenMP 6.0, and the modifier that says which leaf a clause is for, by the
// rules of front/compounds.h:
//
//   !$omp parallel single private(parallel: x)    !$omp parallel private(x)
//                                                 !$omp single
//   !$omp end parallel single nowait              !$omp end single nowait
//                                                 !$omp end parallel
#include "gcc/bridge.h"

#include "front/compounds.h"
#include "fortran-front/rewrite.h"

// ---- Names ----

static const char *fortran_word(const char *leaf) {
  return strcmp(leaf, "for") == 0 ? "do" : leaf;
}

static void read_name(const split_directive *d, compound_name *name) {
  const char *words = startswith(d->name, "end ") ? d->name + strlen("end ") : d->name;
  auto_vec<phrase, 8> written;
  split_at(compose("%s", words), ' ', &written);
  bool is_compound = written.length() <= MAX_LEAVES;
  for (phrase word : written) {
    const char *leaf = *name->leaves.safe_push(reads(word, "do") ? "for" : spelling_of(word));
    is_compound &= is_leaf(leaf) || is_one_of(leaf, {"workshare", "workdistribute"});
  }
  if (!is_compound) {
    name->leaves.truncate(0);
    name->leaves.safe_push(spelling_of(compose("%s", words)));
  }
}

static phrase words_of(const compound_name *name, unsigned first, unsigned end) {
  phrase words = compose("%s", fortran_word(name->leaves[first]));
  while (++first < end)
    words = compose("%p %s", words, fortran_word(name->leaves[first]));
  return words;
}

// ---- Modifiers ----

struct leaf_modifier {
  leaf_set leaves; // None if the clause has no such modifier.
  phrase word, clause_without;
};

static bool is_same_but_for_underscores(const char *a, const char *b) {
  for (;; a++, b++) {
    a += *a == '_';
    b += *b == '_';
    if (*a != *b || !*a)
      return *a == *b;
  }
}

static leaf_set leaves_named(const compound_name *name, phrase modifier) {
  for (unsigned first = 0; first < name->leaves.length() && !is_blank(modifier); first++)
    for (unsigned end = first + 1; end <= name->leaves.length(); end++)
      if (is_same_but_for_underscores(spelling_of(words_of(name, first, end)),
                                      spelling_of(modifier)))
        return (1U << end) - (1U << first);
  return 0;
}

// An older program may have the same word there, as a keyword or as a name of its own.
static bool has_older_meaning(const char *clause, const vec<phrase> &modifiers, unsigned index) {
  if (is_one_of(clause, {"reduction", "in_reduction", "task_reduction", "induction"}))
    return index + 1 == modifiers.length() || reads(modifiers[index], "task");
  if (is_one_of(clause, {"linear", "aligned", "allocate", "num_teams"}))
    return modifiers.length() == 1;
  return strcmp(clause, "apply") == 0 ||
         (strcmp(clause, "schedule") == 0 && reads(modifiers[index], "simd"));
}

static leaf_modifier find_modifier(const compound_name *name, const clause_text *c) {
  const letter *colon = find_separator(c->arguments, ':');
  if (!colon)
    return {};
  bool follows = is_one_of(c->name, {"linear", "aligned", "default"});
  phrase before = {c->arguments.first, colon}, after = {colon + 1, c->arguments.end}, others = {};
  auto_vec<phrase, 4> modifiers;
  split_at(follows ? after : before, ',', &modifiers);
  leaf_modifier m = {};
  for (unsigned i = 0; i < modifiers.length(); i++)
    if (!m.leaves && !has_older_meaning(c->name, modifiers, i) &&
        (m.leaves = leaves_named(name, modifiers[i])))
      m.word = modifiers[i];
    else
      others = with_item(others, modifiers[i]);
  if (m.leaves && others.first)
    m.clause_without =
        compose("%s(%p: %p)", c->name, follows ? before : others, follows ? others : after);
  else if (m.leaves)
    m.clause_without = compose("%s(%p)", c->name, follows ? before : after);
  return m;
}

// gfortran reads it, or for `teams` rewrite_teams_condition does.
static bool is_parsed_modifier(const clause_text *c, const leaf_modifier *m) {
  return strcmp(c->name, "if") == 0 && pow2p_hwi(m->leaves);
}

// Whether the clause would go to other leaves without its modifier.
static bool narrows(const compound_name *name, const clause_text *c) {
  leaf_modifier m = find_modifier(name, c);
  leaf_set takers = leaves_that_take(name, c->name);
  leaf_set given = strcmp(c->name, "private") ? takers : leaves_that_get(name, c->name, takers);
  return m.leaves && !is_parsed_modifier(c, &m) && takers & m.leaves && given & ~m.leaves;
}

static void remove_modifiers(split_directive *d, const compound_name *name) {
  for (clause_text &c : d->clauses) {
    leaf_modifier m = find_modifier(name, &c);
    if (!m.leaves || is_parsed_modifier(&c, &m))
      continue;
    leaf_set takers = leaves_that_take(name, c.name);
    location_t location = location_of_part(d->stmt, m.word);
    if (takers && !(takers & m.leaves))
      error_at(location, "%qs is not a clause of %qs", c.name, spelling_of(m.word));
    else if (flag_openmp && narrows(name, &c))
      sorry_at(location, "%qs cannot be given to only some leaves of this construct", c.name);
    set_clause(d, &c, m.clause_without);
  }
}

// ---- Splitting ----

// How many leaves go to the outer directive. Zero if it can stay whole.
static unsigned count_outer_leaves(const split_directive *d, const compound_name *name) {
  bool is_narrowed = false;
  for (const clause_text &c : d->clauses)
    is_narrowed |= narrows(name, &c);
  for (unsigned leaf = 0; leaf < name->leaves.length() && !startswith(d->name, "end "); leaf++)
    if (can_split_after(name, leaf) && is_leaf(name->leaves[leaf + 1]) &&
        (is_narrowed || !is_parsed_after(name, leaf)))
      return leaf + 1;
  return 0;
}

static phrase items_of(const clause_text *c) {
  const letter *colon = find_separator(c->arguments, ':');
  return !colon                           ? c->arguments
         : strcmp(c->name, "linear") == 0 ? phrase{c->arguments.first, colon}
                                          : phrase{colon + 1, c->arguments.end};
}

static bool is_named_in(const split_directive *d, const char *clause, phrase item) {
  const char *variable = spelling_of(take_name(&item));
  for (const clause_text &c : d->clauses) {
    auto_vec<phrase, 4> items;
    if (strcmp(c.name, clause) == 0 && c.arguments.first)
      split_at(items_of(&c), ',', &items);
    for (phrase other : items)
      if (spelling_of(take_name(&other)) == variable)
        return true;
  }
  return false;
}

// The outer directive's clauses for one that makes copies on the inner. Those come from the
// original, or go back to it.
static phrase way_to_originals(split_directive *d, const compound_name *name, leaf_set outer,
                               const clause_text *c, bool is_on_target) {
  auto_vec<phrase, 4> items;
  if (c->arguments.first &&
      is_one_of(c->name, {"firstprivate", "lastprivate", "linear", "reduction"}))
    split_at(items_of(c), ',', &items);
  phrase clauses = {};
  bool is_first = strcmp(c->name, "firstprivate") == 0, has_default = clause_called(d, "default");
  for (phrase item : items) {
    if (is_first && is_named_in(d, "lastprivate", item))
      continue;
    if (outer & leaves_among(name, "target") && !is_named_in(d, "map", item) &&
        (!is_first || is_on_target))
      clauses = compose(is_first ? "%p firstprivate(%p)" : "%p map(tofrom: %p)", clauses, item);
    bool may_be_unshared = (outer & leaves_among(name, "task") && !is_first) ||
                           (outer & leaves_among(name, "teams parallel") && has_default);
    if (may_be_unshared && !is_named_in(d, "shared", item))
      clauses = compose("%p shared(%p)", clauses, take_name(&item));
  }
  return clauses;
}

static void split(split_directive *d, const compound_name *name, unsigned count) {
  statement *end = required_end_directive(d);
  if (!end)
    return erase_statement(d->stmt);
  split_directive ending;
  parse_directive(end, &ending);
  d->clauses.safe_splice(ending.clauses);
  leaf_set outer = (1U << count) - 1;
  phrase outer_name = words_of(name, 0, count), above = outer_name;
  phrase inner_name = words_of(name, count, name->leaves.length()), below = inner_name;
  for (const clause_text &c : d->clauses) {
    leaf_modifier m = find_modifier(name, &c);
    leaf_set takers = leaves_that_take(name, c.name);
    leaf_set given = leaves_that_get(name, c.name, takers & (m.leaves ?: ~0U)) ?: m.leaves;
    phrase whole = m.leaves & outer && m.leaves & ~outer ? m.clause_without : c.whole;
    if (given & ~outer || !given)
      below = compose("%p %p", below, whole);
    bool is_on_target = given & ~outer && given & outer & leaves_among(name, "target") &&
                        strcmp(c.name, "firstprivate") == 0;
    if (!(given & outer) || is_on_target)
      whole = way_to_originals(d, name, outer, &c, is_on_target);
    above = compose("%p %p", above, whole);
  }
  set_text(d->stmt, above);
  pen p = {d->stmt, d->stmt->home};
  add_directive(&p, compose("%p %p", below, d->unread));
  set_text(end, compose("end %p %p", inner_name, ending.unread));
  p = {end, end->home};
  add_directive(&p, compose("end %p", outer_name));
}

bool has_newer_compound(const split_directive *d) {
  compound_name name;
  read_name(d, &name);
  for (const clause_text &c : d->clauses) {
    leaf_modifier m = find_modifier(&name, &c);
    if (m.leaves && !is_parsed_modifier(&c, &m))
      return true;
  }
  return flag_openmp && count_outer_leaves(d, &name);
}

void rewrite_compound(split_directive *d) {
  compound_name name;
  read_name(d, &name);
  if (unsigned count = flag_openmp ? count_outer_leaves(d, &name) : 0)
    split(d, &name, count);
  else
    remove_modifiers(d, &name);
}
