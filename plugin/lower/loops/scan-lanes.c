// SPDX-License-Identifier: GPL-3.0-or-later
// A simd loop's scan of plain numbers, in the one form that GCC's vectoriser recognises. Each
// variable has arrays with an element for each lane: its inputs, its totals, and for an exclusive
// scan the totals before. Run as a scalar loop, the code uses only element 0 of each.
#include "gcc/bridge.h"

#include "lower/loops/loops.h"

// The second argument of IFN_GOMP_SIMD_LANE, which says what an access is for.
enum { LANE_FOR_RESET = 1, LANE_FOR_INCLUSIVE_STEP, LANE_FOR_EXCLUSIVE_STEP };

void begin_scan_lanes(region *r, unsigned most_lanes) {
  FOR_EACH_SCANNED (v, r) {
    copy *c = v->copy;
    c->inputs = lane_array(v, most_lanes);
    c->total = lane_array(v, most_lanes);
    add_attribute(c->total, "omp simd inscan", NULL_TREE);
    if (r->scan_is_exclusive) {
      c->total_before = lane_array(v, most_lanes);
      add_attribute(c->total_before, "omp simd inscan exclusive", NULL_TREE);
    }
    counted_loop loop = begin_lane_loop(r);
    emit_assign(in_lane(c->total, loop.index), c->original);
    end_loop(&loop);
  }
}

static tree lane_for(const region *loop, int purpose) {
  return ask_vectoriser(loop, IFN_GOMP_SIMD_LANE, build_int_cst(integer_type_node, purpose));
}

static void lower_on_lanes(region *block, region *loop, bool on_totals_before) {
  FOR_EACH_SCANNED (v, loop) {
    stand_for_lane(v, on_totals_before ? v->copy->total_before : v->copy->inputs, loop);
    bind_copy(v);
  }
  lower_body(block);
  FOR_EACH_SCANNED (v, loop) {
    unbind_copy(v);
    v->copy->replacement = NULL_TREE;
  }
}

static void lower_input_phase(region *block, region *loop) {
  tree lane = lane_for(loop, LANE_FOR_RESET);
  FOR_EACH_SCANNED (v, loop)
    emit_identity(v, in_lane(v->copy->inputs, lane), v->copy->original);
  lower_on_lanes(block, loop, false);
  lane =
      lane_for(loop, loop->scan_is_exclusive ? LANE_FOR_EXCLUSIVE_STEP : LANE_FOR_INCLUSIVE_STEP);
  FOR_EACH_SCANNED (v, loop) {
    copy *c = v->copy;
    tree before = evaluate(in_lane(c->total, lane));
    if (loop->scan_is_exclusive)
      emit_assign(in_lane(c->total_before, lane), before);
    tree after = evaluate(binary(lane_combiner(v), before, evaluate(in_lane(c->inputs, lane))));
    emit_assign(in_lane(c->total, lane), after);
    if (!loop->scan_is_exclusive)
      emit_assign(in_lane(c->inputs, lane), after);
  }
}

// The input phase must run first, so an exclusive scan's first block waits for it.
void lower_scan_in_lanes(region *block, region *loop, bool is_input_phase) {
  if (is_input_phase) {
    lower_input_phase(block, loop);
    if (loop->scan_is_exclusive)
      emit_with_cleanup(loop->lowering->scan_phase, NULL);
  } else if (loop->scan_is_exclusive) {
    sequence phase;
    begin_scope(&phase);
    lower_on_lanes(block, loop, true);
    loop->lowering->scan_phase = gimple_seq_alloc_with_stmt(end_scope(&phase));
  } else {
    lower_on_lanes(block, loop, false);
  }
}

void end_scan_lanes(region *r) {
  tree last = ask_vectoriser(r, IFN_GOMP_SIMD_LAST_LANE, r->lowering->lane);
  FOR_EACH_SCANNED (v, r)
    emit_assign(v->copy->original, in_lane(v->copy->total, last));
}
