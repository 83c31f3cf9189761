// SPDX-License-Identifier: GPL-3.0-or-later
// Applies the mappers of front/mappers.c. An item keeps its own node, which gives the whole object
// its storage, and is followed by the mapper's other items. An array gets an iterator for those.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "ir/items.h"
#include "ir/names.h"
#include "emit/emit.h"
#include "read/marked-maps.h"
#include "read/markers.h"

struct mapper {
  tree name, type;
  tree variable;   // In C++, a reference.
  tree block;      // A number for the one that declares it.
  tree name_space; // As an identifier, such as `::outer::inner`.
  tree nodes;
  const region *seen_by;
  bool is_being_applied;
};

static vec<mapper> mappers; // Of the function, each after those that it may hide.

void forget_mappers(void) {
  mappers.truncate(0);
}

// ---- Declarations ----

static tree visit_declaration(tree *slot, int *, void *data) {
  mapper *m = (mapper *)data;
  if (tag_of(*slot) == MARK_ONLY_PARSED)
    m->variable = addressed_operand(*slot, 0);
  else if (TREE_CODE(*slot) == OMP_TARGET_DATA)
    m->nodes = without_brackets(OMP_TARGET_DATA_CLAUSES(*slot));
  else
    read_map_marker(slot);
  return NULL_TREE;
}

static bool check_mapper(const mapper *m, location_t location) {
  if (!RECORD_OR_UNION_TYPE_P(m->type)) {
    error_at(location, "expected a structure, a union or a class for a mapper, not %qT", m->type);
    return false;
  }
  for (const mapper &other : mappers) {
    if (!other.seen_by && other.name == m->name && other.type == m->type &&
        other.name_space == m->name_space && tree_int_cst_equal(other.block, m->block)) {
      error_at(location, "%qT already has a mapper of this name", m->type);
      return false;
    }
  }
  return true;
}

bool read_mapper(tree *slot) {
  tree marker = marker_of_branch(*slot, MARK_MAPPER);
  if (!marker)
    return false;
  mapper m = {};
  walk_tree_without_duplicates(&COND_EXPR_THEN(*slot), visit_declaration, &m);
  *slot = build_empty_stmt(input_location);
  if (!m.variable || error_operand_p(m.variable))
    return true;
  TREE_USED(m.variable) = false; // So that it gets no room in the frame.
  if (strcmp(string_operand(marker, 0), "default") != 0)
    m.name = get_identifier(string_operand(marker, 0));
  m.block = integer_operand(marker, 1, "mapper");
  m.name_space = get_identifier(string_operand(marker, 2));
  m.type = TYPE_MAIN_VARIANT(object_type(m.variable));
  if (check_mapper(&m, EXPR_LOCATION(marker)))
    mappers.safe_push(m);
  return true;
}

static const char *path_to(tree scope) {
  if (!scope)
    return "";
  const char *outer = path_to(get_containing_scope(scope));
  bool is_named = TREE_CODE(scope) == NAMESPACE_DECL && DECL_NAME(scope);
  return is_named ? phrase("%s::%s", outer, IDENTIFIER_POINTER(DECL_NAME(scope))) : outer;
}

// An inner scope's mapper hides an outer one's. Those of other namespaces come last.
static size_t nearness(const mapper *m) {
  if (!integer_zerop(m->block))
    return SIZE_MAX;
  const char *own = phrase("%s::", IDENTIFIER_POINTER(m->name_space));
  return startswith(phrase("%s::", path_to(current_function_decl)), own) ? strlen(own) : 0;
}

static bool declares_mapper(tree scope, tree type) {
  if (!RECORD_OR_UNION_TYPE_P(scope))
    return false;
  for (tree member = TYPE_FIELDS(scope); member; member = DECL_CHAIN(member))
    if (TREE_CODE(member) == TYPE_DECL && DECL_NAME(member) &&
        TYPE_MAIN_VARIANT(TREE_TYPE(member)) == type &&
        startswith(IDENTIFIER_POINTER(DECL_NAME(member)), MAPPER_PREFIX))
      return true;
  tree base;
  for (unsigned i = 0; TYPE_BINFO(scope) && BINFO_BASE_ITERATE(TYPE_BINFO(scope), i, base); i++)
    if (declares_mapper(BINFO_TYPE(base), type))
      return true;
  return false;
}

// The tokens do not show every place where a class's member is visible.
static void refuse_unseen_mapper(const region *r, tree type) {
  for (tree scope = current_function_decl; scope; scope = get_containing_scope(scope))
    if (declares_mapper(scope, TYPE_MAIN_VARIANT(type)))
      return sorry_at(r->location,
                      "with this GCC, the mapper that a class has for %qT serves only its own "
                      "members, after the directive",
                      type);
}

static mapper *find_mapper(const region *r, tree name, tree type) {
  mapper *found = NULL;
  for (mapper &m : mappers)
    if (m.seen_by == r && m.name == name && m.type == TYPE_MAIN_VARIANT(type) &&
        (!found || nearness(&m) >= nearness(found)))
      found = &m;
  if (!name && lang_GNU_CXX() && RECORD_OR_UNION_TYPE_P(type) &&
      (!found || integer_zerop(found->block)))
    refuse_unseen_mapper(r, type);
  return found;
}

// ---- One use ----

struct instance {
  const mapper *of;
  tree object;
  // Those of the mapper's item, and a list that starts with this use's copies of them.
  const clause_iterator *own_iterators;
  clause_iterator *iterators;
};

static bool is_whole(const mapper *m, tree expr) {
  return expr == m->variable ||
         (is_referent(expr, m->variable) && TYPE_MAIN_VARIANT(TREE_TYPE(expr)) == m->type);
}

// Each use evaluates its own subscripts.
static tree substitute(tree *slot, int *descend, void *data) {
  const instance *use = (const instance *)data;
  while (TREE_CODE(*slot) == SAVE_EXPR)
    *slot = TREE_OPERAND(*slot, 0);
  for (const clause_iterator *own = use->own_iterators, *i = use->iterators; own;
       own = own->next, i = i->next)
    if (*slot == own->variable)
      *slot = i->variable;
  if (!is_whole(use->of, *slot))
    return copy_tree_r(slot, descend, NULL);
  bool is_address = TREE_CODE(TREE_TYPE(*slot)) == REFERENCE_TYPE;
  tree object = unshare_expr(use->object);
  *slot = is_address ? fold_convert(TREE_TYPE(*slot), build_fold_addr_expr(object)) : object;
  *descend = false;
  return NULL_TREE;
}

static tree instantiate(const instance *use, tree expr) {
  walk_tree(&expr, substitute, const_cast<instance *>(use), NULL);
  return expr;
}

static bool is_present_kind(gomp_map_kind kind) {
  return IN_RANGE(kind, GOMP_MAP_PRESENT_ALLOC, GOMP_MAP_PRESENT_TOFROM) ||
         IN_RANGE(kind, GOMP_MAP_ALWAYS_PRESENT_TO, GOMP_MAP_ALWAYS_PRESENT_TO | GOMP_MAP_FROM);
}

static bool is_always_kind(gomp_map_kind kind) {
  return IN_RANGE(kind, GOMP_MAP_ALWAYS_TO, GOMP_MAP_ALWAYS_TOFROM) ||
         IN_RANGE(kind, GOMP_MAP_ALWAYS_PRESENT_TO, GOMP_MAP_ALWAYS_PRESENT_TO | GOMP_MAP_FROM);
}

// Data moves only in a direction that both the construct and the mapper give.
static gomp_map_kind decayed(const region *r, gomp_map_kind given, gomp_map_kind own) {
  if (given == GOMP_MAP_RELEASE || given == GOMP_MAP_DELETE)
    return given;
  if (given == GOMP_MAP_FORCE_PRESENT) // By defaultmap.
    given = GOMP_MAP_PRESENT_ALLOC;
  int kind = given & own & GOMP_MAP_TOFROM;
  if (!kind && r->directive == DIR_TARGET_EXIT_DATA)
    return GOMP_MAP_RELEASE;
  if (kind && (is_always_kind(given) || is_always_kind(own)))
    kind |= GOMP_MAP_ALWAYS_TO & ~GOMP_MAP_TO;
  return is_present_kind(given) || is_present_kind(own) ? as_present((gomp_map_kind)kind)
                                                        : (gomp_map_kind)kind;
}

static gomp_map_kind kind_of(tree node) {
  return OMP_CLAUSE_CODE(node) == OMP_CLAUSE_MAP  ? OMP_CLAUSE_MAP_KIND(node)
         : OMP_CLAUSE_CODE(node) == OMP_CLAUSE_TO ? GOMP_MAP_TO
                                                  : GOMP_MAP_FROM;
}

// What the mapper's node `own` means for the construct's node `given`. Null if it means nothing.
static tree node_for(const region *r, const instance *use, tree given, tree own) {
  bool is_map = OMP_CLAUSE_CODE(given) == OMP_CLAUSE_MAP;
  if (!is_map && (follows_item(own) || !(kind_of(given) & kind_of(own))))
    return NULL_TREE;
  tree node = is_map ? copy_node(own) : copy_node(given);
  OMP_CLAUSE_CHAIN(node) = NULL_TREE;
  OMP_CLAUSE_LOCATION(node) = OMP_CLAUSE_LOCATION(given);
  OMP_CLAUSE_DECL(node) = instantiate(use, OMP_CLAUSE_DECL(own));
  OMP_CLAUSE_SIZE(node) = instantiate(use, OMP_CLAUSE_SIZE(own));
  if (is_map && !follows_item(own))
    OMP_CLAUSE_SET_MAP_KIND(node, decayed(r, kind_of(given), kind_of(own)));
  *modifiers_of(node) = {modifiers_of(own)->mapper_name, modifiers_of(given)->is_present, NULL,
                         false};
  return node;
}

static tree find_iterator(tree *slot, int *, void *iterators) {
  for (const clause_iterator *i = (clause_iterator *)iterators; i; i = i->next)
    if (*slot == i->variable)
      return *slot;
  return NULL_TREE;
}

static void refuse_varying_length(tree node, tree length, clause_iterator *iterators) {
  if (walk_tree_without_duplicates(&length, find_iterator, iterators))
    sorry_at(OMP_CLAUSE_LOCATION(node),
             "omp-lite cannot apply a mapper to arrays whose lengths differ within one item");
}

// Copies of a mapper's `own` iterators, followed by those of the construct's node.
static clause_iterator *iterators_for(const instance *use, tree given, const clause_iterator *own,
                                      clause_iterator *outer) {
  if (!own)
    return outer;
  clause_iterator *i = NEW(clause_iterator);
  *i = {create_tmp_var_raw(TREE_TYPE(own->variable)),
        own->begin,
        own->end,
        own->step,
        own->written_step,
        iterators_for(use, given, own->next, outer)};
  DECL_CONTEXT(i->variable) = current_function_decl;
  for (tree *part : {&i->begin, &i->end, &i->step, &i->written_step}) {
    *part = instantiate(use, *part);
    refuse_varying_length(given, *part, outer);
  }
  return i;
}

// The object that the mapper is applied to. For several, it depends on one more of the `iterators`.
static tree element_of(tree node, tree type, clause_iterator **iterators) {
  tree item = OMP_CLAUSE_DECL(node),
       size = OMP_CLAUSE_SIZE(node) ?: TYPE_SIZE_UNIT(TREE_TYPE(item));
  tree count =
      binary(EXACT_DIV_EXPR, fold_convert(sizetype, unshare_expr(size)), TYPE_SIZE_UNIT(type));
  if (integer_onep(count) && TREE_CODE(TREE_TYPE(item)) != ARRAY_TYPE)
    return item;
  refuse_varying_length(node, count, *iterators);
  clause_iterator *i = NEW(clause_iterator);
  *i = {create_tmp_var_raw(sizetype),
        size_zero_node,
        count,
        size_one_node,
        size_one_node,
        *iterators};
  DECL_CONTEXT(i->variable) = current_function_decl;
  *iterators = i;
  tree first = fold_convert(build_pointer_type(type), build_fold_addr_expr(unshare_expr(item)));
  return build1(INDIRECT_REF, type,
                build2(POINTER_PLUS_EXPR, TREE_TYPE(first), first,
                       binary(MULT_EXPR, i->variable, TYPE_SIZE_UNIT(type))));
}

static void apply_to_nodes(const region *r, tree *link);

static bool has_mapped_members(const region *r, tree type);

static bool needs_mapper(const region *r, tree field) {
  if (TREE_CODE(field) != FIELD_DECL || !DECL_SIZE(field) || integer_zerop(DECL_SIZE(field)))
    return false;
  tree type = strip_array_types(TREE_TYPE(field));
  return find_mapper(r, NULL_TREE, type) || has_mapped_members(r, type);
}

// Nothing tells which member of a union is in use.
static bool has_mapped_members(const region *r, tree type) {
  if (mappers.is_empty() || TREE_CODE(type) != RECORD_TYPE)
    return false;
  for (tree field = TYPE_FIELDS(type); field; field = DECL_CHAIN(field))
    if (needs_mapper(r, field))
      return true;
  return false;
}

static tree find_field(tree *slot, int *, void *field) {
  return TREE_CODE(*slot) == COMPONENT_REF && TREE_OPERAND(*slot, 1) == field ? *slot : NULL_TREE;
}

static bool lists_member(const mapper *m, tree field) {
  for (tree own = m ? m->nodes : NULL_TREE; own; own = OMP_CLAUSE_CHAIN(own))
    if (OMP_CLAUSE_CODE(own) == OMP_CLAUSE_MAP &&
        walk_tree_without_duplicates(&OMP_CLAUSE_DECL(own), find_field, field))
      return true;
  return false;
}

static bool takes_mapper(const region *r, tree node, mapper **found);
static tree parts_of(const region *r, mapper *m, tree given, tree *whole);

static tree type_of_elements(tree node) {
  tree item = OMP_CLAUSE_DECL(node);
  return strip_array_types(DECL_P(item) ? object_type(item) : TREE_TYPE(item));
}

// What the default mappers of its members add to an object that is mapped whole, as `given` says.
static tree parts_of_members(const region *r, const instance *use, tree given,
                             clause_iterator *iterators) {
  tree parts = NULL_TREE, type = TREE_TYPE(use->object);
  if (!has_mapped_members(r, type))
    return NULL_TREE;
  for (tree field = TYPE_FIELDS(type); field; field = DECL_CHAIN(field)) {
    if (!needs_mapper(r, field) || lists_member(use->of, field))
      continue;
    tree member = copy_node(given), whole = NULL_TREE;
    OMP_CLAUSE_DECL(member) =
        build3(COMPONENT_REF, TREE_TYPE(field), unshare_expr(use->object), field, NULL_TREE);
    OMP_CLAUSE_SIZE(member) = NULL_TREE;
    *modifiers_of(member) = {NULL_TREE, modifiers_of(given)->is_present, iterators, false};
    mapper *m = NULL;
    if (takes_mapper(r, member, &m))
      parts = chainon(parts, parts_of(r, m, member, &whole));
  }
  return parts;
}

// Returns the nodes to add, and sets `whole` to the mapper's own for the object, if it has one.
// With no mapper, those are for the object's members.
static tree parts_of(const region *r, mapper *m, tree given, tree *whole) {
  clause_iterator *iterators = modifiers_of(given)->iterators;
  instance use = {m, element_of(given, type_of_elements(given), &iterators), NULL, NULL};
  use.iterators = iterators;
  if (!m)
    return parts_of_members(r, &use, given, iterators);
  tree parts = NULL_TREE;
  instance item = use;
  for (tree own = m->nodes; own; own = OMP_CLAUSE_CHAIN(own)) {
    if (OMP_CLAUSE_CODE(own) != OMP_CLAUSE_MAP || error_operand_p(OMP_CLAUSE_DECL(own)))
      continue;
    if (modifiers_of(own)->iterators != item.own_iterators) {
      item.own_iterators = modifiers_of(own)->iterators;
      item.iterators = iterators_for(&use, given, item.own_iterators, iterators);
    }
    if (is_whole(m, OMP_CLAUSE_DECL(own))) {
      *whole = follows_item(own) ? *whole : own;
    } else if (tree node = node_for(r, &item, given, own)) {
      modifiers_of(node)->iterators = item.iterators;
      parts = chainon(parts, node);
    }
  }
  m->is_being_applied = true;
  apply_to_nodes(r, &parts);
  if (tree node = *whole ? node_for(r, &use, given, *whole) : NULL_TREE)
    parts = chainon(parts, parts_of_members(r, &use, node, iterators));
  m->is_being_applied = false;
  return parts;
}

// Whether any mapper applies to the node. `found` stays null if only those of its members do.
static bool takes_mapper(const region *r, tree node, mapper **found) {
  omp_clause_code code = OMP_CLAUSE_CODE(node);
  if ((code != OMP_CLAUSE_MAP && code != OMP_CLAUSE_TO && code != OMP_CLAUSE_FROM) ||
      follows_item(node) || error_operand_p(OMP_CLAUSE_DECL(node)))
    return false;
  tree name = modifiers_of(node)->mapper_name, item = OMP_CLAUSE_DECL(node);
  if (!TREE_TYPE(item)) // C++ follows each reference member twice, whatever it refers to.
    return false;
  tree type = type_of_elements(node);
  mapper *m = find_mapper(r, name, type);
  if (!m && name)
    error_at(OMP_CLAUSE_LOCATION(node), "%qT has no mapper %qE here", type, name);
  if (m && m->is_being_applied)
    sorry_at(OMP_CLAUSE_LOCATION(node), "omp-lite cannot apply a mapper that uses itself");
  // C++ adds a section of no elements for each pointer that a region uses.
  bool is_empty = OMP_CLAUSE_SIZE(node) && integer_zerop(OMP_CLAUSE_SIZE(node));
  if (is_empty || (m ? m->is_being_applied : !has_mapped_members(r, type)))
    return false;
  if (DECL_P(item) && by_reference(item))
    OMP_CLAUSE_DECL(node) = build_fold_indirect_ref(item);
  *found = m;
  return true;
}

static void apply_to_nodes(const region *r, tree *link) {
  while (tree node = *link) {
    mapper *m = NULL;
    tree whole = NULL_TREE;
    tree parts = takes_mapper(r, node, &m) ? parts_of(r, m, node, &whole) : NULL_TREE;
    gomp_map_kind own = whole ? kind_of(whole) : GOMP_MAP_ALLOC;
    if (m && OMP_CLAUSE_CODE(node) == OMP_CLAUSE_MAP)
      OMP_CLAUSE_SET_MAP_KIND(node, decayed(r, kind_of(node), own));
    if (m && OMP_CLAUSE_CODE(node) != OMP_CLAUSE_MAP && !(kind_of(node) & own))
      *link = OMP_CLAUSE_CHAIN(node);
    else
      link = &OMP_CLAUSE_CHAIN(node);
    while (follows_item(*link))
      link = &OMP_CLAUSE_CHAIN(*link);
    if (parts) {
      tree rest = *link;
      for (*link = parts; *link;)
        link = &OMP_CLAUSE_CHAIN(*link);
      *link = rest;
    }
  }
}

tree apply_mappers(const region *r, tree nodes) {
  for (mapper &m : mappers)
    m.seen_by = m.seen_by ?: r;
  apply_to_nodes(r, &nodes);
  return nodes;
}

static tree map_node(const region *r, tree item, gomp_map_kind kind, tree size) {
  tree node = build_omp_clause(r->location, OMP_CLAUSE_MAP);
  OMP_CLAUSE_DECL(node) = item;
  OMP_CLAUSE_SET_MAP_KIND(node, kind);
  OMP_CLAUSE_SIZE(node) = size;
  return node;
}

tree implicit_mapper_nodes(const region *target, tree object, gomp_map_kind kind) {
  tree type = strip_array_types(TREE_TYPE(object));
  if (!find_mapper(target, NULL_TREE, type) && !has_mapped_members(target, type))
    return NULL_TREE;
  tree nodes = map_node(target, object, kind, NULL_TREE);
  if (INDIRECT_REF_P(object))
    OMP_CLAUSE_CHAIN(nodes) =
        map_node(target, TREE_OPERAND(object, 0), GOMP_MAP_FIRSTPRIVATE_REFERENCE, size_zero_node);
  apply_to_nodes(target, &nodes);
  return nodes;
}
