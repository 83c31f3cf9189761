// SPDX-License-Identifier: GPL-3.0-or-later
// The weak definitions of gpu/primitives.def, with which an object links on the host, and in an
// image that has GCC's own library for the device.
#include "gcc/bridge.h"

#include "emit/emit.h"
#include "offload/offload.h"

static bool is_native_object;

void mark_object_as_native(void) {
  is_native_object = true;
}

void request_image(void) {
  g->have_offload |= is_native_object;
}

static void declare_parameters(tree function) {
  tree *next = &DECL_ARGUMENTS(function);
  for (tree t = TYPE_ARG_TYPES(TREE_TYPE(function)); t != void_list_node; t = TREE_CHAIN(t)) {
    tree parameter = *next = build_decl(BUILTINS_LOCATION, PARM_DECL, NULL_TREE, TREE_VALUE(t));
    DECL_ARG_TYPE(parameter) = TREE_VALUE(t);
    DECL_CONTEXT(parameter) = function;
    DECL_ARTIFICIAL(parameter) = TREE_USED(parameter) = true;
    next = &DECL_CHAIN(parameter);
  }
}

static void define_weakly(tree function, tree routine) {
  if (!cgraph_node::get(function))
    return;
  tree type = TREE_TYPE(TREE_TYPE(function));
  tree result = DECL_RESULT(function) = build_decl(BUILTINS_LOCATION, RESULT_DECL, NULL_TREE, type);
  DECL_ARTIFICIAL(result) = DECL_IGNORED_P(result) = true;
  DECL_CONTEXT(result) = function;
  declare_parameters(function);
  DECL_EXTERNAL(function) = false;
  TREE_STATIC(function) = DECL_WEAK(function) = DECL_IGNORED_P(function) = true;
  DECL_NO_INSTRUMENT_FUNCTION_ENTRY_EXIT(function) = true;
  DECL_VISIBILITY(function) = VISIBILITY_HIDDEN;
  add_attribute(function, "no_icf", NULL_TREE);
  add_attribute(function, "no_profile_instrument_function", NULL_TREE);
  DECL_INITIAL(function) = make_node(BLOCK);
  BLOCK_SUPERCONTEXT(DECL_INITIAL(function)) = function;
  DECL_SAVED_TREE(function) =
      VOID_TYPE_P(type)
          ? routine ?: build_empty_stmt(BUILTINS_LOCATION)
          : build1(RETURN_EXPR, void_type_node,
                   build2(MODIFY_EXPR, type, result,
                          routine ? fold_convert(type, routine) : build_zero_cst(type)));
  push_struct_function(function);
  cfun->function_start_locus = cfun->function_end_locus = BUILTINS_LOCATION;
  gimplify_function_tree(function);
  pop_cfun();
  cgraph_node::add_new_function(function, false);
}

void define_primitives(void *, void *) {
  if (seen_error())
    return;
  // The linker knows our objects by this one.
  if (is_native_object && g->have_offload)
    cgraph_node::get_create(get_callee_fndecl(runtime_call(RT_omp_lite_gpu_is_native)));
  for_each_primitive(define_weakly);
  symtab->process_new_functions();
}
