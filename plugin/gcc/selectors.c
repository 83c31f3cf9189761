// SPDX-License-Identifier: GPL-3.0-or-later
// Context selectors. GCC keeps one as a list of sets, each a list of traits, each a list of
// properties. Before GCC 14 the keys are identifiers, and from then on numbers.
#include "gcc/bridge.h"

#if BUILDING_GCC_MAJOR >= 14
static const char *set_name(tree set) {
  return OMP_TSS_NAME(set);
}

static const char *trait_name(tree trait) {
  return OMP_TS_CODE(trait) == OMP_TRAIT_INVALID ? "" : OMP_TS_NAME(trait);
}

static bool is_score(tree property) {
  return TREE_PURPOSE(property) == OMP_TS_SCORE_NODE;
}
#else
static const char *set_name(tree set) {
  return IDENTIFIER_POINTER(TREE_PURPOSE(set));
}

static const char *trait_name(tree trait) {
  return IDENTIFIER_POINTER(TREE_PURPOSE(trait));
}

static bool is_score(tree property) {
  return TREE_PURPOSE(property) && id_equal(TREE_PURPOSE(property), " score");
}
#endif

// A name is an identifier or a string; anything else is an expression.
static tree property_value(tree property) {
  tree key = TREE_PURPOSE(property);
  tree value = key && TREE_CODE(key) == IDENTIFIER_NODE ? key : TREE_VALUE(property);
  return value && TREE_CODE(value) == STRING_CST ? get_identifier(TREE_STRING_POINTER(value))
                                                 : value;
}

void list_traits(const char *set, tree traits, vec<selector_trait> *list) {
  for (tree trait = traits; trait; trait = TREE_CHAIN(trait)) {
    selector_trait row = {set, trait_name(trait), NULL_TREE, NULL_TREE};
    tree property = TREE_VALUE(trait);
    if (property && TREE_CODE(property) != TREE_LIST) // The clauses of `simd`.
      property = NULL_TREE;
    if (property && is_score(property)) {
      row.score = TREE_VALUE(property);
      property = TREE_CHAIN(property);
    }
    if (!property)
      list->safe_push(row);
    for (; property; property = TREE_CHAIN(property)) {
      row.property = property_value(property);
      list->safe_push(row);
    }
  }
}

void list_selector(tree selector, vec<selector_trait> *list) {
  for (tree set = selector; set; set = TREE_CHAIN(set))
    list_traits(set_name(set), TREE_VALUE(set), list);
}

#if BUILDING_GCC_MAJOR >= 15
bool answer_device_test(tree *slot) {
  bool is_test = TREE_CODE(*slot) == OMP_TARGET_DEVICE_MATCHES;
  if (is_test)
    *slot = resolve_omp_target_device_matches(*slot);
  return is_test;
}
#else
bool answer_device_test(tree *) {
  return false;
}
#endif

bool implementation_matches(tree selector) {
  for (tree set = selector; set; set = TREE_CHAIN(set)) {
    if (strcmp(set_name(set), "implementation") != 0)
      continue;
    tree alone = build_tree_list(TREE_PURPOSE(set), TREE_VALUE(set));
#if BUILDING_GCC_MAJOR >= 15
    return omp_context_selector_matches(alone, NULL_TREE, true) == 1;
#else
    return omp_context_selector_matches(alone) == 1;
#endif
  }
  return true;
}
