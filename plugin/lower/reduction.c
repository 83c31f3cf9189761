// SPDX-License-Identifier: GPL-3.0-or-later
// Folds the threads' copies into the originals, in thread order, so that a static schedule gives
// the same bits on every run.
#include "gcc/bridge.h"

#include "region.h"
#include "emit/emit.h"
#include "lower/lower.h"
#include "lite.h"

bool is_team_reduction(const variable *v) {
  return v->sharing & REDUCTION && v->copy->object && !is_task_reduction(v) && !v->is_scanned;
}

#define FOR_EACH_REDUCTION(v, r) FOR_EACH_COPY(v, r) if (is_team_reduction(v))

bool has_team_reductions(const region *r) {
  FOR_EACH_REDUCTION(v, r)
  return true;
  return false;
}

void reduce_alone(region *r) {
  FOR_EACH_REDUCTION(v, r)
  emit_combine(v, v->copy->original, v->copy->object);
}

void reduce_under_lock(region *r) {
  if (!has_team_reductions(r))
    return;
  emit(runtime_call(RT_GOMP_atomic_start));
  reduce_alone(r);
  emit(runtime_call(RT_GOMP_atomic_end));
}

static bool order_matters(const region *r) {
  FOR_EACH_REDUCTION(v, r)
  if (OMP_CLAUSE_REDUCTION_CODE(v->reduction_clause) == ERROR_MARK ||
      !INTEGRAL_TYPE_P(strip_array_types(v->copy->type)))
    return true;
  return false;
}

// With libgomp's entry points alone, an ordered loop of one iteration a thread gives the turns.
static void reduce_in_turn(region *r) {
  tree bound = address_of(addressable_temporary(COUNT_TYPE, "turn"));
  tree one = count_constant(1);
  emit(runtime_call(RT_GOMP_loop_ull_ordered_static_start, one, count_constant(0), team_size(), one,
                    one, bound, bound));
  emit(runtime_call(RT_GOMP_ordered_start));
  reduce_alone(r);
  emit(runtime_call(RT_GOMP_ordered_end));
  emit(runtime_call(RT_GOMP_loop_ull_ordered_static_next, bound, bound));
  emit(runtime_call(RT_GOMP_loop_end_nowait));
}

// A record holds a scalar itself, and the address of anything else.
static tree operand_in(tree record, tree field, const variable *v) {
  tree content = member(record, field);
  return is_builtin_scalar_reduction(v) ? content : object_at(content, v->copy->type);
}

static tree record_type_for(const region *r, unsigned *flags) {
  tree type = begin_record(".omp_partials");
  FOR_EACH_REDUCTION(v, r) {
    bool is_held = is_builtin_scalar_reduction(v);
    add_field(type, DECL_NAME(v->decl), is_held ? TYPE_MAIN_VARIANT(v->copy->type) : ptr_type_node);
    if (!is_held)
      *flags |= OMP_LITE_REDUCE_BORROWED;
  }
  return end_record(type);
}

// Thread 0 starts from the originals, so the result is that of one left-to-right fold.
static void start_record(region *r, tree record, bool from_originals) {
  tree field = TYPE_FIELDS(TREE_TYPE(record));
  FOR_EACH_REDUCTION(v, r) {
    tree start = from_originals ? v->copy->original : v->copy->object;
    emit_assign(member(record, field), is_builtin_scalar_reduction(v) ? start : address_of(start));
    if (from_originals)
      emit_combine(v, operand_in(record, field, v), v->copy->object);
    field = DECL_CHAIN(field);
  }
}

static void reduce_by_tree(region *r, unsigned flags) {
  tree type = record_type_for(r, &flags);
  tree mine = addressable_temporary(type, "partials");
  tree is_first = evaluate(compare(EQ_EXPR, thread_number(), integer_zero_node));
  tree branch = begin_if(is_first);
  start_record(r, mine, true);
  branch = begin_else(branch);
  start_record(r, mine, false);
  end_if(branch);

  tree theirs = temporary_with(null_pointer_node, "theirs"), next = new_label();
  emit_label(next);
  emit_assign(theirs, runtime_call(RT_omp_lite_reduce, address_of(mine), size_of(type),
                                   size_int(flags), theirs));
  tree done = begin_if(theirs);
  tree field = TYPE_FIELDS(type);
  FOR_EACH_REDUCTION(v, r) {
    emit_combine(v, operand_in(mine, field, v), operand_in(object_at(theirs, type), field, v));
    field = DECL_CHAIN(field);
  }
  emit_goto(next);
  end_if(done);

  branch = begin_if(is_first);
  field = TYPE_FIELDS(type);
  FOR_EACH_REDUCTION(v, r) {
    if (is_builtin_scalar_reduction(v))
      emit_assign(v->copy->original, member(mine, field));
    field = DECL_CHAIN(field);
  }
  end_if(branch);
  emit_end_of_life(mine);
}

// Every thread of the team must get here. `lite_flags` says what follows.
void reduce_over_team(region *r, unsigned lite_flags) {
  if (!has_team_reductions(r))
    return;
  if (!use_lite_runtime && !order_matters(r))
    return reduce_under_lock(r);
  // A thread that has been cancelled will not come. One waiting for its turn would run no tasks.
  bool may_have_tasks =
      r->directive == DIR_PARALLEL && !(r->inner && has_trait(r->inner, WORKSHARES));
  if (cancellable_parallel(r) || (may_have_tasks && !use_lite_runtime))
    emit_barrier(r);
  if (use_lite_runtime)
    reduce_by_tree(r, lite_flags);
  else
    reduce_in_turn(r);
}
