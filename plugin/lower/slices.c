// SPDX-License-Identifier: GPL-3.0-or-later
// Reductions of large arrays. Each thread folds one slice of every thread's copy into the original,
// in thread order, so the time does not grow with the team.
#include "gcc/bridge.h"

#include "region.h"
#include "emit/emit.h"
#include "lower/lower.h"
#include "lite.h"

// Below this, a barrier costs more than it saves.
enum { SMALLEST_SLICED_ARRAY = 4096 };
enum { CACHE_LINE = 64 };

static tree element_type(const variable *v) {
  return TYPE_MAIN_VARIANT(strip_array_types(v->copy->type));
}

// Whether a built-in operator works on each of its elements, which lie in the object itself.
static bool is_plain_array(const variable *v) {
  return (v->copy->count || TREE_CODE(v->copy->type) == ARRAY_TYPE) && has_builtin_operator(v) &&
         is_gimple_reg_type(element_type(v)) && !v->copy->present && !v->allocate_clause;
}

bool suits_slices(const region *r) {
  bool has_large = false;
  FOR_EACH_REDUCTION (v, r) {
    if (is_builtin_scalar_reduction(v))
      continue;
    if (!is_plain_array(v))
      return false;
    has_large |=
        !tree_fits_uhwi_p(v->copy->size) || tree_to_uhwi(v->copy->size) >= SMALLEST_SLICED_ARRAY;
  }
  return has_large && !r->is_cancellable && !cancellable_parallel(r);
}

#define FOR_EACH_SLICED(v, r)                                                                      \
  FOR_EACH_REDUCTION (v, r)                                                                        \
    if (!is_builtin_scalar_reduction(v))

// The copies outlive their threads' part in the region, so cannot be on the stack.
void construct_sliced_copies(region *r) {
  FOR_EACH_SLICED(v, r) {
    unsigned alignment = MAX(DECL_ALIGN_UNIT(v->decl), TYPE_ALIGN_UNIT(v->copy->type));
    v->copy->heap = evaluate(
        runtime_call(RT_omp_lite_scratch, v->copy->size, size_int(MAX(alignment, CACHE_LINE))));
    v->copy->is_borrowed = true;
    place_copy(v, v->copy->heap);
    initialise_copy(v);
  }
}

static tree record_of(tree all, tree thread, tree type) {
  tree slot = offset_by(all, binary(MULT_EXPR, size_of(ptr_type_node), thread));
  return object_at(evaluate(object_at(slot, ptr_type_node)), type);
}

static tree element_at(const variable *v, tree start, tree index) {
  tree type = element_type(v);
  return object_at(offset_by(start, binary(MULT_EXPR, size_of(type), index)), type);
}

// Another team may be reducing into the same array, so each block of it has a lock.
static void fold_block(variable *v, tree all, tree field, tree original, iteration_range block) {
  tree address = evaluate(address_of(element_at(v, original, block.begin)));
  emit(runtime_call(RT_omp_lite_block_lock, address));
  counted_loop threads = begin_loop(integer_zero_node, team_size());
  tree partial = evaluate(member(record_of(all, threads.index, DECL_CONTEXT(field)), field));
  counted_loop elements = begin_vector_loop(block.begin, block.end);
  emit_builtin_combine(v, element_at(v, original, elements.index),
                       element_at(v, partial, elements.index));
  end_loop(&elements);
  end_loop(&threads);
  emit(runtime_call(RT_omp_lite_block_unlock, address));
}

static tree divide_up(tree a, tree b) {
  return binary(TRUNC_DIV_EXPR, add_constant(binary(PLUS_EXPR, a, b), -1), b);
}

static void fold_slice(variable *v, tree all, tree field) {
  tree size = size_of(element_type(v));
  tree original = evaluate(fold_convert(ptr_type_node, address_of(v->copy->original)));
  tree count = evaluate(binary(TRUNC_DIV_EXPR, v->copy->size, size));
  tree per_line = divide_up(build_int_cst(size_type_node, CACHE_LINE), size);
  tree share =
      evaluate(binary(MULT_EXPR, divide_up(divide_up(count, team_size()), per_line), per_line));
  tree from = temporary_with(binary(MULT_EXPR, share, thread_number()), "from");
  tree end = evaluate(binary(MIN_EXPR, binary(PLUS_EXPR, from, share), count)), next = new_label();
  emit_label(next);
  tree done = begin_if(compare(LT_EXPR, from, end));
  tree used = binary(TRUNC_MOD_EXPR,
                     fold_convert(size_type_node, address_of(element_at(v, original, from))),
                     size_int(OMP_LITE_LOCKED_BLOCK));
  tree room = divide_up(
      binary(MINUS_EXPR, build_int_cst(size_type_node, OMP_LITE_LOCKED_BLOCK), used), size);
  tree to = evaluate(binary(MIN_EXPR, binary(PLUS_EXPR, from, room), end));
  fold_block(v, all, field, original, {from, to});
  emit_assign(from, to);
  emit_goto(next);
  end_if(done);
}

static void fold_scalars(region *r, tree all, tree type) {
  sequence folding;
  begin_sequence(&folding);
  counted_loop threads = begin_loop(integer_zero_node, team_size());
  tree record = record_of(all, threads.index, type), field = TYPE_FIELDS(type);
  bool has_scalars = false;
  FOR_EACH_REDUCTION (v, r) {
    if (is_builtin_scalar_reduction(v))
      emit_combine(v, v->copy->original, member(record, field));
    has_scalars |= is_builtin_scalar_reduction(v);
    field = DECL_CHAIN(field);
  }
  end_loop(&threads);
  end_sequence(&folding);
  if (!has_scalars)
    return;
  tree others = begin_if(compare(EQ_EXPR, thread_number(), integer_zero_node));
  emit(runtime_call(RT_GOMP_atomic_start));
  emit_with_cleanup(folding.statements, NULL);
  emit(runtime_call(RT_GOMP_atomic_end));
  end_if(others);
}

// `mine` is the thread's record of partial results, filled in.
void reduce_by_slices(region *r, tree mine, unsigned flags) {
  tree type = TREE_TYPE(mine), field = TYPE_FIELDS(type);
  tree all = evaluate(runtime_call(RT_omp_lite_gather, address_of(mine), size_of(type)));
  tree cancelled = begin_if(all);
  auto_vec<tree> scratch;
  FOR_EACH_REDUCTION (v, r) {
    if (!is_builtin_scalar_reduction(v)) {
      fold_slice(v, all, field);
      scratch.safe_push(v->copy->heap);
    }
    field = DECL_CHAIN(field);
  }
  fold_scalars(r, all, type);
  end_if(cancelled);
  emit(runtime_call(RT_omp_lite_gather_end, all, size_int(flags)));
  while (!scratch.is_empty())
    emit(runtime_call(RT_omp_lite_scratch_free, scratch.pop()));
}
