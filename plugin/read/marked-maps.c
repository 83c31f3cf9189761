// SPDX-License-Identifier: GPL-3.0-or-later
// Reads the modifiers that front/maps.c has taken out of `map`, `to` and `from`.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "emit/emit.h"
#include "read/marked-maps.h"
#include "read/markers.h"

// For the function: by the variables that bracket an item, and by its nodes.
static hash_map<tree, node_modifiers *> *known;

void forget_map_markers(void) {
  delete known;
  known = NULL;
  forget_mappers();
}

static node_modifiers *find_modifiers(tree key) {
  node_modifiers **found = known ? known->get(key) : NULL;
  return found ? *found : NULL;
}

node_modifiers *modifiers_of(tree node) {
  if (!known)
    known = new hash_map<tree, node_modifiers *>;
  node_modifiers *&found = known->get_or_insert(node);
  return found ? found : found = NEW(node_modifiers);
}

// ---- Markers ----

static tree range_operand(tree marker, int index, tree type) {
  tree operand = marker_operand(marker, index);
  if (!error_operand_p(operand) && POINTER_TYPE_P(type) && POINTER_TYPE_P(TREE_TYPE(operand)))
    return on_its_own(operand);
  operand = integer_operand(marker, index, "iterator");
  return operand == error_mark_node ? integer_one_node : operand;
}

static clause_iterator *read_iterator(tree marker, int first) {
  tree variable = addressed_operand(marker, first), type = TREE_TYPE(variable);
  if (error_operand_p(variable))
    return NULL;
  if (!INTEGRAL_TYPE_P(type) && TREE_CODE(type) != POINTER_TYPE) {
    error_at(EXPR_LOCATION(marker), "expected an integer or a pointer as an iterator, not a %qT",
             type);
    return NULL;
  }
  tree step = save_expr(range_operand(marker, first + 3, integer_type_node));
  if (integer_zerop(step))
    error_at(EXPR_LOCATION(marker), "the step of an iterator cannot be zero");
  clause_iterator *i = NEW(clause_iterator);
  *i = {variable,
        range_operand(marker, first + 1, type),
        range_operand(marker, first + 2, type),
        step,
        step,
        NULL};
  if (POINTER_TYPE_P(type))
    i->step = binary(MULT_EXPR, fold_convert(sizetype, step), size_in_bytes(TREE_TYPE(type)));
  return i;
}

static void read_modifiers(tree marker) {
  enum { OPENER, CLOSER, IS_PRESENT, IS_DELETED, MAPPER, FIRST_ITERATOR, OPERANDS_OF_ITERATOR = 4 };
  node_modifiers *m = modifiers_of(addressed_operand(marker, OPENER));
  known->put(addressed_operand(marker, CLOSER), m);
  *m = {NULL_TREE, integer_onep(integer_operand(marker, IS_PRESENT, "present")), NULL,
        integer_onep(integer_operand(marker, IS_DELETED, "delete"))};
  if (strcmp(string_operand(marker, MAPPER), "default") != 0)
    m->mapper_name = get_identifier(string_operand(marker, MAPPER));
  clause_iterator **end = &m->iterators;
  for (int i = FIRST_ITERATOR; i < operand_count(marker); i += OPERANDS_OF_ITERATOR)
    if ((*end = read_iterator(marker, i)))
      end = &(*end)->next;
}

static tree read_extent(tree marker) {
  enum { VARIABLE, ARRAY, IS_NEEDED };
  tree variable = addressed_operand(marker, VARIABLE), address = marker_operand(marker, ARRAY);
  tree type = error_operand_p(address) ? void_type_node : TREE_TYPE(TREE_TYPE(address));
  tree extent = ssize_int(-1);
  if (TREE_CODE(type) == ARRAY_TYPE && TYPE_DOMAIN(type) && TYPE_MAX_VALUE(TYPE_DOMAIN(type)))
    extent = add_constant(unshare_expr(TYPE_MAX_VALUE(TYPE_DOMAIN(type))), 1);
  else if (integer_onep(integer_operand(marker, IS_NEEDED, "section")))
    error_at(EXPR_LOCATION(marker), "a section of a %qT needs a length", type);
  return build2(MODIFY_EXPR, void_type_node, variable, fold_convert(TREE_TYPE(variable), extent));
}

bool read_map_marker(tree *slot) {
  if (tag_of(*slot) == MARK_EXTENT) {
    *slot = read_extent(*slot);
  } else if (tag_of(*slot) == MARK_MAP_MODIFIERS) {
    read_modifiers(*slot);
    *slot = build_empty_stmt(EXPR_LOCATION(*slot));
  } else {
    return false;
  }
  return true;
}

// ---- Nodes ----

bool follows_item(tree node) {
  if (!node || OMP_CLAUSE_CODE(node) != OMP_CLAUSE_MAP)
    return false;
  gomp_map_kind kind = OMP_CLAUSE_MAP_KIND(node);
  return kind == GOMP_MAP_FIRSTPRIVATE_POINTER || kind == GOMP_MAP_FIRSTPRIVATE_REFERENCE ||
         kind == GOMP_MAP_ATTACH_DETACH || kind == GOMP_MAP_ALWAYS_POINTER ||
         kind == GOMP_MAP_POINTER || kind == GOMP_MAP_ATTACH ||
         kind == GOMP_MAP_ATTACH_ZERO_LENGTH_ARRAY_SECTION ||
         kind == GOMP_MAP_POINTER_TO_ZERO_LENGTH_ARRAY_SECTION;
}

gomp_map_kind as_present(gomp_map_kind kind) {
  switch (kind) {
  case GOMP_MAP_ALLOC:
  case GOMP_MAP_TO:
  case GOMP_MAP_FROM:
  case GOMP_MAP_TOFROM: return (gomp_map_kind)(GOMP_MAP_PRESENT_ALLOC | kind);
  case GOMP_MAP_ALWAYS_TO:
  case GOMP_MAP_ALWAYS_FROM:
  case GOMP_MAP_ALWAYS_TOFROM:
    return (gomp_map_kind)((GOMP_MAP_ALWAYS_PRESENT_TO & ~GOMP_MAP_TO) | (kind & GOMP_MAP_TOFROM));
  default: return kind;
  }
}

static bool moves_data(tree node) {
  omp_clause_code code = OMP_CLAUSE_CODE(node);
  return code == OMP_CLAUSE_MAP || code == OMP_CLAUSE_TO || code == OMP_CLAUSE_FROM;
}

// No kind both copies and deletes, so the item gets a node for each.
static tree with_deletion(tree node) {
  tree deletion = copy_node(node);
  OMP_CLAUSE_DECL(deletion) = unshare_expr(OMP_CLAUSE_DECL(node));
  OMP_CLAUSE_SIZE(deletion) = unshare_expr(OMP_CLAUSE_SIZE(node));
  OMP_CLAUSE_SET_MAP_KIND(deletion, GOMP_MAP_DELETE);
  OMP_CLAUSE_CHAIN(deletion) = node;
  *modifiers_of(deletion) = *modifiers_of(node);
  return deletion;
}

tree without_brackets(tree nodes) {
  const node_modifiers *open = NULL;
  for (tree *link = &nodes; known && *link;) {
    tree node = *link;
    if (const node_modifiers *bracket =
            moves_data(node) ? find_modifiers(OMP_CLAUSE_DECL(node)) : NULL) {
      open = open ? NULL : bracket;
      *link = OMP_CLAUSE_CHAIN(node);
      continue;
    }
    if (open && moves_data(node))
      *modifiers_of(node) = *open;
    if (open && open->is_present && OMP_CLAUSE_CODE(node) == OMP_CLAUSE_MAP)
      OMP_CLAUSE_SET_MAP_KIND(node, as_present(OMP_CLAUSE_MAP_KIND(node)));
    if (open && open->is_deleted && OMP_CLAUSE_CODE(node) == OMP_CLAUSE_MAP && !follows_item(node))
      *link = with_deletion(node);
    link = &OMP_CLAUSE_CHAIN(node);
  }
  return nodes;
}

// ---- Clauses ----

static tree find_variable_use(tree *slot, int *, void *variable) {
  return *slot == variable ? *slot : NULL_TREE;
}

static bool uses_iterator(clause *c, const clause_iterator *iterators) {
  for (const clause_iterator *i = iterators; i; i = i->next)
    for (tree *part : {&c->item, &c->value})
      if (walk_tree_without_duplicates(part, find_variable_use, i->variable))
        return true;
  return false;
}

// The attachments that we have added since are known by the iterators that they use.
void add_modifiers(clause *clauses) {
  for (clause *c = clauses; known && c; c = c->next) {
    if (const node_modifiers *m = c->node ? find_modifiers(c->node) : NULL) {
      c->iterators = m->iterators ?: c->iterators;
      c->modifiers |= m->is_present && c->kind != CLAUSE_MAP ? MOD_PRESENT : 0;
    }
  }
  for (clause *c = clauses; known && c; c = c->next)
    for (const clause *other = clauses; other && c->kind == CLAUSE_MAP && !c->iterators;
         other = other->next)
      if (uses_iterator(c, other->iterators))
        c->iterators = other->iterators;
}
