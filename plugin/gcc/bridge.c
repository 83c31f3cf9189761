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

// GCC's find_reference gained a parameter in the middle of the GCC 12 series.
void remove_reference(symtab_node *from, symtab_node *to, const gimple *stmt) {
  ipa_ref *reference;
  for (unsigned i = 0; from->iterate_reference(i, reference); i++)
    if (reference->referred == to && reference->stmt == stmt)
      return reference->remove_reference();
}

tree iterators_of(tree clause) {
#if BUILDING_GCC_MAJOR >= 16
  if (OMP_CLAUSE_HAS_ITERATORS(clause))
    return OMP_CLAUSE_ITERATORS(clause);
#endif
  omp_clause_code code = OMP_CLAUSE_CODE(clause);
  tree item = code == OMP_CLAUSE_DEPEND || code == OMP_CLAUSE_AFFINITY ? OMP_CLAUSE_DECL(clause)
                                                                       : NULL_TREE;
  tree first = item && TREE_CODE(item) == TREE_LIST ? TREE_PURPOSE(item) : NULL_TREE;
  return first && TREE_CODE(first) == TREE_VEC ? first : NULL_TREE;
}

// When C++ folds an iterator's range it copies the vector, and loses the chain to the next one.
// The iterator's variable has no initial value, so can hold a second link.
static tree link_iterators(tree *slot, int *, void *) {
  tree first = TREE_CODE(*slot) == OMP_CLAUSE ? iterators_of(*slot) : NULL_TREE;
  if (first && VAR_P(TREE_VEC_ELT(first, 0)))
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
