// SPDX-License-Identifier: GPL-3.0-or-later
// What a call to a function with variants may mean.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "ir/names.h"
#include "variants/variants.h"
#include "emit/emit.h"

// GCC would choose a variant too, as if the call stood in no construct. It looks for the first of
// these attributes, so each function's is renamed to the second before GCC sees a call to it.
static const char gcc_attribute[] = "omp declare variant base";
static const char our_attribute[] = "omp-lite variant";

static bool stands_in_for(tree member, tree function) {
  if (TREE_CODE(member) != FUNCTION_DECL || !DECL_NAME(member))
    return false;
  const char *start =
      phrase(MEMBER_BASE_PREFIX "%s_variant_", IDENTIFIER_POINTER(DECL_NAME(function)));
  return startswith(IDENTIFIER_POINTER(DECL_NAME(member)), start) &&
         lang_hooks.types_compatible_p(TREE_TYPE(member), TREE_TYPE(function));
}

static void take_variants_of_stand_ins(tree function) {
  tree type = DECL_CONTEXT(function);
  if (!type || !RECORD_OR_UNION_TYPE_P(type) || !DECL_NAME(function) ||
      !maybe_get_identifier(MEMBER_BASE_PREFIX))
    return;
  for (tree member = TYPE_FIELDS(type); member; member = DECL_CHAIN(member)) {
    if (!stands_in_for(member, function))
      continue;
    if (tree attribute = lookup_attribute(gcc_attribute, DECL_ATTRIBUTES(member)))
      add_variant(function, TREE_PURPOSE(TREE_VALUE(attribute)), TREE_VALUE(TREE_VALUE(attribute)));
    DECL_ATTRIBUTES(member) = NULL_TREE;
  }
}

bool has_variants(tree function) {
  if (!flag_openmp || !function)
    return false;
  take_variants_of_stand_ins(function);
  while (tree attribute = lookup_attribute(gcc_attribute, DECL_ATTRIBUTES(function)))
    TREE_PURPOSE(attribute) = get_identifier(our_attribute);
  return lookup_attribute(our_attribute, DECL_ATTRIBUTES(function));
}

void add_variant(tree base, tree variant, tree selector) {
  DECL_ATTRIBUTES(base) = tree_cons(get_identifier(our_attribute),
                                    build_tree_list(variant, selector), DECL_ATTRIBUTES(base));
}

tree next_variant(tree function, tree attribute) {
  return has_variants(function)
             ? lookup_attribute(our_attribute,
                                attribute ? TREE_CHAIN(attribute) : DECL_ATTRIBUTES(function))
             : NULL_TREE;
}

static bool is_settled(const vec<alternative> &callees) {
  return !callees.is_empty() && integer_nonzerop(callees[callees.length() - 1].condition);
}

static tree find_variable_of(tree *slot, int *, void *function) {
  bool is_users = TREE_CODE(*slot) == PARM_DECL || (VAR_P(*slot) && !DECL_ARTIFICIAL(*slot));
  return is_users && auto_var_in_fn_p(*slot, (tree)function) ? *slot : NULL_TREE;
}

// Some gfortrans take any expression, but the caller is to evaluate it.
static void check_condition(alternative *a, tree base) {
  tree own =
      lang_GNU_Fortran() ? walk_tree(&a->condition, find_variable_of, base, NULL) : NULL_TREE;
  if (!own)
    return;
  sorry_at(DECL_SOURCE_LOCATION(base),
           "the %<condition%> for a variant of %qD cannot use its own %qD", base, own);
  a->condition = boolean_false_node;
}

// Appends what a call to `base` may mean when `guard` holds.
static void add_callees(tree base, tree guard, const region *r, bool is_dispatched,
                        vec<alternative> *callees) {
  if (integer_zerop(guard) || is_settled(*callees))
    return;
  auto_vec<alternative> variants;
  for (tree attribute = NULL_TREE; (attribute = next_variant(base, attribute));) {
    tree variant = TREE_VALUE(attribute);
    if (TREE_CODE(TREE_PURPOSE(variant)) == FUNCTION_DECL && TREE_PURPOSE(variant) != base)
      variants.safe_push({TREE_VALUE(variant), TREE_PURPOSE(variant), NULL_TREE, 0});
  }
  variants.safe_push({NULL_TREE, base, NULL_TREE, 0});
  rank_alternatives(&variants, r, is_dispatched);
  for (alternative &a : variants) {
    check_condition(&a, base);
    a.condition = save_expr(fold_build2(TRUTH_ANDIF_EXPR, boolean_type_node, guard, a.condition));
    if (a.selector) // A variant may have variants of its own.
      add_callees(a.choice, a.condition, r, is_dispatched, callees);
    else
      callees->safe_push(a);
  }
}

void list_callees(tree base, const region *r, vec<alternative> *callees) {
  add_callees(base, boolean_true_node, r, false, callees);
}

static tree holds(const region *r, enum clause_kind kind) {
  tree value = clause_value(r, kind);
  return value ? is_nonzero(value) : boolean_false_node;
}

void list_dispatched_callees(const region *dispatch, tree base, vec<alternative> *callees) {
  tree no_variants = holds(dispatch, CLAUSE_NOVARIANTS);
  if (!integer_zerop(no_variants))
    callees->safe_push({NULL_TREE, base, no_variants, 0});
  add_callees(base, holds(dispatch, CLAUSE_NOCONTEXT), dispatch, false, callees);
  add_callees(base, boolean_true_node, dispatch, true, callees);
}

argument_changes changes_for(tree variant) {
  tree attribute = lookup_attribute("omp declare variant variant args", DECL_ATTRIBUTES(variant));
  argument_changes changes = {};
  if (!attribute)
    return changes;
  changes.device_pointers = TREE_PURPOSE(TREE_VALUE(attribute));
  changes.device_addresses = TREE_VALUE(TREE_VALUE(attribute));
  if (tree appended = TREE_CHAIN(TREE_VALUE(attribute))) {
    changes.kept = tree_to_uhwi(TREE_PURPOSE(appended));
    changes.appended = TREE_VALUE(appended);
  }
  return changes;
}
