// SPDX-License-Identifier: GPL-3.0-or-later
// The compound names of OpenMP 6.0, and the modifier that says which leaf a clause is for. Where
// GCC knows no such name, or would give the clause to more leaves, the directive becomes two:
//
//   #pragma omp parallel single private(parallel : x) nowait    #pragma omp parallel private(x)
//                                                               #pragma omp single nowait
#include "gcc/bridge.h"

#include "ir/region.h"
#include "ir/names.h"
#include "front/compounds.h"
#include "front/rewrite.h"

static bool is_listed(const char *word, const char *list) {
  size_t length = strlen(word);
  for (const char *at = list; length && (at = strstr(at, word)); at += length)
    if ((at == list || at[-1] == ' ') && (!at[length] || at[length] == ' '))
      return true;
  return false;
}

// ---- Names ----

bool is_leaf(const char *word) {
  return is_among(word, {"target", "teams", "distribute", "parallel", "for", "sections", "single",
                         "masked", "master", "task", "taskloop", "loop", "simd"});
}

static bool is_continued_by(const char *name, const char *word) {
  return is_among(name, {"declare", "begin", "begin_declare", "target_enter", "target_exit"}) ||
         (is_among(name, {"target"}) && is_among(word, {"data", "enter", "exit", "update"}));
}

static void read_name(const pragma *p, compound_name *name) {
  name->leaves.safe_push(p->name);
  for (const clause_tokens &c : p->clauses) {
    const char *word = word_of(c.name);
    if (is_continued_by(name->leaves[0], word))
      name->leaves[0] = phrase("%s_%s", name->leaves[0], word);
    else if (is_leaf(name->leaves[0]) && is_leaf(word) && !c.arguments.first && !p->operand.first &&
             !is(c.name->previous, CPP_COMMA) && name->leaves.length() < MAX_LEAVES)
      name->leaves.safe_push(word);
    else
      return;
    name->first_clause++;
  }
}

leaf_set leaves_among(const compound_name *name, const char *list) {
  leaf_set found = 0;
  for (unsigned i = 0; i < name->leaves.length(); i++)
    found |= is_listed(name->leaves[i], list) << i;
  return found;
}

// None for a clause that only a loop's leaf takes, as that is never parted from the innermost.
leaf_set leaves_that_take(const compound_name *name, const char *clause) {
  static const struct {
    const char *clauses, *leaves;
  } rows[] = {
      {"private", "target teams distribute parallel for sections single task taskloop loop simd"},
      {"firstprivate allocate",
       "target teams distribute parallel for sections single task taskloop"},
      {"lastprivate", "distribute for sections taskloop loop simd"},
      {"shared default", "teams parallel task taskloop"},
      {"reduction", "teams parallel for sections taskloop loop simd"},
      {"in_reduction priority replayable", "target task taskloop"},
      {"if", "target teams parallel task taskloop simd"},
      {"nowait", "target for sections single"},
      {"depend", "target task"},
      {"thread_limit", "target teams"},
      {"final untied mergeable threadset transparent", "task taskloop"},
      {"map device defaultmap is_device_ptr has_device_addr uses_allocators device_type "
       "dyn_groupprivate",
       "target"},
      {"num_teams", "teams"},
      {"num_threads proc_bind copyin message severity safesync", "parallel"},
      {"filter", "masked"},
      {"copyprivate", "single"},
      {"detach affinity", "task"},
  };
  for (const auto &row : rows)
    if (is_listed(clause, row.clauses))
      return leaves_among(name, row.leaves);
  return 0;
}

// Whether the leaf after this one could be a construct of its own, inside it.
bool can_split_after(const compound_name *name, unsigned leaf) {
  return leaf + 1 < name->leaves.length() &&
         is_listed(name->leaves[leaf], "target teams parallel task single masked master") &&
         !(leaves_among(name, "distribute") & ((1U << leaf) - 1));
}

bool is_parsed_after(const compound_name *name, unsigned leaf) {
  const char *outer = name->leaves[leaf], *inner = name->leaves[leaf + 1];
  if (is_among(outer, {"parallel"}))
    return is_listed(inner, leaf > 0 ? "for loop" : "for loop sections masked master");
  return is_among(outer, {"target"})             ? is_listed(inner, "teams parallel simd")
         : is_among(outer, {"teams"})            ? is_listed(inner, "distribute loop")
         : is_among(outer, {"masked", "master"}) ? is_listed(inner, "taskloop")
                                                 : false;
}

// ---- Modifiers ----

struct name_modifier {
  span tokens;
  leaf_set leaves; // None if the clause has no such modifier.
};

static leaf_set leaves_named(const compound_name *name, span modifier) {
  const char *words = "";
  for (token *t = modifier.first; t != modifier.end; t = t->next)
    words = phrase("%s_%s", words, word_of(t));
  for (unsigned first = 0; first < name->leaves.length(); first++) {
    const char *joined = "";
    for (unsigned last = first; last < name->leaves.length(); last++)
      if (strcmp(joined = phrase("%s_%s", joined, name->leaves[last]), words) == 0)
        return (2U << last) - (1U << first);
  }
  return 0;
}

// An older program may have the same word there, as a keyword or as a name of its own.
static bool has_older_meaning(const char *clause, span modifier, bool is_alone) {
  if (is_listed(clause, "reduction in_reduction task_reduction induction"))
    return is(modifier.end, CPP_COLON) || is_only(modifier, "task");
  if (is_listed(clause, "linear aligned allocate"))
    return is_alone && modifier.first->next == modifier.end && !is(modifier.first, "for");
  return is_listed(clause, "apply") || (is_listed(clause, "schedule") && is_only(modifier, "simd"));
}

static name_modifier find_modifier(const compound_name *name, const clause_tokens *c) {
  token *colon = find_range_colon(c->arguments);
  if (!colon)
    return {};
  bool follows = is_listed(word_of(c->name), "linear aligned default");
  auto_vec<span, 4> modifiers;
  split_list(follows ? (span){colon->next, c->last} : (span){c->arguments.first, colon},
             &modifiers);
  for (span modifier : modifiers)
    if (leaves_named(name, modifier) &&
        !has_older_meaning(word_of(c->name), modifier, modifiers.length() == 1))
      return {modifier, leaves_named(name, modifier)};
  return {};
}

static void erase_modifier(span modifier) {
  token *before = modifier.first->previous;
  if (is(before, CPP_COMMA) || is(modifier.end, CPP_COMMA))
    erase_item(modifier);
  else if (is(before, CPP_COLON))
    erase(before, modifier.end->previous);
  else
    erase(modifier.first, modifier.end);
}

// GCC reads it, or for `teams` edit_teams_condition does.
static bool is_parsed_modifier(const clause_tokens *c, name_modifier m) {
  return is(c->name, "if") && is_leaf(word_of(m.tokens.first)) && pow2p_hwi(m.leaves);
}

static leaf_set innermost(leaf_set leaves) {
  return leaves ? 1U << floor_log2(leaves) : 0;
}

// Whether the clause would go to other leaves without its modifier.
static bool narrows(const compound_name *name, const clause_tokens *c) {
  name_modifier m = find_modifier(name, c);
  leaf_set takers = leaves_that_take(name, word_of(c->name));
  return m.leaves && !is_parsed_modifier(c, m) && takers & m.leaves &&
         (is(c->name, "private") ? innermost(takers) : takers) & ~m.leaves;
}

bool has_name_modifier(const pragma *p) {
  compound_name name;
  read_name(p, &name);
  for (unsigned i = name.first_clause; i < p->clauses.length(); i++) {
    name_modifier m = find_modifier(&name, &p->clauses[i]);
    if (m.leaves && !is_parsed_modifier(&p->clauses[i], m))
      return true;
  }
  return false;
}

void edit_name_modifiers(pragma *p) {
  compound_name name;
  read_name(p, &name);
  for (unsigned i = name.first_clause; i < p->clauses.length(); i++) {
    const clause_tokens *c = &p->clauses[i];
    name_modifier m = find_modifier(&name, c);
    if (!m.leaves || is_parsed_modifier(c, m))
      continue;
    leaf_set takers = leaves_that_take(&name, word_of(c->name));
    location_t location = m.tokens.first->value.src_loc;
    if (takers && !(takers & m.leaves))
      error_at(location, "%qs is not a clause of %qs", word_of(c->name), word_of(m.tokens.first));
    else if (flag_openmp && narrows(&name, c))
      sorry_at(location, "%qs cannot be given to only some leaves of a composite construct",
               word_of(c->name));
    erase_modifier(m.tokens);
  }
}

// ---- Splitting ----

// How many leaves go to the outer directive. Zero if it can stay whole.
static unsigned count_outer_leaves(const pragma *p, const compound_name *name) {
  bool is_narrowed = false;
  for (unsigned i = name->first_clause; i < p->clauses.length(); i++)
    is_narrowed |= narrows(name, &p->clauses[i]);
  // On `target parallel`, a `firstprivate` that is for the first would go to the second too.
  bool parts_target = leaves_among(name, "target") == 1 && leaves_among(name, "parallel") == 2 &&
                      clause_named(p, "firstprivate");
  for (unsigned leaf = 0; leaf < name->leaves.length(); leaf++)
    if (can_split_after(name, leaf) && (is_narrowed || !is_parsed_after(name, leaf)))
      return parts_target ? 1 : leaf + 1;
  return 0;
}

bool needs_splitting(const pragma *p) {
  compound_name name;
  read_name(p, &name);
  return flag_openmp && count_outer_leaves(p, &name);
}

// Of those that may have it.
leaf_set leaves_that_get(const compound_name *name, const char *clause, leaf_set takers) {
  if (is_listed(clause, "private allocate"))
    return innermost(takers);
  if (is_listed(clause, "nowait"))
    return takers & -takers;
  if (is_listed(clause, "firstprivate"))
    return innermost(takers) | (takers & leaves_among(name, "target task"));
  if (is_listed(clause, "reduction") && takers & leaves_among(name, "for sections taskloop loop"))
    return takers &
           ~leaves_among(name, takers & leaves_among(name, "loop") ? "teams parallel" : "parallel");
  return takers;
}

static span list_of(const clause_tokens *c) {
  token *colon = find_range_colon(c->arguments);
  return !colon                  ? c->arguments
         : is(c->name, "linear") ? (span){c->arguments.first, colon}
                                 : (span){colon->next, c->last};
}

// The variable or member that an item is, or is a part of.
static span variable_of(span item) {
  if (!is_empty(item) && is(item.first, "this") && is(item.first->next, CPP_DEREF))
    item.first = item.first->next->next;
  token *t = item.first;
  while (t != item.end && !is(t, CPP_OPEN_SQUARE) && !is(t, CPP_DOT) && !is(t, CPP_DEREF))
    t = after_group(t);
  return {item.first, t};
}

static bool is_named_in(const pragma *p, const char *clauses, span item) {
  for (const clause_tokens &c : p->clauses) {
    auto_vec<span, 4> others;
    if (is_listed(word_of(c.name), clauses) && c.arguments.first)
      split_list(list_of(&c), &others);
    for (span other : others)
      if (have_same_spelling(variable_of(item), variable_of(other)))
        return true;
  }
  return false;
}

// The inner directive's copies come from the original, or go back to it.
static void put_way_to_originals(writer *w, const pragma *p, const compound_name *name,
                                 leaf_set outer, const clause_tokens *c) {
  auto_vec<span, 4> items;
  if (!c->arguments.first ||
      !is_listed(word_of(c->name), "firstprivate lastprivate linear reduction"))
    return;
  split_list(list_of(c), &items);
  for (span item : items) {
    if (outer & leaves_among(name, "target") && !is(c->name, "firstprivate") &&
        !is_named_in(p, "map", item))
      put(w, "map ( tofrom : % )", item);
    bool is_repeated = is(c->name, "firstprivate") && is_named_in(p, "lastprivate", item);
    if (outer & leaves_among(name, "teams parallel") && clause_named(p, "default") && !is_repeated)
      put(w, "shared ( % )",
          (span){item.first, find_outside_brackets(item, CPP_OPEN_SQUARE) ?: item.end});
  }
}

// A variable that `target` maps is not also firstprivate there.
static void put_on_target(writer *w, const pragma *p, const clause_tokens *c) {
  auto_vec<span, 4> items;
  split_list(c->arguments, &items);
  for (span item : items)
    if (!is_named_in(p, "map lastprivate", item))
      put(w, "firstprivate ( % )", item);
}

static void put_name(writer *w, const compound_name *name, unsigned first, unsigned end) {
  put(w, phrase("#%s", name->leaves[first]));
  w->last->is_final = false;
  while (++first < end)
    put(w, name->leaves[first]);
}

void split_compound(pragma *p) {
  compound_name name;
  read_name(p, &name);
  unsigned count = count_outer_leaves(p, &name);
  leaf_set outer = (1U << count) - 1;
  writer above = {p->last, p->location}, below = begin_draft(p->location);
  put_name(&above, &name, 0, count);
  put_name(&below, &name, count, name.leaves.length());
  for (unsigned i = name.first_clause; i < p->clauses.length(); i++) {
    clause_tokens *c = &p->clauses[i];
    name_modifier m = find_modifier(&name, c);
    leaf_set takers = leaves_that_take(&name, word_of(c->name));
    leaf_set given =
        leaves_that_get(&name, word_of(c->name), takers & (m.leaves ?: ~0U)) ?: m.leaves;
    if (m.leaves & outer && m.leaves & ~outer) {
      erase_modifier(m.tokens);
      read_clause(c->name, c);
    }
    span whole = {c->name, c->last->next};
    if (given & ~outer || !given)
      put(&below, "%", whole);
    if (given & ~outer && given & outer & leaves_among(&name, "target") &&
        is(c->name, "firstprivate") && c->arguments.first)
      put_on_target(&above, p, c);
    else if (given & outer)
      put(&above, "%", whole);
    else
      put_way_to_originals(&above, p, &name, outer, c);
  }
  put(&above, "\n");
  put_afresh(&above, end_draft(&below));
  put(&above, "% \n", (span){p->unread, p->last});
}
