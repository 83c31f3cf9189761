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

// Strictly it is a race for two teams to reduce into one variable at once, but programs do.
static bool others_may_reach(const region *r, const variable *v) {
  tree decl = v->decl;
  if (v->copy->count || by_reference(decl) || is_global_var(decl) || TREE_ADDRESSABLE(decl) ||
      DECL_HAS_VALUE_EXPR_P(decl) || DECL_CONTEXT(decl) != current_function_decl)
    return true;
  while (r && !has_trait(r, NEW_TEAM))
    r = r->outer;
  return r && r->outer;
}

static void guard_originals(const region *r, int function) {
  FOR_EACH_REDUCTION(v, r)
  if (others_may_reach(r, v))
    return emit(runtime_call(function));
}

// For the one thread of the team or league that may touch the originals now.
void reduce_in_own_turn(region *r) {
  guard_originals(r, RT_GOMP_atomic_start);
  reduce_alone(r);
  guard_originals(r, RT_GOMP_atomic_end);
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
  reduce_in_own_turn(r);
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

static void fill_record(region *r, tree record) {
  tree field = TYPE_FIELDS(TREE_TYPE(record));
  FOR_EACH_REDUCTION(v, r) {
    tree own = v->copy->object;
    emit_assign(member(record, field), is_builtin_scalar_reduction(v) ? own : address_of(own));
    field = DECL_CHAIN(field);
  }
}

// Into the originals if there is no `into`.
static void fold_record(region *r, tree into, tree from) {
  tree field = TYPE_FIELDS(TREE_TYPE(from));
  FOR_EACH_REDUCTION(v, r) {
    emit_combine(v, into ? operand_in(into, field, v) : v->copy->original,
                 operand_in(from, field, v));
    field = DECL_CHAIN(field);
  }
}

// Thread 0 folds its own record and then its children's straight into the originals, so in a
// small team the result is that of one left-to-right fold. The others fold into their records.
static void reduce_by_tree(region *r, unsigned flags) {
  tree type = record_type_for(r, &flags);
  tree mine = addressable_temporary(type, "partials");
  fill_record(r, mine);
  tree child = temporary_with(null_pointer_node, "child");
  tree operand = temporary_with(address_of(mine), "operand");
  tree is_first = evaluate(compare(EQ_EXPR, thread_number(), integer_zero_node));
  tree next = new_label();
  emit_label(next);
  tree branch = begin_if(is_first);
  guard_originals(r, RT_GOMP_atomic_start);
  fold_record(r, NULL_TREE, object_at(operand, type));
  guard_originals(r, RT_GOMP_atomic_end);
  branch = begin_else(branch);
  tree not_yet = begin_if(child);
  fold_record(r, mine, object_at(operand, type));
  end_if(not_yet);
  end_if(branch);
  emit_assign(child, runtime_call(RT_omp_lite_reduce, address_of(mine), size_of(type),
                                  size_int(flags), child));
  emit_assign(operand, child);
  emit_goto_if(child, next);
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
