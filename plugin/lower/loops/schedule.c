// SPDX-License-Identifier: GPL-3.0-or-later
// Divides a range of logical iterations among threads or teams. A static schedule is computed in
// line; the runtime hands out the chunks of any other.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "emit/emit.h"
#include "explain/explain.h"
#include "lower/lower.h"
#include "lower/loops/loop-nest.h"
#include "lite.h"

// The schedule argument of GOMP_loop_start and its relatives.
enum : unsigned {
  SCHEDULE_RUNTIME = 0,
  SCHEDULE_STATIC = 1,
  SCHEDULE_DYNAMIC = 2,
  SCHEDULE_GUIDED = 3,
  SCHEDULE_NONMONOTONIC_RUNTIME = 4,
  SCHEDULE_MONOTONIC = 1U << 31,
};

// Where `ran_last` matters, a thread that is given the last chunk is given no other after it.
void run_chunk(region *r, tree begin, tree end, chunk_emitter *emit_chunk) {
  lowering *state = r->lowering;
  state->begin = evaluate(begin);
  state->end = evaluate(end);
  if (state->nest)
    emit_assign(state->ran_last, compare(EQ_EXPR, state->end, state->nest->trips));
  emit_chunk(r);
}

static tree length_of(iteration_range range) {
  return evaluate(binary(MINUS_EXPR, range.end, range.begin));
}

static tree usable_chunk_size(tree asked) {
  return evaluate(fold_convert(COUNT_TYPE, binary(MAX_EXPR, asked, integer_one_node)));
}

// The first workers take one more than the rest, as under GCC and Clang.
static void run_one_block(region *r, iteration_range range, tree worker, tree workers,
                          chunk_emitter *emit_chunk) {
  tree length = length_of(range);
  tree share = evaluate(binary(TRUNC_DIV_EXPR, length, workers));
  tree spare = evaluate(binary(TRUNC_MOD_EXPR, length, workers));
  tree before =
      binary(PLUS_EXPR, binary(MULT_EXPR, share, worker), binary(MIN_EXPR, spare, worker));
  tree begin = evaluate(binary(PLUS_EXPR, range.begin, before));
  tree mine = evaluate(binary(PLUS_EXPR, share, compare(GT_EXPR, spare, worker)));
  tree idle = begin_if(mine);
  run_chunk(r, begin, binary(PLUS_EXPR, begin, mine), emit_chunk);
  end_if(idle);
}

// Counts chunks, not iterations, so that nothing overflows however large they are.
static void run_round_robin(region *r, iteration_range range, tree size, tree worker, tree workers,
                            chunk_emitter *emit_chunk) {
  tree length = length_of(range);
  tree chunks = evaluate(binary(PLUS_EXPR, binary(TRUNC_DIV_EXPR, length, size),
                                is_nonzero(binary(TRUNC_MOD_EXPR, length, size))));
  tree number = temporary_with(fold_convert(COUNT_TYPE, worker), "chunk"), next = new_label();
  emit_label(next);
  tree done = begin_if(compare(LT_EXPR, number, chunks));
  tree begin = evaluate(binary(PLUS_EXPR, range.begin, binary(MULT_EXPR, number, size)));
  tree mine =
      integer_onep(size) ? size : binary(MIN_EXPR, size, binary(MINUS_EXPR, range.end, begin));
  run_chunk(r, begin, binary(PLUS_EXPR, begin, mine), emit_chunk);
  emit_assign(number, binary(PLUS_EXPR, number, workers));
  emit_goto(next);
  end_if(done);
}

void run_static(region *r, iteration_range range, tree chunk_size, tree worker, tree workers,
                chunk_emitter *emit_chunk) {
  if (chunk_size)
    run_round_robin(r, range, usable_chunk_size(chunk_size), worker, workers, emit_chunk);
  else
    run_one_block(r, range, worker, workers, emit_chunk);
}

static unsigned schedule_of(const region *r) {
  if (r->directive == DIR_SECTIONS)
    return SCHEDULE_DYNAMIC | SCHEDULE_MONOTONIC;
  tree clause = find_clause(r, OMP_CLAUSE_SCHEDULE);
  unsigned written = clause ? OMP_CLAUSE_SCHEDULE_KIND(clause) : OMP_CLAUSE_SCHEDULE_STATIC;
  // Only a static schedule is sure to divide two such loops in the same way.
  tree reproducible = find_clause(r, OMP_CLAUSE_ORDER);
  if (reproducible && !OMP_CLAUSE_ORDER_UNCONSTRAINED(reproducible))
    written = OMP_CLAUSE_SCHEDULE_STATIC;
  bool in_order = written & OMP_CLAUSE_SCHEDULE_MONOTONIC || find_clause(r, OMP_CLAUSE_ORDERED);
  FOR_EACH_COPY (v, r)
    in_order |= v->is_conditional;
  unsigned order = in_order ? SCHEDULE_MONOTONIC : 0U;
  switch (written & OMP_CLAUSE_SCHEDULE_MASK) {
  case OMP_CLAUSE_SCHEDULE_DYNAMIC: return SCHEDULE_DYNAMIC | order;
  case OMP_CLAUSE_SCHEDULE_GUIDED: return SCHEDULE_GUIDED | order;
  case OMP_CLAUSE_SCHEDULE_RUNTIME:
    return !in_order && written & OMP_CLAUSE_SCHEDULE_NONMONOTONIC ? SCHEDULE_NONMONOTONIC_RUNTIME
                                                                   : SCHEDULE_RUNTIME | order;
  default: return SCHEDULE_STATIC | SCHEDULE_MONOTONIC;
  }
}

// The runtime reads a size from this argument, and leaves the address of that much team memory.
static tree request_team_memory(region *r, tree size) {
  if (!size)
    return null_pointer_node;
  r->lowering->team_memory = addressable_temporary(ptr_type_node, "team_memory");
  emit_assign(r->lowering->team_memory, size);
  return address_of(r->lowering->team_memory);
}

// For a construct that needs the runtime only for its task reductions or team memory.
void announce_construct(region *r, tree reductions, tree memory_size) {
  emit(runtime_call(RT_GOMP_loop_start, integer_zero_node, integer_one_node, integer_one_node,
                    size_int(SCHEDULE_STATIC | SCHEDULE_MONOTONIC), integer_zero_node,
                    null_pointer_node, null_pointer_node,
                    reductions ? reductions : null_pointer_node,
                    request_team_memory(r, memory_size)));
}

static tree doacross_counts(const loop_nest *nest) {
  tree counts = array_temporary(COUNT_TYPE, nest->depth - nest->collapsed + 1, "counts");
  emit_assign(element(counts, 0U), nest->trips);
  for (unsigned l = nest->collapsed; l < nest->depth; l++)
    emit_assign(element(counts, l - nest->collapsed + 1), nest->levels[l].count);
  return address_of(counts);
}

static unsigned kind_of_schedule(const region *r) {
  return schedule_of(r) & ~SCHEDULE_MONOTONIC;
}

static tree chunk_argument(const region *r, tree length) {
  tree size = clause_operand(r, OMP_CLAUSE_SCHEDULE);
  if (!size || integer_onep(size))
    return count_constant(size || kind_of_schedule(r) != SCHEDULE_STATIC);
  return binary(MIN_EXPR, usable_chunk_size(size), binary(MAX_EXPR, length, integer_one_node));
}

// The call that opens the loop and asks for a first chunk.
static tree start_call(region *r, tree length, tree begin, tree end, tree reductions, tree memory) {
  tree schedule = size_int(schedule_of(r)), size = chunk_argument(r, length);
  tree ordered = find_clause(r, OMP_CLAUSE_ORDERED), one = count_constant(1);
  reductions = reductions ? reductions : null_pointer_node;
  if (ordered && OMP_CLAUSE_ORDERED_EXPR(ordered)) {
    const loop_nest *nest = r->lowering->nest;
    return runtime_call(RT_GOMP_loop_ull_doacross_start,
                        size_int(nest->depth - nest->collapsed + 1), doacross_counts(nest),
                        schedule, size, begin, end, reductions, memory);
  }
  return runtime_call(ordered ? RT_GOMP_loop_ull_ordered_start : RT_GOMP_loop_ull_start, one,
                      count_constant(0), length, one, schedule, size, begin, end, reductions,
                      memory);
}

static void enter_construct(region *r) {
  if (r->lowering->task_reductions)
    use_own_task_reductions(r, task_reduction_storage(r));
  bind_copies(r);
  begin_cancellable(r);
}

static void run_from_runtime(region *r, iteration_range range, tree reductions, tree memory_size,
                             chunk_emitter *emit_chunk) {
  tree begin = addressable_temporary(COUNT_TYPE, "begin"),
       end = addressable_temporary(COUNT_TYPE, "end");
  tree has_chunk =
      temporary_with(start_call(r, length_of(range), address_of(begin), address_of(end), reductions,
                                request_team_memory(r, memory_size)),
                     "has_chunk");
  enter_construct(r);
  tree next = new_label();
  emit_label(next);
  tree done = begin_if(has_chunk);
  run_chunk(r, binary(PLUS_EXPR, range.begin, begin), binary(PLUS_EXPR, range.begin, end),
            emit_chunk);
  bool takes_turns = find_clause(r, OMP_CLAUSE_ORDERED) && !clause_operand(r, OMP_CLAUSE_ORDERED);
  emit_assign(has_chunk, runtime_call(takes_turns ? RT_GOMP_loop_ull_ordered_runtime_next
                                                  : RT_GOMP_loop_ull_runtime_next,
                                      address_of(begin), address_of(end)));
  emit_goto(next);
  end_if(done);
}

// In a batch, a thread may run other chunks after the last.
static bool can_run_in_batches(const region *r) {
  FOR_EACH_COPY (v, r)
    if (v->sharing & (LASTPRIVATE | LINEAR))
      return false;
  return inlines_runtime() && !is_crowded(r) && r->directive != DIR_SECTIONS &&
         !find_clause(r, OMP_CLAUSE_ORDERED);
}

static void run_inline(region *r, iteration_range range, chunk_emitter *emit_chunk) {
  tree length = length_of(range), size = chunk_argument(r, length);
  tree first_batch =
      evaluate(runtime_call(RT_omp_lite_loop_begin, length, size_int(schedule_of(r)), size));
  enter_construct(r);
  run_batches(r, range, first_batch,
              kind_of_schedule(r) == SCHEDULE_DYNAMIC && integer_onep(size) ? size : NULL_TREE,
              emit_chunk);
}

static void explain_choice(const region *r, const char *method) {
  static const char *const kinds[] = {"runtime", "static", "dynamic", "guided", "runtime"};
  bool is_static = kind_of_schedule(r) == SCHEDULE_STATIC;
  const char *detail = !is_static ? schedule_of(r) & SCHEDULE_MONOTONIC ? ", in order" : ""
                       : clause_operand(r, OMP_CLAUSE_SCHEDULE) ? ", chunks in turn"
                                                                : ", one block for each thread";
  explain_schedule(construct_of(r), "%s%s, %s", kinds[kind_of_schedule(r)], detail, method);
}

// Shares the range among the team, with the copies bound. Returns whether the runtime was told of
// the construct, and so must be told of its end.
bool run_schedule(region *r, iteration_range range, chunk_emitter *emit_chunk) {
  if (reads_originals_late(r))
    emit_extra_barrier(r);
  tree reductions = describe_task_reductions(r);
  unsigned conditionals = start_conditionals(r);
  tree memory_size =
      conditionals ? binary(MULT_EXPR, size_of(COUNT_TYPE), size_int(conditionals)) : NULL_TREE;
  bool is_static = kind_of_schedule(r) == SCHEDULE_STATIC && !find_clause(r, OMP_CLAUSE_ORDERED);
  if (is_static) {
    if (reductions || memory_size)
      announce_construct(r, reductions, memory_size);
    emit_event(OMP_LITE_EVENT_WORK, binary(MINUS_EXPR, range.end, range.begin));
    enter_construct(r);
    run_static(r, range, clause_operand(r, OMP_CLAUSE_SCHEDULE), thread_number(), team_size(),
               emit_chunk);
    explain_choice(r, "computed in line");
  } else if (!reductions && !memory_size && can_run_in_batches(r)) {
    run_inline(r, range, emit_chunk);
    explain_choice(r, "chunks taken in line");
  } else {
    run_from_runtime(r, range, reductions, memory_size, emit_chunk);
    explain_choice(r, "a call for each chunk");
  }
  end_cancellable(r);
  return !is_static || reductions || memory_size;
}
