// SPDX-License-Identifier: GPL-3.0-or-later
// masked, critical and ordered.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "emit/emit.h"
#include "lower/lower.h"
#include "lower/loops/loop-nest.h"
#include "lite.h"

void lower_masked(region *r) {
  tree filter = clause_operand(r, OMP_CLAUSE_FILTER);
  tree thread = fold_convert(long_long_integer_type_node, thread_number());
  tree another = begin_if(compare(EQ_EXPR, thread, filter ? filter : integer_zero_node));
  emit_event(OMP_LITE_EVENT_MASKED, NULL_TREE);
  lower_body(r);
  emit_event(OMP_LITE_EVENT_MASKED | OMP_LITE_EVENT_END, NULL_TREE);
  end_if(another);
}

void lower_critical(region *r) {
  tree name = OMP_CRITICAL_NAME(r->stmt);
  tree lock = name ? address_of(critical_lock(name)) : NULL_TREE;
  emit(runtime_call(name ? RT_GOMP_critical_name_start : RT_GOMP_critical_start, lock));
  lower_body(r);
  emit(runtime_call(name ? RT_GOMP_critical_name_end : RT_GOMP_critical_end, lock));
}

// The runtime knows an iteration by one number for all the collapsed levels, and one for each
// other.
static void post_iteration(const region *loop) {
  const loop_nest *nest = loop->lowering->nest;
  tree numbers = array_temporary(COUNT_TYPE, nest->depth - nest->collapsed + 1, "iteration");
  emit_assign(element(numbers, 0U), loop->lowering->iteration);
  for (unsigned l = nest->collapsed; l < nest->depth; l++)
    emit_assign(element(numbers, l - nest->collapsed + 1), nest->levels[l].index);
  emit(runtime_call(RT_GOMP_doacross_ull_post, address_of(numbers)));
}

// How many iterations of `level` a sink lies from the current one. Goes to `none` if it falls
// between two. Fortran gives a loop whose step is not 1 a counter, and the offset as a quotient.
static tree sink_distance(const loop_level *level, tree sink, tree none) {
  tree type = long_long_integer_type_node;
  tree offset = TREE_PURPOSE(sink);
  tree step = fold_convert(type, step_size(level));
  if (level->descends)
    step = fold_build1(NEGATE_EXPR, type, step);
  if (TREE_CODE(offset) == TRUNC_DIV_EXPR) {
    step = fold_convert(type, TREE_OPERAND(offset, 1));
    offset = TREE_OPERAND(offset, 0);
  }
  offset = fold_convert(type, offset);
  if (OMP_CLAUSE_DOACROSS_SINK_NEGATIVE(sink))
    offset = fold_build1(NEGATE_EXPR, type, offset);
  tree remainder = binary(TRUNC_MOD_EXPR, offset, step);
  if (integer_nonzerop(remainder))
    warning(0, "this sink names no iteration: its offset is not a multiple of the step of %qD",
            TREE_VALUE(sink));
  emit_goto_if(remainder, none);
  return evaluate(binary(TRUNC_DIV_EXPR, offset, step));
}

// sink: omp_cur_iteration - 1. Subtracts one from the numbers, borrowing from the level outside.
static void wait_for_previous(const region *loop) {
  const loop_nest *nest = loop->lowering->nest;
  tree borrow = temporary_with(count_constant(1), "borrow");
  auto_vec<tree, 8> numbers;
  for (unsigned l = nest->depth; l-- > nest->collapsed;) {
    const loop_level *level = &nest->levels[l];
    tree wraps = evaluate(compare(LT_EXPR, level->index, borrow));
    numbers.safe_insert(
        0, evaluate(binary(MINUS_EXPR, choose(wraps, level->count, level->index), borrow)));
    emit_assign(borrow, wraps);
  }
  tree is_first = begin_if(compare(GE_EXPR, loop->lowering->iteration, borrow));
  numbers.safe_insert(0, binary(MINUS_EXPR, loop->lowering->iteration, borrow));
  emit(runtime_call_with(RT_GOMP_doacross_ull_wait, numbers));
  end_if(is_first);
}

static void wait_for_sink(const region *loop, tree clause) {
  const loop_nest *nest = loop->lowering->nest;
  tree none = new_label(), sink = OMP_CLAUSE_DECL(clause);
  auto_vec<tree, 8> numbers;
  bool is_level_so_far = true;
  for (unsigned l = 0; l < nest->depth; l++, sink = TREE_CHAIN(sink)) {
    const loop_level *level = &nest->levels[l];
    tree distance = sink_distance(level, sink, none);
    if (is_level_so_far && TREE_CODE(distance) == INTEGER_CST && tree_int_cst_sgn(distance) > 0)
      warning_at(OMP_CLAUSE_LOCATION(clause), 0, "this sink waits for a later iteration");
    is_level_so_far &= integer_zerop(distance);
    tree index = evaluate(binary(PLUS_EXPR, level->index, distance));
    emit_goto_if(compare(GE_EXPR, index, level->count), none); // Also if it has gone below zero.
    if (l > 0 && l < nest->collapsed)
      index = evaluate(binary(PLUS_EXPR, binary(MULT_EXPR, numbers.pop(), level->count), index));
    numbers.safe_push(index);
  }
  if (!is_level_so_far)
    emit(runtime_call_with(RT_GOMP_doacross_ull_wait, numbers));
  emit_label(none);
}

// These calls stop the loop around them from being vectorised, and are then removed.
static void emit_simd_fence(internal_fn fence) {
  emit_statement(gimple_build_call_internal(fence, 1, integer_zero_node));
  cfun->has_simduid_loops = true;
}

void lower_ordered(region *r) {
  if (r->clauses && doacross_kind_of(r->clauses)) {
    FOR_EACH_CLAUSE (clause, r) {
      if (doacross_kind_of(clause) == SOURCE)
        post_iteration(r->outer);
      else if (doacross_kind_of(clause) == SINK)
        wait_for_sink(r->outer, clause);
      else
        wait_for_previous(r->outer);
    }
    return;
  }
  bool among_lanes = find_clause(r, OMP_CLAUSE_SIMD);
  bool among_threads = flag_openmp && (!among_lanes || find_clause(r, OMP_CLAUSE_THREADS));
  if (among_lanes)
    emit_simd_fence(IFN_GOMP_SIMD_ORDERED_START);
  if (among_threads)
    emit(runtime_call(RT_GOMP_ordered_start));
  lower_body(r);
  if (among_threads)
    emit(runtime_call(RT_GOMP_ordered_end));
  if (among_lanes)
    emit_simd_fence(IFN_GOMP_SIMD_ORDERED_END);
}
