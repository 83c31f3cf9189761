// SPDX-License-Identifier: GPL-3.0-or-later
// The requirements on memory, which a GCC before 13 refuses because its libgomp cannot be told of
// them. Our runtime is told by lower/items/map-names.c.
#include "gcc/bridge.h"

#include "front/rewrite.h"

static bool has_seen_target;

void note_target_construct(void) {
  has_seen_target = true;
}

static int requirement_of(const clause_tokens *c) {
  if (c->arguments.first)
    return 0;
  return is(c->name, "unified_shared_memory") ? OMP_REQUIRES_UNIFIED_SHARED_MEMORY
         : is(c->name, "unified_address")     ? OMP_REQUIRES_UNIFIED_ADDRESS
                                              : 0;
}

static void erase_clause(const clause_tokens *c) {
  if (is(after(c->last), CPP_COMMA))
    erase(c->name, after(c->last));
  else
    erase(is(c->name->previous, CPP_COMMA) ? c->name->previous : c->name, c->last);
}

// Every device meets unified_address, and the runtime finds those that share memory.
void edit_requires(pragma *p) {
  int found = 0;
  unsigned others = p->unread != p->last;
  for (const clause_tokens &c : p->clauses) {
    int requirement = requirement_of(&c);
    if (found & requirement)
      error_at(c.name->value.src_loc, "too many %qs clauses", word_of(c.name));
    else if (requirement && has_seen_target)
      error_at(c.name->value.src_loc, "%qs must be required before any %<target%> construct",
               word_of(c.name));
    found |= requirement;
    others += !requirement;
  }
  omp_requires_mask = (enum omp_requires)(omp_requires_mask | found);
  if (found && !others) {
    if (!is_at_file_scope())
      error_at(p->location, "%<requires%> must be outside any function or class");
    return erase(p->first, p->last);
  }
  for (const clause_tokens &c : p->clauses)
    if (requirement_of(&c))
      erase_clause(&c);
}
