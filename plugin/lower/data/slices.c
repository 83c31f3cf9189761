// SPDX-License-Identifier: GPL-3.0-or-later
// Reductions of large arrays, in a time that does not grow with the team. Integers can be combined
// in any order, so each thread folds in its own copy at once, starting at a different place. For
// other types the team meets, and each thread folds one slice of all the copies, in thread order.
#include "gcc/bridge.h"

#include "lower/data/reduction.h"

static const reduction_operations *runtime(void) {
  return current_target()->reductions;
}

static tree element_type(const variable *v) {
  return TYPE_MAIN_VARIANT(strip_array_types(v->copy->type));
}

#define FOR_EACH_SLICED(v, r)                                                                      \
  FOR_EACH_REDUCTION (v, r)                                                                        \
    if (!is_builtin_scalar_reduction(v))

static tree record_of(tree all, tree thread, tree type) {
  return object_at(evaluate(element_at(all, thread, ptr_type_node)), type);
}

static tree divide_up(tree a, tree b) {
  return binary(TRUNC_DIV_EXPR, add_constant(binary(PLUS_EXPR, a, b), -1), b);
}

// Where the partial results are: in the thread's own copy, or through a field of all the records.
struct partials {
  tree all, field;
};

static void fold_elements(variable *v, tree original, tree partial, iteration_range range) {
  counted_loop elements = begin_vector_loop(range.begin, range.end);
  emit_builtin_combine(v, element_at(original, elements.index, element_type(v)),
                       element_at(partial, elements.index, element_type(v)));
  end_loop(&elements);
}

// Another thread or team may be reducing into the same array, so each block of it has a lock.
static void fold_blocks(variable *v, partials source, iteration_range range) {
  tree original = evaluate(fold_convert(ptr_type_node, address_of(v->copy->original)));
  tree from = temporary_with(range.begin, "from"), next = new_label();
  emit_label(next);
  tree done = begin_if(compare(LT_EXPR, from, range.end));
  tree address = evaluate(address_of(element_at(original, from, element_type(v))));
  tree block = build_int_cst(size_type_node, runtime()->locked_block);
  tree room = binary(MINUS_EXPR, block,
                     binary(TRUNC_MOD_EXPR, fold_convert(size_type_node, address), block));
  tree to = evaluate(binary(
      MIN_EXPR, binary(PLUS_EXPR, from, divide_up(room, size_of(element_type(v)))), range.end));
  runtime()->lock_block(address);
  if (source.all) {
    counted_loop threads = begin_loop(integer_zero_node, team_size());
    tree record = record_of(source.all, threads.index, DECL_CONTEXT(source.field));
    fold_elements(v, original, evaluate(member(record, source.field)), {from, to});
    end_loop(&threads);
  } else {
    fold_elements(v, original, v->copy->heap, {from, to});
  }
  runtime()->unlock_block(address);
  emit_assign(from, to);
  emit_goto(next);
  end_if(done);
}

static tree count_of(const variable *v) {
  return evaluate(binary(TRUNC_DIV_EXPR, v->copy->size, size_of(element_type(v))));
}

static iteration_range own_slice(const variable *v, tree count) {
  tree per_line = divide_up(build_int_cst(size_type_node, CACHE_LINE), size_of(element_type(v)));
  tree share =
      evaluate(binary(MULT_EXPR, divide_up(divide_up(count, team_size()), per_line), per_line));
  tree begin = evaluate(binary(MIN_EXPR, binary(MULT_EXPR, share, thread_number()), count));
  return {begin, evaluate(binary(MIN_EXPR, binary(PLUS_EXPR, begin, share), count))};
}

static void free_copies(region *r) {
  for (unsigned i = r->variables.length(); i-- > 0;) {
    variable *v = r->variables[i];
    if (v->plan && v->plan->storage == IN_SCRATCH)
      runtime()->free_scratch(v->copy->heap);
  }
}

static bool has_scalars(const region *r) {
  FOR_EACH_REDUCTION (v, r)
    if (is_builtin_scalar_reduction(v))
      return true;
  return false;
}

// From a thread's record, or with none from the thread's own copies.
static void fold_scalars(region *r, tree record) {
  tree field = record ? TYPE_FIELDS(TREE_TYPE(record)) : NULL_TREE;
  emit(runtime_call(RT_GOMP_atomic_start));
  FOR_EACH_REDUCTION (v, r) {
    if (is_builtin_scalar_reduction(v))
      emit_combine(v, v->copy->original, record ? member(record, field) : v->copy->object);
    field = record ? DECL_CHAIN(field) : NULL_TREE;
  }
  emit(runtime_call(RT_GOMP_atomic_end));
}

void reduce_round_the_array(region *r) {
  if (has_scalars(r))
    fold_scalars(r, NULL_TREE);
  FOR_EACH_SLICED (v, r) {
    tree count = count_of(v), start = own_slice(v, count).begin;
    counted_loop halves = begin_loop(integer_zero_node, build_int_cst(integer_type_node, 2));
    tree is_second = is_nonzero(halves.index);
    fold_blocks(v, {},
                {evaluate(choose(is_second, build_zero_cst(size_type_node), start)),
                 evaluate(choose(is_second, start, count))});
    end_loop(&halves);
  }
  free_copies(r);
}

void reduce_by_slices(region *r, tree mine) {
  tree type = TREE_TYPE(mine), field = TYPE_FIELDS(type);
  tree all = runtime()->gather(mine);
  tree cancelled = begin_if(all);

  FOR_EACH_REDUCTION (v, r) {
    if (!is_builtin_scalar_reduction(v))
      fold_blocks(v, {all, field}, own_slice(v, count_of(v)));
    field = DECL_CHAIN(field);
  }
  if (has_scalars(r)) {
    tree others = begin_if(compare(EQ_EXPR, thread_number(), integer_zero_node));
    counted_loop threads = begin_loop(integer_zero_node, team_size());
    fold_scalars(r, record_of(all, threads.index, type));
    end_loop(&threads);
    end_if(others);
  }
  end_if(cancelled);
  runtime()->end_gather(all, r->plan->wait_after_reduction);
  free_copies(r);
}
