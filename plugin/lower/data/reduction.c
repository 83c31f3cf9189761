// SPDX-License-Identifier: GPL-3.0-or-later
// Folds the threads' copies into the originals, in thread order, so that a static schedule gives
// the same bits on every run.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "emit/emit.h"
#include "explain/explain.h"
#include "lower/lower.h"
#include "offload/offload.h"
#include "passes/passes.h"
#include "lite.h"

bool is_team_reduction(const variable *v) {
  return v->sharing & REDUCTION && !is_task_reduction(v) && !v->is_scanned;
}

bool has_team_reductions(const region *r) {
  FOR_EACH_REDUCTION (v, r)
    return true;
  return false;
}

void reduce_alone(region *r) {
  FOR_EACH_REDUCTION (v, r)
    emit_combine(v, v->copy->original, v->copy->object);
}

void reduce_under_lock(region *r) {
  if (!has_team_reductions(r))
    return;
  emit(runtime_call(RT_GOMP_atomic_start));
  reduce_alone(r);
  emit(runtime_call(RT_GOMP_atomic_end));
}

static bool suits_atomics(const variable *v) {
  tree type = v->copy->type;
  return !OMP_CLAUSE_REDUCTION_PLACEHOLDER(v->reduction_clause) && fits_device_register(type);
}

// A device has one lock, for thousands of threads, and memory that is slow to allocate.
static void reduce_on_device(region *r) {
  bool needs_lock = false;
  FOR_EACH_REDUCTION (v, r) {
    if (suits_atomics(v))
      emit_atomic_combine(v, v->copy->original, v->copy->object);
    else
      needs_lock = true;
  }
  if (!needs_lock)
    return;
  emit(runtime_call(RT_GOMP_atomic_start));
  FOR_EACH_REDUCTION (v, r)
    if (!suits_atomics(v))
      emit_combine(v, v->copy->original, v->copy->object);
  emit(runtime_call(RT_GOMP_atomic_end));
}

void reduce_on_either_side(region *r, void (*reduce_on_host)(region *)) {
  if (!has_team_reductions(r))
    return;
  tree branch = NULL_TREE;
  if (is_device_code(r)) {
    branch = begin_if(on_device());
    reduce_on_device(r);
    branch = begin_else(branch);
  }
  reduce_on_host(r);
  end_if(branch);
}

// Strictly it is a race for two teams to reduce into one variable at once, but programs do.
static bool others_may_reach(const region *r, const variable *v) {
  tree decl = v->decl;
  if (v->copy->count || by_reference(decl) || is_global_var(decl) || TREE_ADDRESSABLE(decl) ||
      DECL_HAS_VALUE_EXPR_P(decl) || DECL_CONTEXT(decl) != current_function_decl)
    return true;
  // The threads of a team may still be folding in an earlier nowait construct's results.
  return !has_trait(r, NEW_TEAM) || r->outer;
}

static void guard_originals(const region *r, int function) {
  FOR_EACH_REDUCTION (v, r)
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
  FOR_EACH_REDUCTION (v, r)
    if (OMP_CLAUSE_REDUCTION_CODE(v->reduction_clause) == ERROR_MARK ||
        !INTEGRAL_TYPE_P(strip_array_types(v->copy->type)))
      return true;
  return false;
}

// A record holds a scalar itself, and the address of anything else.
static tree operand_in(tree record, tree field, const variable *v) {
  tree content = member(record, field);
  return is_builtin_scalar_reduction(v) ? content : object_at(content, v->copy->type);
}

static tree record_type_for(const region *r) {
  tree type = begin_record(".omp_partials");
  FOR_EACH_REDUCTION (v, r)
    add_field(type, DECL_NAME(v->decl),
              is_builtin_scalar_reduction(v) ? TYPE_MAIN_VARIANT(v->copy->type) : ptr_type_node);
  return end_record(type);
}

static void fill_record(region *r, tree record) {
  tree field = TYPE_FIELDS(TREE_TYPE(record));
  FOR_EACH_REDUCTION (v, r) {
    tree own = v->copy->object;
    emit_assign(member(record, field), is_builtin_scalar_reduction(v) ? own : address_of(own));
    field = DECL_CHAIN(field);
  }
}

// Into the originals if there is no `into`.
static void fold_record(region *r, tree into, tree from) {
  tree field = TYPE_FIELDS(TREE_TYPE(from));
  FOR_EACH_REDUCTION (v, r) {
    emit_combine(v, into ? operand_in(into, field, v) : v->copy->original,
                 operand_in(from, field, v));
    field = DECL_CHAIN(field);
  }
}

// With very many scalars, only one fold names them all: the last, into the originals.
static bool folds_in_runs(const region *r) {
  unsigned count = 0;
  FOR_EACH_REDUCTION (v, r) {
    if (!is_builtin_scalar_reduction(v))
      return false;
    count++;
  }
  return count > CROWD;
}

static bool are_alike(const variable *a, const variable *b) {
  return TYPE_MAIN_VARIANT(a->copy->type) == TYPE_MAIN_VARIANT(b->copy->type) &&
         OMP_CLAUSE_REDUCTION_CODE(a->reduction_clause) ==
             OMP_CLAUSE_REDUCTION_CODE(b->reduction_clause);
}

// Folds one record into another, with a loop over each run of fields that are alike.
static void fold_in_runs(region *r, tree into, tree from) {
  auto_vec<variable *> items;
  FOR_EACH_REDUCTION (v, r)
    items.safe_push(v);
  tree field = TYPE_FIELDS(TREE_TYPE(from));
  for (unsigned first = 0, end = 0; first < items.length(); first = end) {
    tree type = TREE_TYPE(field), offset = byte_position(field);
    for (; end < items.length() && are_alike(items[first], items[end]); end++)
      field = DECL_CHAIN(field);
    counted_loop run = begin_loop(integer_zero_node, size_int(end - first));
    emit_combine(items[first], element_at(offset_by(address_of(into), offset), run.index, type),
                 element_at(offset_by(address_of(from), offset), run.index, type));
    end_loop(&run);
  }
}

static tree next_child(tree mine, unsigned flags, tree child) {
  return runtime_call(RT_omp_lite_reduce, address_of(mine), size_of(TREE_TYPE(mine)),
                      size_int(flags), child);
}

static void reduce_by_tree_in_runs(region *r, tree mine, unsigned flags) {
  tree child = temporary_with(null_pointer_node, "child"), next = new_label();
  tree alone = begin_if(compare(NE_EXPR, team_size(), integer_one_node));
  emit_label(next);
  emit_assign(child, next_child(mine, flags, child));
  emit_goto_if(compare(EQ_EXPR, child, null_pointer_node), alone);
  fold_in_runs(r, mine, object_at(child, TREE_TYPE(mine)));
  emit_goto(next);
  end_if(alone);
  tree others = begin_if(compare(EQ_EXPR, thread_number(), integer_zero_node));
  guard_originals(r, RT_GOMP_atomic_start);
  fold_record(r, NULL_TREE, mine);
  guard_originals(r, RT_GOMP_atomic_end);
  end_if(others);
}

// Thread 0 folds its own record and then its children's straight into the originals, so in a
// small team the result is that of one left-to-right fold. The others fold into their records.
static void reduce_by_tree(region *r, tree mine, unsigned flags) {
  if (folds_in_runs(r))
    return reduce_by_tree_in_runs(r, mine, flags);
  FOR_EACH_REDUCTION (v, r)
    if (!is_builtin_scalar_reduction(v))
      flags |= OMP_LITE_REDUCE_BORROWED;
  tree type = TREE_TYPE(mine), child = temporary_with(null_pointer_node, "child");
  tree operand = temporary_with(address_of(mine), "operand");
  tree is_first = evaluate(compare(EQ_EXPR, thread_number(), integer_zero_node));
  tree threads = team_size(), next = new_label();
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
  tree alone = begin_if(compare(NE_EXPR, threads, integer_one_node));
  emit_assign(child, next_child(mine, flags, child));
  emit_assign(operand, child);
  emit_goto_if(child, next);
  end_if(alone);
}

// The record's addresses are of copies that their threads have given up.
static void destroy_handed_over(region *r, tree record) {
  tree field = TYPE_FIELDS(TREE_TYPE(record));
  FOR_EACH_REDUCTION (v, r) {
    if (v->copy->is_handed_over) {
      destroy_object(v, operand_in(record, field, v));
      free_heap_of(v, member(record, field));
    }
    field = DECL_CHAIN(field);
  }
}

static tree record_at(tree records, tree type, tree thread) {
  return object_at(evaluate(binary(PLUS_EXPR, records, binary(MULT_EXPR, size_of(type), thread))),
                   type);
}

// An earlier nowait construct's last thread may be folding into the same originals.
static void fold_under_lock(region *r, tree record) {
  emit(runtime_call(RT_GOMP_atomic_start));
  fold_record(r, NULL_TREE, record);
  emit(runtime_call(RT_GOMP_atomic_end));
}

static void fold_all_records(region *r, tree records, tree type, tree threads) {
  bool in_runs = folds_in_runs(r);
  counted_loop loop = begin_loop(in_runs ? integer_one_node : integer_zero_node, threads);
  tree record = record_at(records, type, loop.index);
  if (in_runs) {
    fold_in_runs(r, object_at(records, type), record);
  } else {
    fold_under_lock(r, record);
    destroy_handed_over(r, record);
  }
  end_loop(&loop);
  if (in_runs)
    fold_under_lock(r, object_at(records, type));
}

// Nobody waits: each thread leaves its record in team memory, and the last to do so folds them all.
static void reduce_by_last_arrival(region *r) {
  tree type = record_type_for(r), threads = team_size();
  // The records follow the count of arrivals, and the runtime aligns the memory only for that.
  tree spare = size_int(TYPE_ALIGN_UNIT(type) + tree_to_uhwi(size_of(COUNT_TYPE)));
  announce_construct(r, NULL_TREE,
                     binary(PLUS_EXPR, binary(MULT_EXPR, size_of(type), threads), spare));
  tree arrivals = evaluate(r->lowering->team_memory);
  tree records = evaluate(round_up(fold_convert(sizetype, offset_by(arrivals, size_of(COUNT_TYPE))),
                                   TYPE_ALIGN_UNIT(type)));
  fill_record(r, record_at(records, type, thread_number()));
  FOR_EACH_REDUCTION (v, r)
    if (v->copy->is_handed_over)
      emit_assign(v->copy->heap, null_pointer_node);

  tree arrived = build_call_expr(builtin_decl_explicit(BUILT_IN_ATOMIC_ADD_FETCH_4), 3, arrivals,
                                 build_one_cst(unsigned_type_node),
                                 build_int_cst(integer_type_node, MEMMODEL_ACQ_REL));
  tree not_last = begin_if(compare(EQ_EXPR, threads, arrived));
  fold_all_records(r, records, type, threads);
  end_if(not_last);
  emit(runtime_call(RT_GOMP_loop_end_nowait));
}

// Our runtime's tree makes a thread wait for its children, which is free only if it must anyway.
static bool uses_tree(const region *r) {
  return host_calls_lite(r) && r->lowering->reduction_flags;
}

// The copies would be in our runtime's memory.
static bool may_slice(const region *r) {
  return use_lite_runtime && suits_slices(r);
}

static bool goes_round(const region *r) {
  return may_slice(r) && !order_matters(r);
}

// Copies that are handed over are on the heap, and a device's is too small for one per thread.
static bool keeps_order(const region *r) {
  FOR_EACH_REDUCTION (v, r)
    if (is_device_code(r) && !is_builtin_scalar_reduction(v))
      return false;
  return order_matters(r);
}

// Before the copies are constructed. `lite_flags` says what will follow the reduction.
void plan_team_reductions(region *r, unsigned lite_flags) {
  // A lock takes less code than the tree, and gives integers the same result.
  r->lowering->reduction_flags = is_crowded(r) && !order_matters(r) ? 0 : lite_flags;
  if (goes_round(r) || (uses_tree(r) && may_slice(r)))
    construct_sliced_copies(r);
  if (!uses_tree(r) && keeps_order(r))
    FOR_EACH_REDUCTION (v, r)
      v->copy->is_handed_over = !is_builtin_scalar_reduction(v);
}

static void reduce_team_on_host(region *r) {
  FOR_EACH_REDUCTION (v, r)
    if (is_builtin_scalar_reduction(v))
      allow_reordering(v->copy->object, OMP_CLAUSE_REDUCTION_CODE(v->reduction_clause));
  if (goes_round(r)) {
    explain_optimised(construct_of(r), "the threads combine the reduction's arrays side by side");
    return reduce_round_the_array(r);
  }
  if (!uses_tree(r) && !keeps_order(r))
    return reduce_under_lock(r);
  if (cancellable_parallel(r)) // A thread that has been cancelled would not come.
    emit_extra_barrier(r);
  if (!uses_tree(r))
    return reduce_by_last_arrival(r);
  tree mine = addressable_temporary(record_type_for(r), "partials");
  fill_record(r, mine);
  (may_slice(r) ? reduce_by_slices : reduce_by_tree)(r, mine, r->lowering->reduction_flags);
  emit_end_of_life(mine);
  explain_optimised(construct_of(r), "%s",
                    may_slice(r) ? "each thread combines a slice of the reduction's arrays"
                                 : "the reduction travels with the wait that ends the construct");
}

// Every thread of the team must get here.
void reduce_over_team(region *r) {
  reduce_on_either_side(r, reduce_team_on_host);
}
