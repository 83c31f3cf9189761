// SPDX-License-Identifier: GPL-3.0-or-later
// What an `error` directive does at run time. GCC 11's libgomp has no entry point for that.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "emit/emit.h"
#include "gcc/preprocessor.h"
#include "options/options.h"
#include "target/target.h"

static tree literal(const char *text) {
  return build_string_literal(strlen(text) + 1, text);
}

static tree call_to_c_library(bool is_fatal, tree message) {
  enum { STANDARD_ERROR = 2 };
  tree print = build_fn_decl("dprintf",
                             build_varargs_function_type_list(integer_type_node, integer_type_node,
                                                              const_ptr_type_node, NULL_TREE));
  tree call = build_call_expr(print, 5, build_int_cst(integer_type_node, STANDARD_ERROR),
                              literal("%serror directive encountered%s%s\n"),
                              literal(is_fatal ? "fatal error: " : ""),
                              literal(message ? ": " : ""), message ?: literal(""));
  if (!is_fatal)
    return fold_convert(void_type_node, call);
  tree end =
      build_fn_decl("exit", build_function_type_list(void_type_node, integer_type_node, NULL_TREE));
  return build2(COMPOUND_EXPR, void_type_node, call, build_call_expr(end, 1, integer_one_node));
}

tree error_directive_call(bool is_fatal, tree message) {
  if (!PARSES_OPENMP_51 && !has_option(OPTION_LITE))
    return call_to_c_library(is_fatal, message);
  return runtime_call(is_fatal ? RT_GOMP_error : RT_GOMP_warning, message ?: null_pointer_node,
                      ssize_int(-1));
}
