// SPDX-License-Identifier: GPL-3.0-or-later
// The variants that front/ has to describe to the reader itself: what `adjust_args` says of one,
// and all of one that the parser would refuse.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "gcc/preprocessor.h"
#include "read/markers.h"
#include "variants/variants.h"

// In which GCC 15 keeps what those clauses say.
static const char changes_attribute[] = "omp declare variant variant args";

// A Fortran function may take its result, and that result's length, before its arguments.
int count_hidden_parameters(tree base) {
  int count = TREE_CODE(TREE_TYPE(base)) == METHOD_TYPE;
  for (tree p = lang_GNU_Fortran() ? DECL_ARGUMENTS(base) : NULL_TREE; p; p = DECL_CHAIN(p))
    count += DECL_NAME(p) && strstr(IDENTIFIER_POINTER(DECL_NAME(p)), "__result");
  return count;
}

// In Fortran it is a `c_ptr`, by value or by reference.
static bool is_plain_pointer(tree type) {
  while (lang_GNU_Fortran() && POINTER_TYPE_P(type) && !VOID_TYPE_P(TREE_TYPE(type)))
    type = TREE_TYPE(type);
  return POINTER_TYPE_P(type);
}

static tree positions_of(tree base, unsigned long pointers) {
  tree positions = NULL_TREE;
  int position = count_hidden_parameters(base);
  for (int number = 1; pointers; pointers >>= 1, position++, number++) {
    tree parameter = chain_index(position, TYPE_ARG_TYPES(TREE_TYPE(base)));
    if (pointers & 1 && parameter && is_plain_pointer(TREE_VALUE(parameter)))
      positions = tree_cons(NULL_TREE, size_int(position), positions);
    else if (pointers & 1)
      error_at(DECL_SOURCE_LOCATION(base),
               "expected a pointer as parameter %d of %qD, for %<need_device_ptr%>", number, base);
  }
  return positions;
}

static void note_changes(tree variant, tree positions, tree appended) {
  DECL_ATTRIBUTES(variant) =
      tree_cons(get_identifier(changes_attribute), tree_cons(positions, NULL_TREE, appended),
                DECL_ATTRIBUTES(variant));
}

void note_adjusted_arguments(tree base) {
  for (tree attribute = NULL_TREE; (attribute = next_variant(base, attribute));) {
    tree variant = TREE_PURPOSE(TREE_VALUE(attribute));
    if (TREE_CODE(variant) != FUNCTION_DECL ||
        TREE_CODE(TREE_VALUE(TREE_VALUE(attribute))) == TREE_VEC ||
        lookup_attribute(changes_attribute, DECL_ATTRIBUTES(variant)))
      continue;
    if (unsigned long pointers = adjusted_parameters(TREE_VALUE(TREE_VALUE(attribute))))
      note_changes(variant, positions_of(base, pointers), NULL_TREE);
  }
}

// ---- append_args ----

enum { VARIANT, POINTERS, OPERATIONS, FIRST_OPERATION };

static tree as_marker(tree arguments, location_t location) {
  auto_vec<tree, 16> operands;
  for (; arguments; arguments = TREE_CHAIN(arguments)) {
    tree operand = tree_strip_any_location_wrapper(TREE_VALUE(arguments));
    operands.safe_push(TREE_CODE(operand) == STRING_CST ? build_fold_addr_expr(operand) : operand);
  }
  return build_call_array_loc(location, void_type_node,
                              build_fold_addr_expr(builtin_decl_explicit(BUILT_IN_PREFETCH)),
                              operands.length(), operands.address());
}

static bool is_same_type(tree a, tree b) {
  return lang_hooks.types_compatible_p(TYPE_MAIN_VARIANT(a), TYPE_MAIN_VARIANT(b));
}

// Returns how many parameters come before those that are appended, or -1 if the types do not fit.
static int count_kept(tree base, tree variant, int appended) {
  tree own = TYPE_ARG_TYPES(TREE_TYPE(base)), other = TYPE_ARG_TYPES(TREE_TYPE(variant));
  int kept = 0;
  own = own ?: void_list_node; // Empty parentheses, in C.
  other = other ?: void_list_node;
  for (; own && own != void_list_node; own = TREE_CHAIN(own), other = TREE_CHAIN(other), kept++)
    if (!other || !is_same_type(TREE_VALUE(own), TREE_VALUE(other)))
      return -1;
  for (; appended > 0; appended--, other = TREE_CHAIN(other))
    if (!other || !is_type_named(TREE_VALUE(other), "omp_interop_t"))
      return -1;
  return own == other && is_same_type(TREE_TYPE(TREE_TYPE(base)), TREE_TYPE(TREE_TYPE(variant)))
             ? kept
             : -1;
}

void note_argument_changes(tree base, tree variant, unsigned long pointers, int kept,
                           const vec<int> &appended) {
  tree positions = positions_of(base, pointers), operations = NULL_TREE;
  for (unsigned i = appended.length(); i-- > 0;) {
    int types = appended[i];
    tree pair = build_tree_list(size_int(!!(types & GOMP_INTEROP_TARGET)),
                                size_int(!!(types & GOMP_INTEROP_TARGETSYNC)));
    operations = tree_cons(build1(NOP_EXPR, integer_type_node, pair), NULL_TREE, operations);
  }
  if (positions || operations)
    note_changes(variant, positions,
                 operations ? build_tree_list(size_int(kept), operations) : NULL_TREE);
}

static tree read_attribute(tree *base, tree, tree arguments, int, bool *is_dropped) {
  *is_dropped = true;
  location_t location = DECL_SOURCE_LOCATION(*base);
  tree marker = as_marker(arguments, location), variant = addressed_operand(marker, VARIANT);
  int count = tree_to_shwi(integer_operand(marker, OPERATIONS, "append_args")), kept;
  if (error_operand_p(variant))
    return NULL_TREE;
  if (TREE_CODE(*base) != FUNCTION_DECL || TREE_CODE(variant) != FUNCTION_DECL) {
    error_at(location, "with this GCC, %qs needs a function, and a variant that is not overloaded",
             count ? "append_args" : "declare variant");
  } else if ((kept = count_kept(*base, variant, count)) < 0 && !count) {
    error_at(location, "variant %qD must have the type of %qD", variant, *base);
  } else if (kept < 0) {
    error_at(location,
             "variant %qD must have the type of %qD, with %d more of type %<omp_interop_t%> as its "
             "last parameters",
             variant, *base, count);
  } else {
    auto_vec<int, 2> appended;
    for (int i = 0; i < count; i++)
      appended.safe_push(tree_to_shwi(integer_operand(marker, FIRST_OPERATION + i, "append_args")));
    note_argument_changes(*base, variant,
                          tree_to_uhwi(integer_operand(marker, POINTERS, "adjust_args")), kept,
                          appended);
    add_variant(*base, variant, selector_operands(marker, FIRST_OPERATION + count));
  }
  return NULL_TREE;
}

void register_variant_attribute(void *, void *) {
  static const attribute_spec spec = {
      VARIANT_ATTRIBUTE, FIRST_OPERATION, -1, true, false, false, false, read_attribute, NULL};
  register_attribute(&spec);
}
