// SPDX-License-Identifier: GPL-3.0-or-later
// barrier, cancel, flush, masked, critical and ordered.
#include "gcc/bridge.h"

#include "lower/constructs/constructs.h"
#include "lower/loops/canonical.h"
#include "lite.h"

void lower_barrier(region *r) {
  emit_barrier(r);
}

// And cancellation point.
void lower_cancel(region *r) {
  const region *cancelled = r->outer->directive == DIR_SECTION ? r->outer->outer : r->outer;
  if (!cancelled->is_cancellable)
    return;
  enum { PARALLEL = 1, LOOP = 2, SECTIONS = 4, TASKGROUP = 8 };
  tree which = size_int(r->cancels == DIR_PARALLEL   ? PARALLEL
                        : r->cancels == DIR_FOR      ? LOOP
                        : r->cancels == DIR_SECTIONS ? SECTIONS
                                                     : TASKGROUP);
  emit_goto_if(r->directive == DIR_CANCEL
                   ? runtime_call(RT_GOMP_cancel, which, clause_value(r, CLAUSE_IF))
                   : runtime_call(RT_GOMP_cancellation_point, which),
               cancelled->lowering->cancel_label);
}

void lower_flush(tree call) {
  auto_vec<tree, 1> arguments;
  if (call_expr_nargs(call))
    arguments.safe_push(evaluate(CALL_EXPR_ARG(call, 0)));
  emit_statement(gimple_build_call_vec(get_callee_fndecl(call), arguments));
  emit_event(OMP_LITE_EVENT_FLUSH, NULL_TREE);
}

void lower_masked(region *r) {
  tree filter = clause_value(r, CLAUSE_FILTER);
  tree thread = fold_convert(long_long_integer_type_node, thread_number());
  tree another = begin_if(compare(EQ_EXPR, thread, filter ? filter : integer_zero_node));
  emit_event(OMP_LITE_EVENT_MASKED, NULL_TREE);
  lower_body(r);
  emit_event(OMP_LITE_EVENT_MASKED | OMP_LITE_EVENT_END, NULL_TREE);
  end_if(another);
}

void lower_critical(region *r) {
  tree name = r->name;
  tree lock = name ? address_of(critical_lock(name)) : NULL_TREE;
  emit(runtime_call(name ? RT_GOMP_critical_name_start : RT_GOMP_critical_start, lock));
  lower_body(r);
  emit(runtime_call(name ? RT_GOMP_critical_name_end : RT_GOMP_critical_end, lock));
}

// The runtime knows an iteration by one number for all the collapsed levels, and one for each
// other.
static void post_iteration(const region *loop) {
  const canonical_loop *nest = loop->lowering->nest;
  tree numbers = array_temporary(COUNT_TYPE, nest->depth - nest->collapsed + 1, "iteration");
  emit_assign(element(numbers, 0U), loop->lowering->iteration);
  for (unsigned l = nest->collapsed; l < nest->depth; l++)
    emit_assign(element(numbers, l - nest->collapsed + 1), nest->levels[l].index);
  emit(runtime_call(RT_GOMP_doacross_ull_post, address_of(numbers)));
}

// How many iterations of `level` a sink lies from the current one. Goes to `none` if it falls
// between two. Fortran gives a loop whose step is not 1 a counter, and the offset as a quotient.
static tree sink_distance(const loop_level *level, const sink_term *sink, tree none) {
  tree type = long_long_integer_type_node;
  tree offset = sink->offset;
  tree step = fold_convert(type, step_size(level));
  if (level->descends)
    step = fold_build1(NEGATE_EXPR, type, step);
  if (TREE_CODE(offset) == TRUNC_DIV_EXPR) {
    step = fold_convert(type, TREE_OPERAND(offset, 1));
    offset = TREE_OPERAND(offset, 0);
  }
  offset = fold_convert(type, offset);
  if (sink->subtracts)
    offset = fold_build1(NEGATE_EXPR, type, offset);
  tree remainder = binary(TRUNC_MOD_EXPR, offset, step);
  if (integer_nonzerop(remainder))
    warning(0, "this sink names no iteration: its offset is not a multiple of the step of %qD",
            sink->variable);
  emit_goto_if(remainder, none);
  return evaluate(binary(TRUNC_DIV_EXPR, offset, step));
}

// sink: omp_cur_iteration - 1. Subtracts one from the numbers, borrowing from the level outside.
static void wait_for_previous(const region *loop) {
  const canonical_loop *nest = loop->lowering->nest;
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

static void wait_for_sink(const region *loop, struct clause *clause) {
  const canonical_loop *nest = loop->lowering->nest;
  const sink_term *sink = clause->doacross.terms;
  tree none = new_label();
  auto_vec<tree, 8> numbers;
  bool is_level_so_far = true;
  for (unsigned l = 0; l < nest->depth; l++, sink = sink->next) {
    const loop_level *level = &nest->levels[l];
    tree distance = sink_distance(level, sink, none);
    if (is_level_so_far && TREE_CODE(distance) == INTEGER_CST && tree_int_cst_sgn(distance) > 0)
      warning_at(clause->location, 0, "this sink waits for a later iteration");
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
  if (find_clause(r, CLAUSE_DOACROSS)) {
    FOR_EACH_CLAUSE (clause, r) {
      if (clause->doacross.kind == SOURCE)
        post_iteration(r->outer);
      else if (clause->doacross.kind == SINK)
        wait_for_sink(r->outer, clause);
      else
        wait_for_previous(r->outer);
    }
    return;
  }
  bool among_lanes = find_clause(r, CLAUSE_SIMD);
  bool among_threads = flag_openmp && (!among_lanes || find_clause(r, CLAUSE_THREADS));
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
