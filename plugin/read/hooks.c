// SPDX-License-Identifier: GPL-3.0-or-later
// Asks the language's hooks that answer with GCC's clauses and keywords, and reads the answers.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "gcc/gfortran.h"
#include "read/marked-maps.h"
#include "read/read.h"
#include "read/reader.h"

enum default_sharing predetermined_sharing(tree decl) {
  return read_default(lang_hooks.decls.omp_predetermined_sharing(decl));
}

// The front end takes the names that SELECT TYPE and SELECT RANK give for its own temporaries.
default_map predetermined_mapping(tree decl) {
  if (is_associate_name(decl) && DECL_ARTIFICIAL(decl))
    return DEFAULTMAP_TOFROM;
  return read_defaultmap(lang_hooks.decls.omp_predetermined_mapping(decl));
}

bool is_assumed_size(tree decl) {
  return lang_GNU_Fortran() && TREE_CODE(decl) == PARM_DECL && !DECL_ARTIFICIAL(decl) &&
         predetermined_sharing(decl) == DEFAULT_SHARED;
}

// The hook finds the constructors and the destructor. Where one is missing, it reports that and
// turns the node into a `shared`.
static clause *finished_clause(enum clause_kind kind, tree node) {
  clause *c = new_clause(kind, OMP_CLAUSE_LOCATION(node));
  c->item = OMP_CLAUSE_DECL(node);
  c->node = node;
  lang_hooks.decls.omp_finish_clause(node, NULL, false);
  return c;
}

clause *implicit_clause(enum clause_kind kind, tree decl, location_t location) {
  gcc_assert(kind == CLAUSE_PRIVATE || kind == CLAUSE_FIRSTPRIVATE || kind == CLAUSE_LASTPRIVATE);
  tree node = build_omp_clause(location, kind == CLAUSE_PRIVATE        ? OMP_CLAUSE_PRIVATE
                                         : kind == CLAUSE_FIRSTPRIVATE ? OMP_CLAUSE_FIRSTPRIVATE
                                                                       : OMP_CLAUSE_LASTPRIVATE);
  OMP_CLAUSE_DECL(node) = decl;
  return finished_clause(kind, node);
}

clause *implicit_reduction(tree decl, tree_code code, location_t location) {
  tree node = build_omp_clause(location, OMP_CLAUSE_REDUCTION);
  OMP_CLAUSE_DECL(node) = decl;
  OMP_CLAUSE_REDUCTION_CODE(node) = code;
  return read_clause(node);
}

static tree map_node(tree item, gomp_map_kind kind, tree size, location_t location) {
  tree node = build_omp_clause(location, OMP_CLAUSE_MAP);
  OMP_CLAUSE_DECL(node) = item;
  OMP_CLAUSE_SET_MAP_KIND(node, kind);
  OMP_CLAUSE_SIZE(node) = size;
  return node;
}

clause *pointee_map_clauses(tree pointer, gomp_map_kind kind, tree size, tree bias,
                            location_t location) {
  tree start = fold_build_pointer_plus(pointer, bias);
  tree nodes =
      map_node(build1(INDIRECT_REF, TREE_TYPE(TREE_TYPE(pointer)), start), kind, size, location);
  OMP_CLAUSE_MAP_RUNTIME_IMPLICIT_P(nodes) = true;
  OMP_CLAUSE_CHAIN(nodes) = map_node(pointer, GOMP_MAP_FIRSTPRIVATE_POINTER, bias, location);
  return read_clauses(nodes);
}

clause *same_clause_for(const clause *model, tree decl) {
  clause *c = &(*NEW(clause) = *model);
  c->node = copy_node(model->node);
  c->item = OMP_CLAUSE_DECL(c->node) = decl;
  return c;
}

clause *with_default_constructor(const clause *lastprivate) {
  clause *c = finished_clause(CLAUSE_LASTPRIVATE, copy_node(lastprivate->node));
  c->modifiers = lastprivate->modifiers;
  return c;
}

clause *default_mapper_clauses(const region *target, tree object, gomp_map_kind kind) {
  tree nodes = implicit_mapper_nodes(target, object, kind)
                   ?: apply_default_mapper(target->clause_nodes, object, kind);
  complete_map_clauses(target, nodes);
  clause *clauses = read_clauses(nodes);
  add_modifiers(clauses);
  return clauses;
}

clause *fortran_map_clauses(const region *r, tree decl, gomp_map_kind kind, gimple_seq *setup) {
  tree nodes = map_node(decl, kind, NULL_TREE, r->location);
  OMP_CLAUSE_MAP_RUNTIME_IMPLICIT_P(nodes) = true;
  lang_hooks.decls.omp_finish_clause(nodes, setup, false);
  return read_clauses(nodes);
}
