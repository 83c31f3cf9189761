// SPDX-License-Identifier: GPL-3.0-or-later
// Cancellation, and barriers, which are cancellation points. A cancelled thread jumps to the end
// of the region; GCC runs the destructors and our cleanups that the jump passes.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "emit/emit.h"
#include "lower/lower.h"

void begin_cancellable(region *r) {
  if (r->is_cancellable)
    r->lowering->cancel_label = new_label();
}

void end_cancellable(region *r) {
  end_if(r->lowering->cancel_label);
}

// The parallel region that `r` is or binds to, if that can be cancelled.
region *cancellable_parallel(const region *r) {
  while (r && !has_trait(r, NEW_TEAM | DEFERS))
    r = r->outer;
  return r && r->directive == DIR_PARALLEL && r->is_cancellable ? (region *)r : NULL;
}

void emit_barrier(const region *r) {
  if (region *parallel = cancellable_parallel(r))
    emit_goto_if(runtime_call(RT_GOMP_barrier_cancel), parallel->lowering->cancel_label);
  else
    emit(runtime_call(RT_GOMP_barrier));
}

void lower_cancel(tree call, bool is_request) {
  region *r = current_region();
  if (r->directive == DIR_SECTION)
    r = r->outer;
  tree which = CALL_EXPR_ARG(call, 0);
  if (!r->is_cancellable)
    return;
  emit_goto_if(is_request ? runtime_call(RT_GOMP_cancel, which, evaluate(CALL_EXPR_ARG(call, 1)))
                          : runtime_call(RT_GOMP_cancellation_point, which),
               r->lowering->cancel_label);
}
