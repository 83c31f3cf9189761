// SPDX-License-Identifier: GPL-3.0-or-later
// Gives a loop's test back the bound that bounds.c has kept, in the type of the comparison, where
// the front end's conversion to the variable's type could change the outcome.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "emit/emit.h"
#include "gcc/preprocessor.h"
#include "read/markers.h"

enum { LEVEL, BOUND, BOUND_AT_ONE }; // A marker's operands.

// ---- While C++ is being parsed ----

// As for a type-generic function, the arguments are not copied, so may be of any class.
void let_markers_take_objects(void *, void *) {
  tree function = builtin_decl_explicit(BUILT_IN_PREFETCH);
  tree type = TREE_TYPE(function) = build_variant_type_copy(TREE_TYPE(function));
  TYPE_ATTRIBUTES(type) =
      tree_cons(get_identifier("type generic"), NULL_TREE, TYPE_ATTRIBUTES(type));
}

static tree reveal_marker(tree *slot, int *, void *) {
  tree untaken = TREE_CODE(*slot) == COND_EXPR ? COND_EXPR_ELSE(*slot) : NULL_TREE;
  if (untaken && tag_of(untaken) == MARK_BOUND)
    *slot = untaken;
  return NULL_TREE;
}

// Before the function is folded.
void reveal_bounds(void *function, void *) {
  walk_tree_without_duplicates(&DECL_SAVED_TREE((tree)function), reveal_marker, NULL);
}

// ---- Types ----

// C++ has already converted a bit-field to its declared type.
static tree promoted_type(tree value) {
  tree field = CONVERT_EXPR_P(value) ? TREE_OPERAND(value, 0) : value;
  bool is_narrow_field = TREE_CODE(field) == COMPONENT_REF &&
                         DECL_BIT_FIELD_TYPE(TREE_OPERAND(field, 1)) &&
                         TYPE_PRECISION(TREE_TYPE(field)) < TYPE_PRECISION(integer_type_node);
  if (lang_GNU_CXX() && is_narrow_field &&
      TYPE_PRECISION(TREE_TYPE(value)) <= TYPE_PRECISION(integer_type_node))
    return integer_type_node;
  return lang_hooks.types.type_promotes_to(TYPE_MAIN_VARIANT(TREE_TYPE(value)));
}

// The usual arithmetic conversions.
static tree comparison_type(tree variable, tree bound) {
  tree a = promoted_type(variable), b = promoted_type(bound);
  if (TYPE_PRECISION(a) != TYPE_PRECISION(b))
    return TYPE_PRECISION(a) > TYPE_PRECISION(b) ? a : b;
  return TYPE_UNSIGNED(a) ? a : b;
}

static bool holds_all_of(tree type, tree other) {
  return int_fits_type_p(TYPE_MIN_VALUE(other), type) &&
         int_fits_type_p(TYPE_MAX_VALUE(other), type);
}

static bool surely_fits(tree value, tree type) {
  if (TREE_CODE(value) == INTEGER_CST)
    return int_fits_type_p(value, type);
  return holds_all_of(type, TREE_TYPE(get_unwidened(value, NULL_TREE)));
}

// ---- Bounds ----

static void restore_bound(tree start, tree *bound, tree written) {
  tree variable = TREE_OPERAND(start, 0), first = TREE_OPERAND(start, 1);
  tree type = comparison_type(variable, written);
  written = fold_convert(type, written);
  bool keeps_sign = holds_all_of(type, TREE_TYPE(variable)) ||
                    (TREE_CODE(first) == INTEGER_CST && tree_int_cst_sgn(first) >= 0);
  if (!types_compatible_p(type, TREE_TYPE(variable)) &&
      !(keeps_sign && surely_fits(written, TREE_TYPE(variable))))
    *bound = on_its_own(written);
}

// The bound is a vector of an outer variable, a factor and an offset.
static void restore_linear_bound(tree variable, tree bound, tree at_zero, tree at_one) {
  tree type = comparison_type(variable, at_zero);
  if (types_compatible_p(type, TREE_TYPE(variable)) || TREE_SIDE_EFFECTS(at_zero) ||
      TREE_SIDE_EFFECTS(at_one))
    return;
  tree factor = binary(MINUS_EXPR, fold_convert(unsigned_type_for(type), at_one),
                       fold_convert(type, unshare_expr(at_zero)));
  TREE_VEC_ELT(bound, 1) = fold_convert(type, factor);
  TREE_VEC_ELT(bound, 2) = fold_convert(type, at_zero);
}

static bool is_integer(tree value) {
  return !error_operand_p(value) && INTEGRAL_TYPE_P(TREE_TYPE(value));
}

// Whether the front end steps a counter of its own, in place of a C++ iterator.
static bool has_counter(tree loop, int level) {
  tree written = OMP_FOR_ORIG_DECLS(loop) ? TREE_VEC_ELT(OMP_FOR_ORIG_DECLS(loop), level) : NULL;
  return written && TREE_CODE(written) == TREE_LIST;
}

// What a class's conversion function returns. Any conversions after that are the front end's.
static tree converted_object(tree bound) {
  while (CONVERT_EXPR_P(bound) || TREE_CODE(bound) == CLEANUP_POINT_EXPR ||
         TREE_CODE(bound) == NON_LVALUE_EXPR)
    bound = TREE_OPERAND(bound, 0);
  return bound;
}

static void read_marker(tree loop, tree marker) {
  int level = tree_to_shwi(integer_operand(marker, LEVEL, "for"));
  if (level >= TREE_VEC_LENGTH(OMP_FOR_INIT(loop)) || !TREE_VEC_ELT(OMP_FOR_INIT(loop), level))
    return;
  tree start = TREE_VEC_ELT(OMP_FOR_INIT(loop), level), value = marker_operand(marker, BOUND);
  tree *bound = &TREE_OPERAND(TREE_VEC_ELT(OMP_FOR_COND(loop), level), 1);
  bool is_linear = operand_count(marker) > BOUND_AT_ONE;
  bool is_object =
      !is_linear && !error_operand_p(value) && RECORD_OR_UNION_TYPE_P(TREE_TYPE(value));
  if (is_object)
    value = converted_object(*bound);
  if (!is_integer(TREE_OPERAND(start, 0)) || !is_integer(value) || has_counter(loop, level) ||
      is_linear != (TREE_CODE(*bound) == TREE_VEC))
    return;
  if (is_linear)
    restore_linear_bound(TREE_OPERAND(start, 0), *bound, value,
                         marker_operand(marker, BOUND_AT_ONE));
  else
    restore_bound(start, bound, is_object ? value : integer_operand(marker, BOUND, "for"));
}

// Removes the markers from the front of an expression, under whatever has been put around it.
static void take_markers(tree *slot, vec<tree> *markers) {
  tree expr = *slot;
  if (tag_of(expr) == MARK_BOUND) {
    markers->safe_push(expr);
    *slot = void_node;
  } else if (TREE_CODE(expr) == COMPOUND_EXPR) {
    take_markers(&TREE_OPERAND(expr, 0), markers);
    take_markers(&TREE_OPERAND(expr, 1), markers);
    if (TREE_OPERAND(expr, 0) == void_node)
      *slot = TREE_OPERAND(expr, 1);
  } else if (TREE_CODE(expr) == CLEANUP_POINT_EXPR || CONVERT_EXPR_P(expr) ||
             TREE_CODE(expr) == NON_LVALUE_EXPR) {
    unsigned before = markers->length();
    take_markers(&TREE_OPERAND(expr, 0), markers);
    tree inner = TREE_OPERAND(expr, 0);
    if (markers->length() > before)
      *slot = inner == void_node                      ? inner
              : TREE_CODE(expr) == CLEANUP_POINT_EXPR ? on_its_own(inner)
                                                      : fold_convert(TREE_TYPE(expr), inner);
  }
}

static tree take_any_markers(tree *slot, int *, void *markers) {
  take_markers(slot, (vec<tree> *)markers);
  return NULL_TREE;
}

void read_bounds(tree loop) {
  auto_vec<tree, 4> markers;
  for (int level = 0; level < TREE_VEC_LENGTH(OMP_FOR_COND(loop)); level++)
    if (tree test = TREE_VEC_ELT(OMP_FOR_COND(loop), level))
      walk_tree_without_duplicates(&TREE_OPERAND(test, 1), take_any_markers, &markers);
  // A C++ iterator's bound is evaluated there.
  walk_tree_without_duplicates(&OMP_FOR_PRE_BODY(loop), take_any_markers, &markers);
  for (tree marker : markers)
    read_marker(loop, marker);
}
