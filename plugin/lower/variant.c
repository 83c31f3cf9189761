// SPDX-License-Identifier: GPL-3.0-or-later
// declare variant: which function a call means, given the constructs around it.
#include "gcc/bridge.h"

#include "region.h"
#include "analyse/context.h"
#include "emit/emit.h"
#include "lower/lower.h"

// GCC would choose a variant too, as if the call stood in no construct. It looks for the first of
// these attributes, so each function's is renamed to the second before GCC sees a call to it.
static const char gcc_attribute[] = "omp declare variant base";
static const char our_attribute[] = "omp-lite variant";

static void list_variants(tree base, vec<alternative> *variants) {
  while (tree attribute = lookup_attribute(gcc_attribute, DECL_ATTRIBUTES(base)))
    TREE_PURPOSE(attribute) = get_identifier(our_attribute);
  for (tree attribute = lookup_attribute(our_attribute, DECL_ATTRIBUTES(base)); attribute;
       attribute = lookup_attribute(our_attribute, TREE_CHAIN(attribute))) {
    tree variant = TREE_VALUE(attribute);
    if (TREE_CODE(TREE_PURPOSE(variant)) == FUNCTION_DECL)
      variants->safe_push({TREE_VALUE(variant), TREE_PURPOSE(variant), NULL_TREE, 0});
  }
}

// Appends the functions that a call to `base` may mean when `guard` holds. A variant may have
// variants of its own. The last one's condition is true.
static void list_callees(tree base, tree guard, bool is_dispatched, vec<alternative> *callees) {
  auto_vec<alternative> variants;
  list_variants(base, &variants);
  variants.safe_push({NULL_TREE, base, NULL_TREE, 0});
  rank_alternatives(&variants, current_region(), is_dispatched);
  for (alternative &a : variants) {
    a.condition = fold_build2(TRUTH_ANDIF_EXPR, boolean_type_node, guard, a.condition);
    if (a.selector)
      list_callees(a.choice, a.condition, is_dispatched, callees);
    else
      callees->safe_push(a);
  }
}

static tree address_for(tree call, tree function) {
  TREE_ADDRESSABLE(function) = true;
  return build1(ADDR_EXPR, TREE_TYPE(CALL_EXPR_FN(call)), function);
}

gimplify_status choose_variant(tree *call) {
  tree base = flag_openmp ? get_callee_fndecl(*call) : NULL_TREE;
  if (!base || !(lookup_attribute(gcc_attribute, DECL_ATTRIBUTES(base)) ||
                 lookup_attribute(our_attribute, DECL_ATTRIBUTES(base))))
    return GS_UNHANDLED;
  auto_vec<alternative> callees;
  list_callees(base, boolean_true_node, false, &callees);
  tree function = address_for(*call, callees.pop().choice);
  while (!callees.is_empty()) {
    alternative a = callees.pop();
    function = choose(a.condition, address_for(*call, a.choice), function);
  }
  CALL_EXPR_FN(*call) = function;
  return GS_UNHANDLED;
}
