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

// Lists the traits as they were written, and returns the DISPATCH_CODE that was among them, or 0.
static long decode_selector(tree selector, vec<selector_trait> *list) {
  for (tree set = selector; set; set = TREE_CHAIN(set))
    list_traits(set_name(set), TREE_VALUE(set), list);
  for (unsigned i = 0; i < list->length(); i++) {
    tree value = lang_GNU_Fortran() ? (*list)[i].score : (*list)[i].property;
    long code = value && tree_fits_shwi_p(value) ? tree_to_shwi(value) : 0;
    if ((code & -(2 * HAS_OWN_CONDITION)) != DISPATCH_CODE)
      continue;
    if (code & HAS_OWN_CONDITION)
      (*list)[i].property = integer_one_node;
    else
      list->ordered_remove(i);
    list->safe_push({"construct", "dispatch", NULL_TREE, NULL_TREE});
    return code;
  }
  return 0;
}

void list_selector(tree selector, vec<selector_trait> *list) {
  decode_selector(selector, list);
}

unsigned long adjusted_parameters(tree selector) {
  auto_vec<selector_trait, 8> list;
  bool is_gccs = selector && TREE_CODE(selector) == TREE_LIST;
  return is_gccs ? decode_selector(selector, &list) & (HAS_OWN_CONDITION - 1) : 0;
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
