// SPDX-License-Identifier: GPL-3.0-or-later
// Gives the procedures that a function calls the variants that fortran-front/variants.c has listed.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "emit/emit.h"
#include "read/markers.h"
#include "read/noted.h"
#include "variants/variants.h"

static const char done_attribute[] = "omp lite has named variants";

static bool is_procedure(tree decl, const named_procedure *p) {
  tree module = DECL_CONTEXT(decl) && TREE_CODE(DECL_CONTEXT(decl)) == NAMESPACE_DECL
                    ? DECL_NAME(DECL_CONTEXT(decl))
                    : NULL_TREE;
  return p->module ? module && id_equal(module, p->module) && id_equal(DECL_NAME(decl), p->name)
                   : TREE_PUBLIC(decl) && id_equal(DECL_ASSEMBLER_NAME(decl), p->symbol);
}

static tree type_of_variant(tree base, const named_variant *v) {
  if (v->appended.is_empty())
    return TREE_TYPE(base);
  auto_vec<tree, 8> types;
  for (tree t = TYPE_ARG_TYPES(TREE_TYPE(base)); t && t != void_list_node; t = TREE_CHAIN(t))
    types.safe_push(TREE_VALUE(t));
  unsigned kept = MIN(types.length(), (unsigned)count_hidden_parameters(base) + v->kept);
  for (unsigned i = 0; i < v->appended.length(); i++)
    types.safe_insert(kept + i, i < MAX_ADJUSTED && v->by_value >> i & 1
                                    ? ssizetype
                                    : build_reference_type(ssizetype));
  return build_function_type_array(TREE_TYPE(TREE_TYPE(base)), types.length(), types.address());
}

// If nothing calls an external one, gfortran has not declared it.
static tree find_variant(tree base, const named_variant *v) {
  cgraph_node *node;
  FOR_EACH_FUNCTION(node)
  if (is_procedure(node->decl, &v->variant))
    return node->decl;
  if (v->variant.module)
    return NULL_TREE;
  tree decl = build_decl(v->location, FUNCTION_DECL, get_identifier(v->variant.name),
                         type_of_variant(base, v));
  SET_DECL_ASSEMBLER_NAME(decl, get_identifier(v->variant.symbol));
  DECL_EXTERNAL(decl) = TREE_PUBLIC(decl) = true;
  return decl;
}

static tree selector_of(const named_variant *v) {
  auto_vec<selector_trait, 8> traits;
  unsigned next = 0;
  auto operand = [&] { return build_int_cst(long_integer_type_node, v->operands[next++]); };
  for (const noted_trait &t : v->traits) {
    tree score = t.has_score ? operand() : NULL_TREE;
    tree property = !t.property ? operand() : *t.property ? get_identifier(t.property) : NULL_TREE;
    traits.safe_push({t.set, t.name, score, property});
  }
  return make_selector(traits);
}

static void add_named_variant(tree base, const named_variant *v) {
  tree variant = find_variant(base, v);
  if (!variant) // Its module has had an error.
    return;
  note_argument_changes(base, variant, v->pointers, count_hidden_parameters(base) + v->kept,
                        v->appended);
  add_variant(base, variant, selector_of(v));
}

static tree add_to_callee(tree *slot, int *, void *) {
  tree base = TREE_CODE(*slot) == CALL_EXPR ? get_callee_fndecl(*slot) : NULL_TREE;
  if (!base || lookup_attribute(done_attribute, DECL_ATTRIBUTES(base)))
    return NULL_TREE;
  add_attribute(base, done_attribute, NULL_TREE);
  for (const named_variant &v : named_variants())
    if (is_procedure(base, &v.base))
      add_named_variant(base, &v);
  return NULL_TREE;
}

void add_named_variants(tree *body) {
  if (!named_variants().is_empty())
    walk_tree_without_duplicates(body, add_to_callee, NULL);
}
