// SPDX-License-Identifier: GPL-3.0-or-later
// Refuses a construct that moves an object whose default mapper fortran-front/mappers.c has not
// applied, because the text does not show the type, or the object is inside another.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "fortran/objects.h"
#include "read/noted.h"

struct mapper_search {
  const note *mapper;
  hash_set<tree> local;
};

static bool holds_type(tree record, const char *name, hash_set<tree> *seen) {
  if (!record || seen->add(record))
    return false;
  if (strcmp(record_name(record), name) == 0)
    return true;
  for (tree field = TYPE_FIELDS(record); field; field = DECL_CHAIN(field))
    if (holds_type(declared_record(field), name, seen))
      return true;
  return false;
}

// A pointer variable is mapped with its target.
static tree record_of_variable(tree decl) {
  tree type = object_type(decl);
  if (POINTER_TYPE_P(type) || is_descriptor_type(type) || is_class_container(type))
    type = element_type(type);
  return as_derived(strip_array_types(type));
}

static tree find_missed(tree *slot, int *, void *data) {
  mapper_search *search = (mapper_search *)data;
  if (TREE_CODE(*slot) == BIND_EXPR)
    for (tree decl = BIND_EXPR_VARS(*slot); decl; decl = DECL_CHAIN(decl))
      search->local.add(decl);
  if (!is_variable(*slot) || search->local.contains(*slot))
    return NULL_TREE;
  tree decl = lang_hooks.decls.omp_report_decl(*slot);
  hash_set<tree> seen;
  bool is_missed = DECL_NAME(decl) && !DECL_ARTIFICIAL(decl) &&
                   !search->mapper->variables.contains(IDENTIFIER_POINTER(DECL_NAME(decl))) &&
                   holds_type(record_of_variable(*slot), search->mapper->name, &seen);
  return is_missed ? decl : NULL_TREE;
}

void check_mapper_is_applied(const note *mapper, tree stmt) {
  mapper_search search;
  search.mapper = mapper;
  tree missed =
      TREE_CODE(stmt) == OMP_TARGET ? walk_tree(&OMP_BODY(stmt), find_missed, &search, NULL) : NULL;
  for (tree node = *clause_nodes_slot(stmt); node && !missed; node = OMP_CLAUSE_CHAIN(node))
    if (OMP_CLAUSE_CODE(node) == OMP_CLAUSE_MAP || OMP_CLAUSE_CODE(node) == OMP_CLAUSE_TO ||
        OMP_CLAUSE_CODE(node) == OMP_CLAUSE_FROM)
      missed = walk_tree(&OMP_CLAUSE_DECL(node), find_missed, &search, NULL);
  if (missed)
    sorry_at(
        mapper->location,
        "the mapper for %qs cannot be applied to %qD, unless this file declares it with that type",
        mapper->name, missed);
}
