// SPDX-License-Identifier: GPL-3.0-or-later
// A simd loop's scan of plain numbers, in the one form that GCC's vectoriser recognises. Each
// variable has arrays with an element for each lane: its inputs, its totals, and for an exclusive
// scan the totals before. Run as a scalar loop, the code uses only element 0 of each.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "emit/emit.h"
#include "lower/lower.h"

// The second argument of IFN_GOMP_SIMD_LANE, which says what an access is for.
enum { LANE_FOR_RESET = 1, LANE_FOR_INCLUSIVE_STEP, LANE_FOR_EXCLUSIVE_STEP };

// The vectoriser wants one commutative operation, with no conversion around it.
static tree_code combiner_of(const variable *v) {
  tree type = object_type(v->decl);
  bool is_integer =
      TREE_CODE(type) == INTEGER_TYPE && TYPE_PRECISION(type) >= TYPE_PRECISION(integer_type_node);
  if (TYPE_VOLATILE(type) || !(is_integer || SCALAR_FLOAT_TYPE_P(type)))
    return ERROR_MARK;
  switch (tree_code code = OMP_CLAUSE_REDUCTION_CODE(v->reduction_clause)) {
  case MINUS_EXPR: return PLUS_EXPR;
  case PLUS_EXPR:
  case MULT_EXPR: return code;
  case MIN_EXPR:
  case MAX_EXPR:
  case BIT_AND_EXPR:
  case BIT_IOR_EXPR:
  case BIT_XOR_EXPR: return is_integer ? code : ERROR_MARK;
  default: return ERROR_MARK;
  }
}

bool scans_in_lanes(const region *r) {
  FOR_EACH_SCANNED (v, r)
    if (!is_builtin_scalar_reduction(v) || v->allocate_clause || combiner_of(v) == ERROR_MARK)
      return false;
  return r->directive == DIR_SIMD && has_scan(r) && !composite_outer(r) &&
         maybe_gt(omp_max_vf(), 1U);
}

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
    tree after = evaluate(binary(combiner_of(v), before, evaluate(in_lane(c->inputs, lane))));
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
