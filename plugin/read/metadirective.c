// SPDX-License-Identifier: GPL-3.0-or-later
// Replaces a metadirective with the variant that applies, or with the tests that choose one.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "read/markers.h"
#include "read/reader.h"
#include "variants/variants.h"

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

// ---- From front/metadirective.c ----

enum { WHEN_KIND, FIRST_TRAIT, OPERANDS_OF_TRAIT = 4 };

static tree when_marker(tree stmt) {
  return marker_of_branch(stmt, MARK_WHEN);
}

static bool is_of_kind(tree marker, when_kind kind) {
  tree operand = integer_operand(marker, WHEN_KIND, "when");
  return tree_fits_shwi_p(operand) && tree_to_shwi(operand) == kind;
}

static tree find_branch(tree *slot, int *, void *) {
  return when_marker(*slot) ? *slot : NULL_TREE;
}

// Null unless the operand is a string.
static const char *text_operand(tree marker, int index) {
  tree operand = marker_operand(marker, index);
  return !error_operand_p(operand) && POINTER_TYPE_P(TREE_TYPE(operand))
             ? string_operand(marker, index)
             : NULL;
}

static tree read_score(tree marker, int index) {
  const char *text = text_operand(marker, index);
  tree score = text && !*text ? error_mark_node : integer_operand(marker, index, "score");
  if (score == error_mark_node)
    return NULL_TREE;
  if (TREE_CODE(score) == INTEGER_CST && tree_int_cst_sgn(score) >= 0)
    return score;
  error_at(EXPR_LOCATION(marker), "expected a constant that is not negative in %<score%>");
  return NULL_TREE;
}

tree selector_operands(tree marker, int first) {
  auto_vec<selector_trait, 8> rows;
  for (int i = first; i < operand_count(marker); i += OPERANDS_OF_TRAIT) {
    selector_trait row = {text_operand(marker, i), text_operand(marker, i + 1),
                          read_score(marker, i + 2), NULL_TREE};
    if (strcmp(row.name, "condition") == 0 || strcmp(row.name, "device_num") == 0)
      row.property = integer_operand(marker, i + 3, row.name);
    else if (*text_operand(marker, i + 3))
      row.property = get_identifier(text_operand(marker, i + 3));
    rows.safe_push(row);
  }
  return rows.is_empty() ? NULL_TREE : make_selector(rows);
}

bool resolve_marked_metadirective(tree *slot, const region *r) {
  tree first = when_marker(*slot);
  if (!first)
    return false;
  auto_vec<alternative> variants;
  bool parts_devices = false;
  for (tree branch = *slot; branch;
       branch = walk_tree(&COND_EXPR_ELSE(branch), find_branch, NULL, NULL)) {
    variants.safe_push({selector_operands(when_marker(branch), FIRST_TRAIT), branch, NULL_TREE, 0});
    parts_devices |= is_of_kind(when_marker(branch), WHEN_PARTS_DEVICES);
  }
  rank_alternatives(&variants, r, false, parts_devices);
  if (variants.length() > 1 && is_of_kind(first, WHEN_HAS_STATIC))
    sorry_at(EXPR_LOCATION(first), "a %<metadirective%> that is settled at run time cannot have a "
                                   "%<static%> variable in its statement");
  *slot = build_empty_stmt(input_location);
  while (!variants.is_empty()) {
    alternative a = variants.pop();
    tree chosen = COND_EXPR_THEN(a.choice) ?: build_empty_stmt(input_location);
    *slot = integer_nonzerop(a.condition)
                ? chosen
                : build3(COND_EXPR, void_type_node, a.condition, chosen, *slot);
  }
  return true;
}
