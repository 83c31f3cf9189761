// SPDX-License-Identifier: GPL-3.0-or-later
// What the front-end module needs of libcpp and of the C family. Only cc1 and cc1plus have these.
#ifndef OMP_LITE_PREPROCESSOR_H
#define OMP_LITE_PREPROCESSOR_H

#include "cpplib.h"
#include "c-family/c-pragma.h"

// What else the C and C++ parsers know, beside the list in absent.h.
enum {
  PARSES_OPENMP_51 = BUILDING_GCC_MAJOR >= 12, // `masked`, `scope`, `error` and `nothing`.
  PARSES_DEFAULT_MAP_TYPES = BUILDING_GCC_MAJOR >= 13,
  PARSES_PRESENT = BUILDING_GCC_MAJOR >= 14, // And `indirect`, and every default memory order.
  PARSES_METADIRECTIVE = BUILDING_GCC_MAJOR >= 15,
  PARSES_SELF_MAPS = BUILDING_GCC_MAJOR >= 15,
  PARSES_VARIANT_REGIONS = BUILDING_GCC_MAJOR >= 16,
  PARSES_GROUPPRIVATE = BUILDING_GCC_MAJOR >= 16,
  PARSES_TARGET_DEVICE_TYPE = BUILDING_GCC_MAJOR >= 16,
  PARSES_MAPPERS = BUILDING_GCC_MAJOR >= 16, // And iterators in `map`, `to` and `from`.
};

// libcpp exports this, but declares it in a header that GCC does not install.
extern "C" void _cpp_push_token_context(cpp_reader *, cpp_hashnode *, const cpp_token *, unsigned);

// The headers that declare these cannot be included after diagnostic.h.
tree fold_for_warn(tree expr);
#if BUILDING_GCC_MAJOR >= 13
enum class mce_value;
#else
typedef bool mce_value;
#endif
tree maybe_constant_value(tree expr, tree decl, mce_value is_manifestly_constant);

extern const char *pch_file;

static inline bool is_making_precompiled_header(void) {
  return pch_file;
}

// The value of an expression, if it would have one as a constant expression.
static inline tree fold_as_constant(tree expr) {
  if (lang_GNU_Fortran())
    return expr;
  return lang_GNU_CXX() ? maybe_constant_value(expr, NULL_TREE, (mce_value)1) : fold_for_warn(expr);
}

// Whether a C or C++ variable has an initialiser or a constructor. The flag is that of
// DECL_NONTRIVIALLY_INITIALIZED_P, in one of those headers.
static inline bool is_initialised(tree decl) {
  return DECL_INITIAL(decl) || (lang_GNU_CXX() && TREE_LANG_FLAG_6(decl)) ||
         TYPE_NEEDS_CONSTRUCTING(strip_array_types(TREE_TYPE(decl)));
}

// The pragmas that the parsers know by number start with OpenACC's and OpenMP's. A parser keeps a
// number in 8 bits, so neither GCC nor another plugin has ours, which never reach a parser.
enum {
  FIRST_GCC_PRAGMA = PRAGMA_NONE + 1,
  END_OF_OMP_PRAGMAS = PRAGMA_GCC_PCH_PREPROCESS,
  FIRST_OWN_PRAGMA = 1 << 8,
};

#endif
