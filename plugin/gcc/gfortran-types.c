// SPDX-License-Identifier: GPL-3.0-or-later
// The marks that gfortran leaves on its trees. Its header for them is not installed.
#include "gcc/bridge.h"

#include "gcc/gfortran.h"

// How its `lang_type` begins.
struct array_bounds {
  int rank, corank, kind;
  tree lower[MAX_RANK], upper[MAX_RANK], stride[MAX_RANK];
};

const char *record_name(tree type) {
  tree name = TREE_CODE(type) == RECORD_TYPE ? TYPE_IDENTIFIER(TYPE_MAIN_VARIANT(type)) : NULL_TREE;
  return name ? IDENTIFIER_POINTER(name) : "";
}

bool is_descriptor_type(tree type) {
  return lang_GNU_Fortran() && TYPE_LANG_FLAG_1(type);
}

bool is_associate_name(tree decl) {
  return lang_GNU_Fortran() && VAR_P(decl) && DECL_LANG_FLAG_7(decl);
}

static const array_bounds *bounds_of(tree type) {
  bool is_array = is_descriptor_type(type) || TYPE_LANG_FLAG_2(type);
  return is_array ? (const array_bounds *)TYPE_LANG_SPECIFIC(type) : NULL;
}

int rank_of(tree type) {
  return bounds_of(type) ? bounds_of(type)->rank : 0;
}

// It has room for every dimension and, unlike an assumed shape, no lower bounds.
bool is_assumed_rank(tree type) {
  return rank_of(type) == MAX_RANK && !bounds_of(type)->lower[0];
}

tree declared_extent(tree type, int dimension) {
  tree lower = bounds_of(type)->lower[dimension], upper = bounds_of(type)->upper[dimension];
  gcc_assert(lower && upper);
  tree type_of_bounds = TYPE_MAIN_VARIANT(TREE_TYPE(upper));
  tree span = fold_build2(MINUS_EXPR, type_of_bounds, upper, fold_convert(type_of_bounds, lower));
  return fold_build2(PLUS_EXPR, type_of_bounds, span, build_one_cst(type_of_bounds));
}

tree declared_stride(tree type, int dimension) {
  gcc_assert(bounds_of(type)->stride[dimension]);
  return bounds_of(type)->stride[dimension];
}

bool may_have_gaps(tree type) {
  tree stride =
      TREE_CODE(type) == ARRAY_TYPE && rank_of(type) > 0 ? bounds_of(type)->stride[0] : NULL;
  return stride && !integer_onep(stride);
}

// A Fortran procedure's "fn spec" has two letters for the result, then two for each argument.
bool has_intent_in(tree decl) {
  decl = lang_hooks.decls.omp_report_decl(decl);
  if (!lang_GNU_Fortran() || TREE_CODE(decl) != PARM_DECL)
    return false;
  tree attribute = lookup_attribute("fn spec", TYPE_ATTRIBUTES(TREE_TYPE(DECL_CONTEXT(decl))));
  tree letters = attribute ? TREE_VALUE(TREE_VALUE(attribute)) : NULL_TREE;
  int place = 2;
  tree argument = DECL_ARGUMENTS(DECL_CONTEXT(decl));
  for (; argument && argument != decl; argument = DECL_CHAIN(argument))
    place += 2;
  return argument && letters && place < TREE_STRING_LENGTH(letters) &&
         TREE_STRING_POINTER(letters)[place] == 'r';
}

bool is_loop_counter(tree decl) {
  return VAR_P(decl) && DECL_ARTIFICIAL(decl) && DECL_NAME(decl) &&
         startswith(IDENTIFIER_POINTER(DECL_NAME(decl)), "count.");
}
