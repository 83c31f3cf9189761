// SPDX-License-Identifier: GPL-3.0-or-later
// The front end keeps one list of the objects that the program constructs as it starts, and another
// of those that each thread constructs. An object that may turn out to be threadprivate is entered
// in both, so that it has its place in either order, and in the end is struck from one.
#include "gcc-plugin.h"
#include "cp/cp-tree.h"

#include "gcc/bridge.h"
#include "gcc/cxx.h"

// Until the end of the file, `tls_aggregates` keeps them from the garbage collector.
static vec<tree> candidates;

static tree find_variable(tree *slot, int *, void *decl) {
  return *slot == decl ? *slot : NULL_TREE;
}

// As a short std::string does from C++20. That constant is not one for each thread's copy.
static bool starts_with_own_address(tree decl) {
  return DECL_INITIAL(decl) && !TREE_READONLY(decl) &&
         walk_tree_without_duplicates(&DECL_INITIAL(decl), find_variable, decl);
}

void allow_threadprivate(tree decl) {
  if (CP_DECL_THREAD_LOCAL_P(decl) || !TREE_STATIC(decl) || processing_template_decl)
    return;
  bool is_constructed = static_aggregates && TREE_VALUE(static_aggregates) == decl;
  tree construction = is_constructed ? TREE_PURPOSE(static_aggregates) : NULL_TREE;
  if (starts_with_own_address(decl)) {
    tree start = build2(INIT_EXPR, TREE_TYPE(decl), decl, unshare_expr(DECL_INITIAL(decl)));
    construction =
        construction ? build2(COMPOUND_EXPR, void_type_node, start, construction) : start;
    DECL_NONTRIVIALLY_INITIALIZED_P(decl) = true;
    DECL_INITIALIZED_BY_CONSTANT_EXPRESSION_P(decl) = false;
  } else if (!is_constructed) {
    return;
  }
  TREE_USED(decl) = false;
  tls_aggregates = tree_cons(construction, decl, tls_aggregates);
  candidates.safe_push(decl);
}

static void strike(tree *list, tree decl) {
  while (*list && TREE_VALUE(*list) != decl)
    list = &TREE_CHAIN(*list);
  if (*list)
    *list = TREE_CHAIN(*list);
}

void settle_threadprivates(void) {
  for (tree decl : candidates) {
    TREE_USED(decl) = true;
    if (CP_DECL_THREAD_LOCAL_P(decl) && starts_with_own_address(decl))
      DECL_INITIAL(decl) = NULL_TREE;
    strike(CP_DECL_THREAD_LOCAL_P(decl) ? &static_aggregates : &tls_aggregates, decl);
  }
  candidates.release();
}

bool make_object_thread_local(tree decl) {
  if (processing_template_decl || !at_function_scope_p() || CP_DECL_THREAD_LOCAL_P(decl) ||
      !CLASS_TYPE_P(strip_array_types(TREE_TYPE(decl))))
    return false;
  CP_DECL_THREAD_LOCAL_P(decl) = true;
  set_decl_tls_model(decl, decl_default_tls_model(decl));
  return true;
}

tree guard_of_threadprivate(tree decl, bool about_to_be) {
  if (processing_template_decl ||
      !(about_to_be || (DECL_LANG_SPECIFIC(decl) && CP_DECL_THREADPRIVATE_P(decl))))
    return NULL_TREE;
  return get_global_binding(mangle_guard_variable(decl));
}

tree thread_local_accessor(tree decl) {
  tree object = maybe_get_tls_wrapper_call(decl);
  return object && INDIRECT_REF_P(object) ? cp_get_callee_fndecl_nofold(TREE_OPERAND(object, 0))
                                          : NULL_TREE;
}
