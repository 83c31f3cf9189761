// SPDX-License-Identifier: GPL-3.0-or-later
// To GCC, a task that is called directly and starts its successor is a recursion, which it may
// inline several times into one frame. The runtime's bound on the stack cannot see inside a frame,
// so in a file with such calls no function with large locals is inlined.
#include "gcc/bridge.h"

#include "passes/passes.h"

enum { LARGEST_INLINED_FRAME = 16 << 10 };

static bool has_large_frame(function *fun) {
  HOST_WIDE_INT size = 0;
  unsigned i;
  tree local;
  FOR_EACH_LOCAL_DECL (fun, i, local)
    if (auto_var_p(local) && !DECL_HAS_VALUE_EXPR_P(local))
      size += MAX(int_size_in_bytes(TREE_TYPE(local)), 0);
  return size > LARGEST_INLINED_FRAME;
}

static void forbid_inlining(void *, void *) {
  cgraph_node *node;
  FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node)
    if (!DECL_DISREGARD_INLINE_LIMITS(node->decl) && has_large_frame(node->get_fun()))
      DECL_UNINLINABLE(node->decl) = true;
}

void keep_large_frames_apart(void) {
  static bool is_registered;
  if (!is_registered)
    register_callback("omp", PLUGIN_ALL_IPA_PASSES_START, forbid_inlining, NULL);
  is_registered = true;
}
