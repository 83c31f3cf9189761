// SPDX-License-Identifier: GPL-3.0-or-later
// Tells an OMPT tool of the constructs that need no other call of our runtime. lite.h lists the
// events, and leaves out an end that the next barrier or the region's end implies.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "emit/emit.h"
#include "lower/lower.h"
#include "lite.h"

// `count` may be null, and is evaluated only for a tool.
void emit_event(unsigned event, tree count) {
  if (!use_lite_runtime || !flag_openmp)
    return;
  tree unwatched = is_crowded(current_region()) // The runtime then makes the test.
                       ? NULL_TREE
                       : begin_if(expecting(runtime_variable(RT_omp_lite_watched), false));
  emit(runtime_call(RT_omp_lite_event, size_int(event), count ? count : size_zero_node));
  end_if(unwatched);
}

// A barrier that the user did not write, and that does not close a construct.
void emit_extra_barrier(const region *r) {
  emit_event(OMP_LITE_EVENT_BARRIER, NULL_TREE);
  emit_barrier(r);
}

// The front ends have turned `flush` into one of these.
bool is_flush(tree call) {
  tree callee = TREE_CODE(call) == CALL_EXPR ? get_callee_fndecl(call) : NULL_TREE;
  return callee && (fndecl_built_in_p(callee, BUILT_IN_SYNC_SYNCHRONIZE) ||
                    fndecl_built_in_p(callee, BUILT_IN_ATOMIC_THREAD_FENCE));
}

void lower_flush(tree call) {
  auto_vec<tree, 1> arguments;
  if (call_expr_nargs(call))
    arguments.safe_push(evaluate(CALL_EXPR_ARG(call, 0)));
  emit_statement(gimple_build_call_vec(get_callee_fndecl(call), arguments));
  emit_event(OMP_LITE_EVENT_FLUSH, NULL_TREE);
}

// ---- ThreadSanitizer ----

static tree find_flush(tree *slot, int *, void *) {
  return is_flush(*slot) ? *slot : NULL_TREE;
}

static tree strengthen_atomic(tree *slot, int *, void *) {
  if (TREE_CODE(*slot) >= OMP_ATOMIC && TREE_CODE(*slot) <= OMP_ATOMIC_CAPTURE_NEW)
    OMP_ATOMIC_MEMORY_ORDER(*slot) = OMP_MEMORY_ORDER_SEQ_CST;
  return NULL_TREE;
}

// Two flushes synchronise through the atomic accesses between them. The sanitizer ignores fences,
// so in a function that has one, those accesses are made to synchronise by themselves.
void show_flushes_to_sanitizer(tree *body) {
  if (flag_sanitize & SANITIZE_THREAD && walk_tree_without_duplicates(body, find_flush, NULL))
    walk_tree_without_duplicates(body, strengthen_atomic, NULL);
}
