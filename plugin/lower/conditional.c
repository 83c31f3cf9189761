// SPDX-License-Identifier: GPL-3.0-or-later
// lastprivate(conditional:). Each assignment stamps the thread's copy with the iteration's number,
// and at the end of the construct the copy with the latest stamp goes to the original.
#include "gcc/bridge.h"

#include "region.h"
#include "emit/emit.h"
#include "lower/lower.h"

void note_assignment(tree stored) {
  while (handled_component_p(stored) || INDIRECT_REF_P(stored))
    stored = TREE_OPERAND(stored, 0);
  if (!DECL_P(stored))
    return;
  for (region *r = current_region(); r; r = r->outer) {
    variable *v = find_variable(r, stored);
    if (!v || !v->copy || !v->copy->is_bound)
      continue;
    while (r->is_combined) // The innermost leaf runs the iterations.
      r = r->inner;
    if (v->copy->stamp && r->lowering && r->lowering->iteration)
      emit_assign(v->copy->stamp, add_constant(r->lowering->iteration, 1));
    return;
  }
}

// Returns how many there are. Each needs a count in the team's memory.
unsigned start_conditionals(region *r) {
  unsigned count = 0;
  FOR_EACH_COPY (v, r) {
    if (v->is_conditional) {
      v->copy->stamp = temporary_with(count_constant(0), "stamp");
      count++;
    }
  }
  return count;
}

void copy_out_conditionals(region *r) {
  tree address = r->lowering->team_memory;
  FOR_EACH_COPY (v, r) {
    if (!v->copy->stamp)
      continue;
    tree latest = object_at(address, COUNT_TYPE);
    address = offset_by(address, size_of(COUNT_TYPE));
    tree unassigned = begin_if(v->copy->stamp);
    emit(runtime_call(RT_GOMP_atomic_start));
    tree earlier = begin_if(compare(GT_EXPR, v->copy->stamp, latest));
    emit_assign(latest, v->copy->stamp);
    emit_assignment(v->last_clause, v->copy->original, v->copy->object);
    end_if(earlier);
    emit(runtime_call(RT_GOMP_atomic_end));
    end_if(unassigned);
  }
}
