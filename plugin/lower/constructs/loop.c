// SPDX-License-Identifier: GPL-3.0-or-later
// What the loop constructs have in common, and `for`, `distribute` and `loop` themselves.
//
// The outermost leaf of a composite construct makes the canonical loop. Each leaf divides the
// range of logical iterations that it is given, and the innermost runs them.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "emit/emit.h"
#include "explain/explain.h"
#include "lower/lower.h"
#include "lower/loops/loop-nest.h"
#include "lite.h"

// Returns the range for `r` to divide. Its copies must have been constructed.
iteration_range open_loop(region *r) {
  lowering *state = r->lowering;
  state->ran_last = temporary_with(boolean_false_node, "ran_last");
  if (region *outer = composite_outer(r)) {
    state->nest = outer->lowering->nest;
    return {outer->lowering->begin, outer->lowering->end};
  }
  // The headers see the originals, but set up the private C++ iterators.
  FOR_EACH_COPY (v, r)
    if (v->is_iterator)
      bind_copy(v);
  state->nest = make_loop_nest(loop_statement(r));
  return {count_constant(0), state->nest->trips};
}

static void emit_iteration(region *r) {
  find_lane(r);
  step_linears(r);
  if (r->lowering->body)
    emit_body_in_lane(r);
  else
    lower_body(r);
}

static gimple_seq lower_body_apart(region *r) {
  sequence scope;
  begin_scope(&scope);
  lower_body(r);
  return gimple_seq_alloc_with_stmt(end_scope(&scope));
}

void emit_loop_chunk(region *r) {
  lowering *state = r->lowering;
  if (r->is_combined)
    return emit_in_place(body_slot(r));
  state->iteration = temporary(COUNT_TYPE, "iteration");
  iteration_emitter emitter = {state->simd_id ? emit_simd_marker : NULL, emit_iteration, r,
                               state->iteration};
  state->body = may_use_warp(r) ? lower_body_apart(r) : NULL;
  tree in_warp = state->body ? try_warp(r) : NULL_TREE;
  start_linears(r, state->begin);
  emit_iterations(state->nest, state->begin, state->end, &emitter);
  end_if(in_warp);
}

static void set_final_values(region *r) {
  loop_nest *nest = r->lowering->nest;
  tree not_last = begin_if(r->lowering->ran_last);
  for (unsigned l = 0; l < nest->depth; l++) {
    loop_level *level = &nest->levels[l];
    // In a doacross nest, the front ends' own code for stepping an iterator past the end reads
    // its counter, and takes it that only a level that is not collapsed has moved on.
    bool has_moved_on = nest->collapsed == 1 || l >= nest->collapsed;
    if (find_variable(r, level->variable)->sharing & LASTPRIVATE ||
        (has_moved_on && find_clause(r, OMP_CLAUSE_ORDERED)))
      emit_assign(level->variable, level->final_value);
  }
  end_if(not_last);
}

// Also unbinds the copies.
void close_loop(region *r) {
  if (!r->is_combined)
    set_final_values(r);
  copy_out(r, r->lowering->ran_last);
}

void lower_for(region *r) {
  sequence body;
  begin_worksharing(r, &body);
  iteration_range range = open_loop(r);
  prepare_linears(r);
  if (r->directive == DIR_LOOP)
    begin_lanes(r);
  bool runtime_knows = true;
  if (has_scan(r))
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
  explain_schedule(construct_of(r), "static among the teams, %s",
                   clause_operand(r, OMP_CLAUSE_DIST_SCHEDULE) ? "chunks in turn"
                                                               : "one block each");
  run_static(r, range, clause_operand(r, OMP_CLAUSE_DIST_SCHEDULE),
             evaluate(runtime_call(RT_omp_get_team_num)),
             evaluate(runtime_call(RT_omp_get_num_teams)), emit_loop_chunk);
  close_loop(r);
  emit_event(OMP_LITE_EVENT_DISTRIBUTE | OMP_LITE_EVENT_END, count);
  reduce_on_either_side(r, reduce_under_lock);
  destroy_copies_after(r, &body);
}

// Analysis has put a `distribute parallel` around one that binds to teams.
void lower_loop(region *r) {
  if (r->binding == OMP_CLAUSE_BIND_THREAD)
    lower_simd(r);
  else
    lower_for(r);
}
