// SPDX-License-Identifier: GPL-3.0-or-later
// What a call to a function with variants may mean, and what a metadirective stands for.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "variants/variants.h"
#include "emit/emit.h"

// GCC would choose a variant too, as if the call stood in no construct. It looks for the first of
// these attributes, so each function's is renamed to the second before GCC sees a call to it.
static const char gcc_attribute[] = "omp declare variant base";
static const char our_attribute[] = "omp-lite variant";

bool has_variants(tree function) {
  if (!flag_openmp || !function)
    return false;
  while (tree attribute = lookup_attribute(gcc_attribute, DECL_ATTRIBUTES(function)))
    TREE_PURPOSE(attribute) = get_identifier(our_attribute);
  return lookup_attribute(our_attribute, DECL_ATTRIBUTES(function));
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

static tree holds(const region *r, omp_clause_code code) {
  tree value = clause_operand(r, code);
  return value ? is_nonzero(value) : boolean_false_node;
}

void list_dispatched_callees(const region *dispatch, tree base, vec<alternative> *callees) {
  tree no_variants = holds(dispatch, OMP_CLAUSE_NOVARIANTS);
  if (!integer_zerop(no_variants))
    callees->safe_push({NULL_TREE, base, no_variants, 0});
  add_callees(base, holds(dispatch, OMP_CLAUSE_NOCONTEXT), dispatch, false, callees);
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

static tree find_marker(tree *slot, int *, void *found) {
  bool is_marker = TREE_CODE(*slot) == CALL_EXPR && !CALL_EXPR_FN(*slot) &&
                   CALL_EXPR_IFN(*slot) == IFN_GOMP_DISPATCH;
  return is_marker ? *(*(tree **)found = slot) : NULL_TREE;
}

tree *dispatch_marker(const region *dispatch) {
  tree *marker = NULL;
  walk_tree(body_slot(dispatch), find_marker, &marker, NULL);
  return marker;
}

static void check_interop_count(const region *dispatch, tree base) {
  int objects = 0;
  FOR_EACH_CLAUSE (clause, dispatch)
    objects += OMP_CLAUSE_CODE(clause) == OMP_CLAUSE_INTEROP;
  if (objects > 1 && !find_clause(dispatch, OMP_CLAUSE_DEVICE))
    error_at(dispatch->location,
             "%<dispatch%> with several %<interop%> objects needs a %<device%>");
  auto_vec<alternative> callees;
  list_dispatched_callees(dispatch, base, &callees);
  for (const alternative &a : callees) {
    int appended = list_length(changes_for(a.choice).appended);
    if (a.choice == base || appended >= objects)
      continue;
    auto_diagnostic_group group;
    error_at(dispatch->location, "%<interop%> lists more objects than the %d that %qD appends",
             appended, a.choice);
    inform(DECL_SOURCE_LOCATION(a.choice), "the variant is declared here");
  }
}

void check_dispatch(const region *dispatch) {
  tree *marker = body_slot(dispatch) ? dispatch_marker(dispatch) : NULL;
  if (!marker) {
    if (!seen_error())
      sorry_at(dispatch->location, "omp-lite cannot find the call in this %<dispatch%>");
    return;
  }
  tree call = CALL_EXPR_ARG(*marker, 0);
  tree base = TREE_CODE(call) == CALL_EXPR ? get_callee_fndecl(call) : NULL_TREE;
  if (base && DECL_VIRTUAL_P(base))
    error_at(EXPR_LOCATION(call), "%<dispatch%> needs a direct call, but %qD is virtual", base);
  else if (base)
    check_interop_count(dispatch, base);
}

static tree jump_to(tree label) {
  return build1(GOTO_EXPR, void_type_node, label);
}

// A stand-alone directive comes with the statement that follows the metadirective, and that is one
// tree for all such variants. The other directives each have a copy as their body.
tree resolve_metadirective(tree stmt, const region *r) {
  auto_vec<alternative> variants;
  for (tree variant = OMP_METADIRECTIVE_VARIANTS(stmt); variant; variant = TREE_CHAIN(variant))
    variants.safe_push({OMP_METADIRECTIVE_VARIANT_SELECTOR(variant), variant, NULL_TREE, 0});
  rank_alternatives(&variants, r, false);
  tree tests = build_empty_stmt(input_location), following = NULL_TREE;
  tree end = create_artificial_label(input_location);
  bool is_sure = variants.length() == 1 && integer_nonzerop(variants[0].condition);
  while (!variants.is_empty()) {
    alternative a = variants.pop();
    tree chosen = alloc_stmt_list();
    append_to_statement_list(OMP_METADIRECTIVE_VARIANT_DIRECTIVE(a.choice), &chosen);
    if (OMP_METADIRECTIVE_VARIANT_BODY(a.choice))
      following = OMP_METADIRECTIVE_VARIANT_BODY(a.choice);
    else if (!is_sure)
      append_to_statement_list(jump_to(end), &chosen);
    tests = integer_nonzerop(a.condition)
                ? chosen
                : build3(COND_EXPR, void_type_node, a.condition, chosen, tests);
  }
  tree resolved = alloc_stmt_list();
  append_to_statement_list(tests, &resolved);
  append_to_statement_list(following, &resolved);
  if (!is_sure)
    append_to_statement_list(build1(LABEL_EXPR, void_type_node, end), &resolved);
  return resolved;
}
