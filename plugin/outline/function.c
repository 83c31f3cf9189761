// SPDX-License-Identifier: GPL-3.0-or-later
// Declares the function that a closure becomes.
#include "gcc/bridge.h"

#include "offload/offload.h"
#include "passes/passes.h"
#include "emit/closure.h"
#include "emit/emit.h"
#include "outline/frame.h"

// Those that say how the parent's code is to be compiled, as opposed to how it is called.
static tree inherited_attributes(tree parent) {
  static const char *const names[] = {"target",
                                      "target_clones",
                                      "optimize",
                                      "hot",
                                      "cold",
                                      "no_sanitize",
                                      "no_sanitize_coverage",
                                      "stack_protect",
                                      "no_stack_protector",
                                      "no_split_stack",
                                      "no_profile_instrument_function"};
  tree inherited = NULL_TREE;
  for (tree attribute = DECL_ATTRIBUTES(parent); attribute; attribute = TREE_CHAIN(attribute))
    for (const char *name : names)
      if (is_attribute_p(name, get_attribute_name(attribute)))
        inherited = tree_cons(TREE_PURPOSE(attribute), TREE_VALUE(attribute), inherited);
  return nreverse(inherited);
}

// Two minor passes compare each memory access of a block with all the others.
static tree options_for_crowd(void) {
  enum { REMEMBERED_LOCATIONS = 32 };
  gcc_options options = global_options, given = global_options_set;
  given.x_flag_predictive_commoning = true; // Otherwise the vectoriser's flag implies it.
  if (!given.x_param_max_cselib_memory_locations)
    options.x_param_max_cselib_memory_locations = REMEMBERED_LOCATIONS;
  return build_optimization_node(&options, &given);
}

// Lanes that take different copies of a block do not run it together. And the library's memset
// and memcpy go a byte at a time.
static tree options_for_kernel(tree parent) {
  gcc_options options = global_options, given = global_options_set;
  cl_optimization_restore(&options, &given, opts_for_fn(parent));
  options.x_flag_thread_jumps = options.x_flag_split_paths = false;
  options.x_flag_tree_loop_distribute_patterns = false;
  return build_optimization_node(&options, &given);
}

tree declare_child(tree closure, tree named_after, location_t location) {
  tree parent = current_function_decl, type = TREE_TYPE(TREE_TYPE(SLOT(closure, FUNCTION)));
  tree name = clone_function_name_numbered(
      named_after, kind_of(closure) == COPY_CLOSURE ? "_omp_cpyfn" : "_omp_fn");
  tree child = build_decl(location, FUNCTION_DECL, readable_name(name, named_after), type);
  SET_DECL_ASSEMBLER_NAME(child, name);
  TREE_STATIC(child) = TREE_USED(child) = TREE_ADDRESSABLE(child) = true;
  DECL_ARTIFICIAL(child) = !flag_test_coverage; // gcov leaves out the compiler's own functions.
  // Only a task stays on its thread. GCC takes the thread number to be fixed within a function.
  // And gcov loses count of a line that is inlined into the middle of a block.
  DECL_UNINLINABLE(child) = kind_of(closure) != TASK_CLOSURE || flag_test_coverage;
  DECL_ATTRIBUTES(child) = inherited_attributes(parent);
  if (SLOT(closure, IS_INLINED) && !flag_test_coverage) {
    DECL_UNINLINABLE(child) = false;
    DECL_DISREGARD_INLINE_LIMITS(child) = DECL_DECLARED_INLINE_P(child) = true;
  }
  // gpu/link knows these by their marks, which must stay in them.
  if (SLOT(closure, KERNEL_MODE) || SLOT(closure, IS_FORKED))
    for (const char *name : {"noinline", "no_icf"})
      add_attribute(child, name, NULL_TREE);
  DECL_FUNCTION_SPECIFIC_TARGET(child) = DECL_FUNCTION_SPECIFIC_TARGET(parent);
  DECL_FUNCTION_SPECIFIC_OPTIMIZATION(child) = SLOT(closure, IS_CROWDED) ? options_for_crowd()
                                               : SLOT(closure, IS_IN_KERNEL)
                                                   ? options_for_kernel(parent)
                                                   : options_for_shared_loops(parent);
  DECL_NO_INSTRUMENT_FUNCTION_ENTRY_EXIT(child) = DECL_NO_INSTRUMENT_FUNCTION_ENTRY_EXIT(parent);
  DECL_INITIAL(child) = make_node(BLOCK);
  BLOCK_SUPERCONTEXT(DECL_INITIAL(child)) = child;

  tree result = DECL_RESULT(child) = build_decl(location, RESULT_DECL, NULL_TREE, void_type_node);
  DECL_ARTIFICIAL(result) = DECL_IGNORED_P(result) = true;
  DECL_CONTEXT(result) = child;
  tree *next = &DECL_ARGUMENTS(child);
  for (tree t = TYPE_ARG_TYPES(type); t != void_list_node; t = TREE_CHAIN(t)) {
    tree parameter = *next = build_decl(location, PARM_DECL, NULL_TREE, TREE_VALUE(t));
    DECL_ARG_TYPE(parameter) = TREE_VALUE(t);
    DECL_CONTEXT(parameter) = child;
    DECL_ARTIFICIAL(parameter) = DECL_IGNORED_P(parameter) = TREE_USED(parameter) = true;
    next = &DECL_CHAIN(parameter);
  }

  if (SLOT(closure, IS_FOR_DEVICE))
    offload_closure(child, kind_of(closure) == TARGET_CLOSURE);
  return child;
}

void enter_child(tree child, location_t location) {
  function *parent = cfun;
  push_struct_function(child);
  init_tree_ssa(cfun);
  cfun->function_start_locus = cfun->function_end_locus = location;
  cfun->curr_properties = parent->curr_properties;
  cfun->debug_nonbind_markers = false; // Until one is moved in.
  cfun->has_local_explicit_reg_vars = parent->has_local_explicit_reg_vars;
  cfun->has_forced_label_in_static = parent->has_forced_label_in_static;
  cfun->has_simduid_loops = parent->has_simduid_loops;
}

// gcov keeps the counts of a template's instances apart only between a function's first and last
// lines.
void extend_child(location_t location) {
  if (!flag_test_coverage)
    return;
  expanded_location end = expand_location(cfun->function_end_locus),
                    here = expand_location(location);
  if (here.file == end.file && here.line > end.line)
    cfun->function_end_locus = location;
}
