// SPDX-License-Identifier: GPL-3.0-or-later
// The front ends' hooks for what a map clause brings along: user-defined mappers, which came with
// GCC 16, and Fortran's allocatable components, which came with GCC 15.
#include "gcc/bridge.h"

#if BUILDING_GCC_MAJOR >= 16
struct mapper_argument {
  tree from, to;
};

static tree substitute(tree *slot, int *descend, void *data) {
  const mapper_argument *s = (const mapper_argument *)data;
  if (*slot == s->from) {
    *slot = unshare_expr(s->to);
    *descend = false;
  }
  return NULL_TREE;
}

static tree find_mapper(tree bindings, tree name, tree type) {
  for (tree clause = bindings; clause; clause = OMP_CLAUSE_CHAIN(clause))
    if (OMP_CLAUSE_CODE(clause) == OMP_CLAUSE__MAPPER_BINDING_ &&
        OMP_CLAUSE__MAPPER_BINDING__ID(clause) == name &&
        TYPE_MAIN_VARIANT(TREE_TYPE(OMP_CLAUSE__MAPPER_BINDING__DECL(clause))) ==
            TYPE_MAIN_VARIANT(type))
      return lang_hooks.decls.omp_extract_mapper_directive(
          OMP_CLAUSE__MAPPER_BINDING__MAPPER(clause));
  return NULL_TREE;
}

// A copy of one of a mapper's clauses, for `object`.
static tree instantiate(tree written, tree mapper, tree object, gomp_map_kind kind) {
  tree clause = copy_node(written), item = unshare_expr(OMP_CLAUSE_DECL(written));
  mapper_argument s = {OMP_DECLARE_MAPPER_DECL(mapper), object};
  walk_tree(&item, substitute, &s, NULL);
  if (TREE_CODE(item) == OMP_ARRAY_SECTION) // One of a single element becomes that element.
    item = lang_hooks.decls.omp_map_array_section(OMP_CLAUSE_LOCATION(clause), item);
  OMP_CLAUSE_DECL(clause) = item;
  OMP_CLAUSE_CHAIN(clause) = NULL_TREE;
  if (OMP_CLAUSE_MAP_KIND(clause) == GOMP_MAP_UNSET)
    OMP_CLAUSE_SET_MAP_KIND(clause, kind);
  return clause;
}

static tree expand_mapper(tree bindings, tree mapper, tree object, gomp_map_kind kind) {
  tree expanded = NULL_TREE, name = NULL_TREE; // Of the mapper that the next items ask for.
  for (tree written = OMP_DECLARE_MAPPER_CLAUSES(mapper); written;
       written = OMP_CLAUSE_CHAIN(written)) {
    gomp_map_kind own_kind = OMP_CLAUSE_MAP_KIND(written);
    if (own_kind == GOMP_MAP_PUSH_MAPPER_NAME || own_kind == GOMP_MAP_POP_MAPPER_NAME) {
      name = own_kind == GOMP_MAP_PUSH_MAPPER_NAME ? OMP_CLAUSE_DECL(written) : NULL_TREE;
      continue;
    }
    tree clause = instantiate(written, mapper, object, kind), item = OMP_CLAUSE_DECL(clause);
    bool is_section = TREE_CODE(item) == OMP_ARRAY_SECTION;
    tree type = is_section ? TREE_TYPE(TREE_TYPE(TREE_OPERAND(item, 0))) : TREE_TYPE(item);
    tree inner = type ? find_mapper(bindings, name, type) : NULL_TREE;
    if (inner == mapper)
      inner = NULL_TREE;
    if (iterators_of(clause) || (inner && is_section))
      sorry_at(OMP_CLAUSE_LOCATION(clause), "omp-lite does not lower a mapper with %s",
               inner && is_section ? "a section of objects that have mappers" : "an iterator");
    else
      expanded = chainon(expanded,
                         inner ? expand_mapper(bindings, inner, item, OMP_CLAUSE_MAP_KIND(clause))
                               : clause);
  }
  return expanded;
}

tree apply_default_mapper(tree clauses, tree object, gomp_map_kind kind) {
  tree mapper = find_mapper(clauses, NULL_TREE, TREE_TYPE(object));
  tree expanded = mapper ? expand_mapper(clauses, mapper, object, kind) : NULL_TREE;
  return expanded ? lang_hooks.decls.omp_finish_mapper_clauses(expanded) : NULL_TREE;
}
#else
tree apply_default_mapper(tree, tree, gomp_map_kind) {
  return NULL_TREE;
}
#endif

#if BUILDING_GCC_MAJOR >= 15
// The hooks want GCC's own statement for the construct, but only to tell `exit data` by it.
static gimple *statement_for(bool is_exit) {
  return gimple_build_omp_target(
      NULL, is_exit ? GF_OMP_TARGET_KIND_EXIT_DATA : GF_OMP_TARGET_KIND_REGION, NULL_TREE);
}

// The hooks make some variables that belong to no function.
static tree adopt_variable(tree *slot, int *, void *data) {
  hash_map<tree, tree> *adopted = (hash_map<tree, tree> *)((walk_stmt_info *)data)->info;
  if (TREE_CODE(*slot) == LABEL_DECL)
    DECL_CONTEXT(*slot) = current_function_decl;
  if (!VAR_P(*slot) || is_global_var(*slot) || decl_function_context(*slot))
    return NULL_TREE;
  tree *own = &adopted->get_or_insert(*slot);
  if (!*own) {
    *own = create_tmp_var(TREE_TYPE(*slot), get_name(*slot));
    TREE_ADDRESSABLE(*own) = TREE_ADDRESSABLE(*slot);
  }
  *slot = *own;
  return NULL_TREE;
}

static void adopt_variables(gimple_seq code) {
  hash_map<tree, tree> adopted;
  walk_stmt_info info = {};
  info.info = &adopted;
  walk_gimple_seq(code, NULL, adopt_variable, &info);
}

tree count_deep_maps(bool is_exit, tree clause, gimple_seq *code) {
  tree count = lang_hooks.decls.omp_deep_mapping_cnt(statement_for(is_exit), clause, code);
  adopt_variables(*code);
  return count;
}

void store_deep_maps(bool is_exit, tree clause, unsigned kind, const deep_map_arrays *arrays,
                     gimple_seq *code) {
  tree type = build_array_type(ptr_type_node, NULL_TREE);
  tree addresses =
      build2(MEM_REF, type, arrays->addresses, build_zero_cst(build_pointer_type(type)));
  tree next_address = create_tmp_var(size_type_node, "position"); // The hook steps both.
  gimplify_assign(next_address, arrays->next, code);
  lang_hooks.decls.omp_deep_mapping(statement_for(is_exit), clause, kind, addresses, arrays->sizes,
                                    arrays->kinds, next_address, arrays->next, code);
  adopt_variables(*code);
}
#else
tree count_deep_maps(bool, tree, gimple_seq *) {
  return NULL_TREE;
}

void store_deep_maps(bool, tree, unsigned, const deep_map_arrays *, gimple_seq *) {}
#endif
