// SPDX-License-Identifier: GPL-3.0-or-later
// The table of clauses, and the lists of them.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "emit/emit.h"

static const struct {
  const char *spelling;
  unsigned sharing, operands;
} clauses[] = {
#define CLAUSE(name, spelling, sharing, operands) {spelling, sharing, operands},
#include "ir/clauses.def"
#undef CLAUSE
};

clause *new_clause(enum clause_kind kind, location_t location) {
  clause *c = NEW(clause);
  c->kind = kind;
  c->location = location;
  if (kind == CLAUSE_IF)
    c->applies_to = DIR_NONE;
  return c;
}

void add_clause(region *r, clause *added) {
  added->next = r->clauses;
  r->clauses = added;
}

void remove_clauses(region *r, enum clause_kind kind) {
  for (clause **link = &r->clauses; *link;)
    if ((*link)->kind == kind)
      *link = (*link)->next;
    else
      link = &(*link)->next;
}

clause *find_clause(const region *r, enum clause_kind kind) {
  FOR_EACH_CLAUSE (c, r)
    if (c->kind == kind)
      return c;
  return NULL;
}

tree clause_value(const region *r, enum clause_kind kind) {
  gcc_assert(has_operand(kind, HAS_VALUE | HAS_EARLY_VALUE));
  const clause *c = find_clause(r, kind);
  return c ? c->value : NULL_TREE;
}

bool has_modifier(const clause *c, unsigned modifiers) {
  return c && c->modifiers & modifiers;
}

const char *clause_name(enum clause_kind kind) {
  return clauses[kind].spelling;
}

const char *clause_name(const clause *c) {
  return clause_name(has_modifier(c, MOD_AS_DEPEND) ? CLAUSE_DEPEND : c->kind);
}

unsigned clause_sharing(const clause *c) {
  return clauses[c->kind].sharing;
}

bool has_operand(enum clause_kind kind, unsigned operands) {
  return clauses[kind].operands & operands;
}

void list_early_operands(const region *r, vec<tree *> *slots) {
  FOR_EACH_CLAUSE (c, r) {
    if (c->value && has_operand(c->kind, HAS_EARLY_VALUE))
      slots->safe_push(&c->value);
    if (c->second && has_operand(c->kind, HAS_EARLY_SECOND))
      slots->safe_push(&c->second);
  }
}

tree clause_variable(const clause *c) {
  gcc_assert(c->item);
  tree item = c->item;
  while (EXPR_P(item))
    item = TREE_OPERAND(item, 0);
  return item;
}

tree section_length(tree item) {
  return add_constant(fold_convert(size_type_node, TYPE_MAX_VALUE(TYPE_DOMAIN(TREE_TYPE(item)))),
                      1);
}

bool is_own_allocator(const region *r, tree value) {
  if (r->directive == DIR_TARGET)
    FOR_EACH_CLAUSE (c, r)
      if (c->kind == CLAUSE_USES_ALLOCATORS && c->item == value)
        return true;
  return false;
}

bool names_all_memory(const clause *dependence) {
  return integer_zerop(dependence->item);
}
