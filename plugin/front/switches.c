// SPDX-License-Identifier: GPL-3.0-or-later
// OpenMP 6.0 gives each clause that had no argument an optional one, which says whether it holds.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "ir/names.h"
#include "front/rewrite.h"

// The statement is as valid with these as without.
static bool may_be_chosen_later(const clause_tokens *c) {
  return is_among(word_of(c->name), {"nowait", "nogroup", "untied", "mergeable"});
}

static bool is_switch(const pragma *p, const clause_tokens *c) {
  const char *word = word_of(c->name);
  if (!c->arguments.first)
    return false;
  if (is_among(p->name, {"atomic", "flush"}))
    return is_among(word, {"read", "write", "update", "capture", "compare", "weak", "seq_cst",
                           "acq_rel", "acquire", "release", "relaxed"});
  if (is_among(p->name, {"ordered"}))
    return is_among(word, {"threads", "simd"});
  return may_be_chosen_later(c) || is_among(word, {"inbranch", "notinbranch", "full"});
}

static const clause_tokens *first_switch(const pragma *p) {
  for (const clause_tokens &c : p->clauses)
    if (is_switch(p, &c))
      return &c;
  return NULL;
}

bool has_switch(const pragma *p) {
  return first_switch(p);
}

// Leaves for replace_switch those that literals do not settle.
void edit_switches(pragma *p) {
  for (const clause_tokens &c : p->clauses) {
    long holds = 1;
    if (!is_switch(p, &c))
      continue;
    if (check_one_expression(&c) && !evaluate_tokens(c.arguments, &holds)) {
      if (may_be_chosen_later(&c) && flag_openmp)
        continue;
      if (!may_be_chosen_later(&c))
        sorry_at(c.name->value.src_loc, "the argument of %qs must be made of literals",
                 word_of(c.name));
      holds = 1;
    }
    if (holds)
      erase(c.name->next, c.last);
    else
      erase_item({c.name, c.last->next});
  }
}

// It is a metadirective, of the directive with the clause and without. Those are two constructs, so
// neither may keep a graph that the other was to reset.
void replace_switch(pragma *p) {
  const clause_tokens *c = first_switch(p), *reset = clause_named(p, "graph_reset");
  if (reset && reset->arguments.first)
    erase(reset->name->next, reset->last);
  span before = {p->first->next, is(c->name->previous, CPP_COMMA) ? c->name->previous : c->name};
  span rest = {c->last->next, p->last};
  writer w = {p->last, p->location};
  put(&w,
      phrase("#metadirective when ( user = { condition ( %% ) } : %s %% %% %s )", p->name,
             word_of(c->name)),
      c->arguments, before, rest);
  put(&w, phrase("otherwise ( %s %% %% ) \n", p->name), before, rest);
  p->last->next->is_final = false;
}
