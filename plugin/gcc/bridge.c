// SPDX-License-Identifier: GPL-3.0-or-later
// Pass classes, garbage-collector roots, the version check, and repairs to what GCC hands us.
#include "gcc/bridge.h"

#include "plugin-version.h"

static const char plugin_name[] = "omp";

namespace {

class function_pass : public gimple_opt_pass {
public:
  function_pass(const pass_data &data, void (*body)(void)) : gimple_opt_pass(data, g), run(body) {}

  bool gate(function *) final {
    return run != NULL;
  }

  unsigned execute(function *) final {
    run();
    return 0;
  }

private:
  void (*run)(void);
};

} // namespace

static void place_pass(pass_positioning_ops how, const char *reference, const char *name,
                       unsigned provides, void (*run)(void)) {
  pass_data data = {GIMPLE_PASS, name, OPTGROUP_OMP, TV_NONE, PROP_gimple_any, provides, 0, 0, 0};
  register_pass_info position = {new function_pass(data, run), reference, 1, how};
  register_callback(plugin_name, PLUGIN_PASS_MANAGER_SETUP, NULL, &position);
}

void replace_pass(const char *replaced, const char *name, unsigned provides, void (*run)(void)) {
  place_pass(PASS_POS_REPLACE, replaced, name, provides, run);
}

void add_first_pass(const char *name, void (*run)(void)) {
  place_pass(PASS_POS_INSERT_BEFORE, "*warn_unused_result", name, 0, run);
}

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
