// SPDX-License-Identifier: GPL-3.0-or-later
// omp-lite's plugin: the whole pipeline.
//
// GCC's front ends parse the directives. As the gimplifier starts on a function, we read all of
// it into a region tree, work out every variable's sharing and report what is wrong (analyse/).
// As it reaches each construct, we lower that to plain GIMPLE and runtime calls (lower/), leaving
// a closure where code must move to a function of its own. Two passes take the place of GCC's:
// one outlines the closures (outline/) and one hands simd loops to the vectoriser. Further passes
// give GCC back what outlining hides from it (optimise/).
#include "gcc/bridge.h"

#include "ir/region.h"
#include "check/check.h"
#include "variants/variants.h"
#include "emit/emit.h"
#include "explain/explain.h"
#include "fortran/fortran.h"
#include "front/front.h"
#include "gcc/passes.h"
#include "lower/assume.h"
#include "lower/lower.h"
#include "lower/items/site.h"
#include "offload/offload.h"
#include "passes/passes.h"
#include "options/options.h"
#include "emit/closure.h"
#include "rewrite/rewrite.h"
#include "warn/warn.h"

#define EXPORTED __attribute__((visibility("default")))

EXPORTED int plugin_is_GPL_compatible;

static int (*front_end_gimplify)(tree *, gimple_seq *, gimple_seq *);

static int gimplify_hook(tree *expr, gimple_seq *before, gimple_seq *after) {
  static unsigned analysed_uid;
  tree function = current_function_decl;
  if (function && expr == &DECL_SAVED_TREE(function) && DECL_UID(function) != analysed_uid) {
    analysed_uid = DECL_UID(function);
    use_lite_runtime = has_option(OPTION_LITE) && !is_device_code(NULL);
    read_carriers(expr);
    repair_workshares(expr);
    hide_moved_locals();
    analyse_function(expr);
    check_taskgroups();
    warn_about_function(*expr);
    explain_function();
    mark_results(*expr);
    adapt_to_libgomp();
    remove_redundant_barriers(expr);
    if (!is_crowded(NULL))
      vectorise_orphaned_loops();
    show_flushes_to_sanitizer(expr);
    prepare_device_reductions(expr);
    show_moved_locals();
  }
  keep_device_query(expr);
  if (TREE_CODE(*expr) == BIND_EXPR)
    move_large_locals(*expr);
  gimplify_status status = lower_expression(expr, before);
  if (status == GS_UNHANDLED)
    status = copy_full_tile(expr, before);
  return status == GS_UNHANDLED ? front_end_gimplify(expr, before, after) : status;
}

EXPORTED int plugin_init(plugin_name_args *plugin, plugin_gcc_version *version) {
  // Returning a failure would add a second, vaguer message.
  if (!is_expected_gcc(version) || !read_options(plugin))
    exit(FATAL_EXIT_CODE);
  static plugin_info info = {OMP_LITE_VERSION, options_help()};
  register_callback(plugin->base_name, PLUGIN_INFO, NULL, &info);

  bool at_link_time = strcmp(lang_hooks.name, "GNU GIMPLE") == 0;
  if (!at_link_time && !flag_openmp && !flag_openmp_simd)
    return 0;
  add_optimisation_passes();
  if (at_link_time)
    return 0;

  if (!read_offload_request())
    exit(FATAL_EXIT_CODE);
  start_explaining(plugin->base_name);
  register_callback(plugin->base_name, PLUGIN_ALL_IPA_PASSES_START, withhold_image, NULL);
  register_callback(plugin->base_name, PLUGIN_ALL_IPA_PASSES_START, list_device_variables, NULL);
  extend_parser(plugin->base_name);
  keep_declarations();
  protect_iterator_chains();
  if (lang_GNU_Fortran()) {
    watch_derived_types();
    keep_moved_locals();
  }
  front_end_gimplify = lang_hooks.gimplify_expr;
  lang_hooks.gimplify_expr = gimplify_hook;
  // Before any pass verifies the function.
  add_pass("*warn_unused_result", "*omp_lite_hosts", restore_host_variables);
  replace_pass("*diagnose_omp_blocks", "*omp_lite_checked", 0, NULL);
  replace_pass("omplower", "omp_lite_outline", PROP_gimple_lomp | PROP_gimple_lomp_dev,
               outline_closures);
  replace_pass("ompexp", "omp_lite_simd", PROP_gimple_eomp, mark_simd_loops);
  add_pass("*build_cgraph_edges", "*omp_lite_together", find_threads_together);
  add_pass("*build_cgraph_edges", "*omp_lite_tiles", silence_full_tiles);
  add_pass("ompdevlow", "*omp_lite_isa", answer_isa_tests);
  add_pass("ccp", "*omp_lite_assumptions", settle_assumptions);
  add_pass("stdarg", "*omp_lite_loop_assumptions", drop_assumptions_in_loops);
  add_whole_file_pass("opt_local_passes", "omp_lite_constants", propagate_constants);
  if (is_offloading()) {
    add_pass("*build_cgraph_edges", "*omp_lite_device", request_device_lowering);
    add_whole_file_pass("increase_alignment", "omp_lite_image", complete_image);
  }
  return 0;
}
