// SPDX-License-Identifier: GPL-3.0-or-later
// Finds the parallel regions that never ask the runtime about their team. When one of those has a
// single thread, as after a false `if`, the runtime makes no team at all and only calls it.
#include "gcc/bridge.h"

#include "emit/emit.h"
#include "passes/passes.h"
#include "lite.h"

enum { FLAGS_ARGUMENT = 4, MOST_CALLS_FOLLOWED = 200 };

// Our own entry points are called through stubs, whose symbols differ.
static const char *symbol_of(tree function) {
  tree name = is_runtime_function(function) ? DECL_NAME(function) : DECL_ASSEMBLER_NAME(function);
  return targetm.strip_name_encoding(IDENTIFIER_POINTER(name));
}

static bool ignores_team(cgraph_node *node, int *budget) {
  const char *symbol = symbol_of(node->decl);
  // Generated code calls the first two only if there are other threads, or a tool.
  for (const char *harmless :
       {"omp_lite_reduce", "omp_lite_event", "GOMP_atomic_start", "GOMP_atomic_end"})
    if (strcmp(symbol, harmless) == 0)
      return true;
  // Other builtins may call the program back, as `exit` does.
  if (!node->definition)
    return fndecl_built_in_p(node->decl) && flags_from_decl_or_type(node->decl) & ECF_LEAF &&
           !startswith(symbol, "GOMP_") && !startswith(symbol, "omp_");
  if (node->indirect_calls || node->in_other_partition || node->thunk || node->alias ||
      node->get_availability() < AVAIL_AVAILABLE)
    return false;
  for (cgraph_edge *call = node->callees; call; call = call->next_callee)
    if (--*budget < 0 || !ignores_team(call->callee->ultimate_alias_target(), budget))
      return false;
  return true;
}

void mark_if_self_contained(gimple *launch, cgraph_node *closure) {
  tree callee = gimple_call_fndecl(launch);
  int budget = MOST_CALLS_FOLLOWED;
  if (!callee || strcmp(symbol_of(callee), "omp_lite_parallel") != 0 ||
      TREE_CODE(gimple_call_arg(launch, FLAGS_ARGUMENT)) != INTEGER_CST ||
      !ignores_team(closure, &budget))
    return;
  tree flags = gimple_call_arg(launch, FLAGS_ARGUMENT);
  gimple_call_set_arg(
      launch, FLAGS_ARGUMENT,
      build_int_cst(TREE_TYPE(flags), tree_to_uhwi(flags) | OMP_LITE_SELF_CONTAINED));
}
