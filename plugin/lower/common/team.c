// SPDX-License-Identifier: GPL-3.0-or-later
// The calls by which a team's threads wait for each other, leave a cancelled region and get memory
// in common. A cancelled thread jumps to the end of the region, and GCC runs the destructors and
// our cleanups that the jump passes.
#include "gcc/bridge.h"

#include "lower/common/common.h"
#include "lite.h"

void begin_cancellable(region *r) {
  if (r->is_cancellable)
    r->lowering->cancel_label = new_label();
}

void end_cancellable(region *r) {
  end_if(r->lowering->cancel_label);
}

void emit_barrier(const region *r) {
  if (region *parallel = cancellable_parallel(r))
    emit_goto_if(runtime_call(RT_GOMP_barrier_cancel), parallel->lowering->cancel_label);
  else
    emit(runtime_call(RT_GOMP_barrier));
}

void emit_extra_barrier(const region *r) {
  emit_event(OMP_LITE_EVENT_BARRIER, NULL_TREE);
  emit_barrier(r);
}

// In a crowded function the runtime makes the test for a tool, which takes less code.
void emit_event(unsigned event, tree count) {
  current_target()->tell_tool(event, count, !plan_of(current_region())->is_crowded);
}

tree schedule_argument(const schedule_plan *schedule) {
  enum : unsigned { RUNTIME, STATIC, DYNAMIC, GUIDED, NONMONOTONIC_RUNTIME, MONOTONIC = 1U << 31 };
  unsigned kind = schedule->kind == STATIC_SCHEDULE    ? STATIC
                  : schedule->kind == DYNAMIC_SCHEDULE ? DYNAMIC
                  : schedule->kind == GUIDED_SCHEDULE  ? GUIDED
                  : schedule->is_nonmonotonic          ? NONMONOTONIC_RUNTIME
                                                       : RUNTIME;
  return size_int(schedule->is_monotonic ? kind | MONOTONIC : kind);
}

// The runtime reads a size from this argument, and leaves the address of that much team memory.
tree request_team_memory(region *r, tree size) {
  if (!size)
    return null_pointer_node;
  r->lowering->team_memory = addressable_temporary(ptr_type_node, "team_memory");
  emit_assign(r->lowering->team_memory, size);
  return address_of(r->lowering->team_memory);
}

void announce_construct(region *r, tree reductions, tree memory_size) {
  static const schedule_plan no_chunks = {COMPUTED_IN_LINE, NULL, STATIC_SCHEDULE, true, false};
  emit(runtime_call(RT_GOMP_loop_start, integer_zero_node, integer_one_node, integer_one_node,
                    schedule_argument(&no_chunks), integer_zero_node, null_pointer_node,
                    null_pointer_node, reductions ? reductions : null_pointer_node,
                    request_team_memory(r, memory_size)));
}
