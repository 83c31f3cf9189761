// SPDX-License-Identifier: GPL-3.0-or-later
// for, distribute and loop.
#include "gcc/bridge.h"

#include "lower/constructs/constructs.h"
#include "lower/loops/loops.h"
#include "lite.h"

void lower_for(region *r) {
  sequence body;
  begin_worksharing(r, &body);
  iteration_range range = open_loop(r);
  prepare_linears(r);
  if (r->directive == DIR_LOOP)
    begin_lanes(r);
  bool runtime_knows = true;
  if (r->plan->schedule.method == TWO_PASSES)
    run_scan(r, range);
  else
    runtime_knows = run_schedule(r, range, emit_loop_chunk);
  end_lanes(r);
  close_loop(r);
  finish_worksharing(r, &body, runtime_knows);
}

void lower_distribute(region *r) {
  prepare_copies(r);
  sequence body;
  construct_copies_before(r, &body);
  iteration_range range = open_loop(r);
  tree count = binary(MINUS_EXPR, range.end, range.begin);
  emit_event(OMP_LITE_EVENT_DISTRIBUTE, count);
  bind_copies(r);

  run_distribution(r, range, emit_loop_chunk);
  close_loop(r);
  emit_event(OMP_LITE_EVENT_DISTRIBUTE | OMP_LITE_EVENT_END, count);
  emit_reductions(r);
  destroy_copies_after(r, &body);
}

// The reader has put a `distribute parallel` around one that binds to teams.
void lower_loop(region *r) {
  if (r->binding == BIND_THREAD)
    lower_simd(r);
  else
    lower_for(r);
}
