// SPDX-License-Identifier: GPL-3.0-or-later
// Garbage-collector roots, the version check, and repairs to what GCC hands us.
#include "gcc/bridge.h"

#include "plugin-version.h"

static const char plugin_name[] = "omp";

void keep_trees(tree *slots, size_t count) {
  ggc_root_tab *table = XCNEWVEC(ggc_root_tab, 2); // An empty row ends it.
  table[0] = {slots, count, sizeof(tree), gt_ggc_mx_tree_node, gt_pch_nx_tree_node};
  register_callback(plugin_name, PLUGIN_REGISTER_GGC_ROOTS, NULL, table);
}

// When C++ folds an iterator's range it copies the vector, and loses the chain to the next one.
// The iterator's variable has no initial value, so can hold a second link.
static tree link_iterators(tree *slot, int *, void *) {
  omp_clause_code code = TREE_CODE(*slot) == OMP_CLAUSE ? OMP_CLAUSE_CODE(*slot) : OMP_CLAUSE_ERROR;
  tree item =
      code == OMP_CLAUSE_DEPEND || code == OMP_CLAUSE_AFFINITY ? OMP_CLAUSE_DECL(*slot) : NULL_TREE;
  tree first = item && TREE_CODE(item) == TREE_LIST ? TREE_PURPOSE(item) : NULL_TREE;
  if (first && TREE_CODE(first) == TREE_VEC && VAR_P(TREE_VEC_ELT(first, 0)))
    DECL_INITIAL(TREE_VEC_ELT(first, 0)) = TREE_CHAIN(first);
  return NULL_TREE;
}

static void before_folding(void *function, void *) {
  walk_tree_without_duplicates(&DECL_SAVED_TREE((tree)function), link_iterators, NULL);
}

void protect_iterator_chains(void) {
  if (lang_GNU_CXX())
    register_callback(plugin_name, PLUGIN_PRE_GENERICIZE, before_folding, NULL);
}

tree next_iterator(tree iterator) {
  return TREE_CHAIN(iterator) ? TREE_CHAIN(iterator) : DECL_INITIAL(TREE_VEC_ELT(iterator, 0));
}

// Builds of one release differ in their configure strings, so GCC's own check is too strict.
// In another release, even the diagnostic functions may have changed: use the C library's.
bool is_expected_gcc(const plugin_gcc_version *running) {
  if (strcmp(running->basever, gcc_version.basever) == 0)
    return true;
  fprintf(stderr,
          "omp-lite: error: this omp.so was built for GCC %s, but this is GCC %s; "
          "build one for it with 'make TARGET_GCC=PATH BUILD=DIR'\n",
          gcc_version.basever, running->basever);
  return false;
}
