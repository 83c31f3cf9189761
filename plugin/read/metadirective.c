// SPDX-License-Identifier: GPL-3.0-or-later
// Replaces a metadirective with the variant that applies, or with the tests that choose one.
#include "gcc/bridge.h"

#include "ir/region.h"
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
