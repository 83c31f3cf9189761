// SPDX-License-Identifier: GPL-3.0-or-later
// inscan reductions. The front end has cut the loop's body into two scan blocks: an input phase,
// in which the variable takes this iteration's contribution, and a scan phase, in which it holds
// the result so far.
//
// A simd loop on its own does both in one pass. A worksharing loop makes two: the first runs only
// the input phases and keeps their values, so each thread has the total of its block; the second
// starts from the totals of the threads before, and runs only the scan phases.
#include "gcc/bridge.h"

#include "lower/loops/loops.h"
#include "lite.h"

static tree new_object(const variable *v, tree count, tree *heap) {
  tree size = binary(MULT_EXPR, v->copy->size, count);
  return allocate_buffer(size, TYPE_ALIGN_UNIT(v->copy->type), heap);
}

// The block's body, with each variable standing for the object that `v->copy->object` is.
static void lower_block_on_objects(region *block, region *loop) {
  FOR_EACH_SCANNED (v, loop)
    v->copy->replacement = stand_in(v->decl, address_of(v->copy->object));
  FOR_EACH_SCANNED (v, loop)
    bind_copy(v);
  lower_body(block);
  FOR_EACH_SCANNED (v, loop) {
    unbind_copy(v);
    v->copy->object = v->copy->replacement = NULL_TREE;
  }
}

// It is run on the original, which is the result so far. An exclusive one waits for the input
// phase, which may start with an initialisation phase.
static void lower_serial_scan(region *block, region *loop) {
  if (!loop->scan_is_exclusive)
    return lower_body(block);
  sequence phase;
  begin_scope(&phase);
  lower_body(block);
  loop->lowering->scan_phase = gimple_seq_alloc_with_stmt(end_scope(&phase));
}

static void lower_serial_input(region *block, region *loop) {
  FOR_EACH_SCANNED (v, loop)
    construct_copy(v);
  FOR_EACH_SCANNED (v, loop)
    bind_copy(v);
  lower_body(block);
  FOR_EACH_SCANNED (v, loop)
    unbind_copy(v);
  if (loop->scan_is_exclusive)
    emit_with_cleanup(loop->lowering->scan_phase, NULL);
  FOR_EACH_SCANNED (v, loop) {
    emit_combine(v, v->copy->original, v->copy->object);
    destroy_copy(v);
    v->copy->object = v->copy->replacement = NULL_TREE;
  }
}

static tree input_of(const variable *v, const region *loop, tree iteration) {
  tree number = binary(MINUS_EXPR, iteration, loop->lowering->begin);
  return object_at(evaluate(offset_by(v->copy->inputs, binary(MULT_EXPR, v->copy->size, number))),
                   v->copy->type);
}

static void lower_shared_input(region *block, region *loop) {
  tree iteration = block->outer->lowering->iteration;
  tree second = begin_if(compare(EQ_EXPR, loop->lowering->scan_pass, integer_zero_node));
  FOR_EACH_SCANNED (v, loop) {
    v->copy->object = input_of(v, loop, iteration);
    emit_identity(v, v->copy->object, v->copy->original);
  }
  lower_block_on_objects(block, loop);
  end_if(second);
  FOR_EACH_SCANNED (v, loop) {
    tree input = input_of(v, loop, iteration);
    emit_combine(v, v->copy->total, input);
    tree first = begin_if(loop->lowering->scan_pass);
    destroy_object(v, input);
    end_if(first);
  }
}

static bool is_input_phase(const region *block) {
  // The second block has the clauses. With `inclusive`, the input phase comes first.
  bool is_second = block->clauses;
  return block->outer->scan_is_exclusive == is_second;
}

void lower_scan(region *r) {
  region *loop = composite_outer(r->outer) ? composite_outer(r->outer) : r->outer;
  if (loop->plan->scans_in_lanes) {
    lower_scan_in_lanes(r, loop, is_input_phase(r));
  } else if (!loop->lowering->scan_pass) {
    if (is_input_phase(r))
      lower_serial_input(r, loop);
    else
      lower_serial_scan(r, loop);
  } else if (is_input_phase(r)) {
    lower_shared_input(r, loop);
  } else {
    tree first = begin_if(loop->lowering->scan_pass);
    FOR_EACH_SCANNED (v, loop)
      v->copy->object = v->copy->total;
    lower_block_on_objects(r, loop);
    end_if(first);
  }
}

// Where the team keeps the address of a thread's total for the `index`th variable. The stamps of
// conditional lastprivates come first, in room for a whole thread's addresses.
static tree published_total(const region *r, tree thread, unsigned index) {
  tree slot = add_constant(
      binary(MULT_EXPR, size_int(r->variables.length()), add_constant(thread, 1)), index);
  return object_at(
      offset_by(r->lowering->team_memory, binary(MULT_EXPR, slot, size_of(ptr_type_node))),
      ptr_type_node);
}

// A thread that has its own original can complete it as soon as it has started from it.
static void fold_all_totals(region *r, variable *v, unsigned index) {
  counted_loop all = begin_loop(integer_zero_node, team_size());
  emit_combine(v, v->copy->original,
               object_at(evaluate(published_total(r, all.index, index)), v->copy->type));
  end_loop(&all);
}

// Between the passes: each thread's total becomes the original and all the totals before it.
static void exchange_totals(region *r) {
  auto_vec<tree> starts, heaps;
  tree thread = thread_number();
  unsigned index = 0;
  FOR_EACH_SCANNED (v, r) {
    if (v->copy->total != v->copy->published_total)
      emit_assign(v->copy->published_total, v->copy->total);
    emit_assign(published_total(r, thread, index++), address_of(v->copy->published_total));
    if (r->plan->has_primitives)
      emit_mark("lends");
  }
  emit_extra_barrier(r);
  index = 0;
  FOR_EACH_SCANNED (v, r) {
    copy *c = v->copy;
    tree start = *starts.safe_push(
        object_at(new_object(v, size_one_node, heaps.safe_push(NULL_TREE)), c->type));
    emit_identity(v, start, c->original);
    emit_assignment(v->reduction_clause, start, c->original);
    counted_loop earlier = begin_loop(integer_zero_node, thread);
    emit_combine(v, start, object_at(evaluate(published_total(r, earlier.index, index)), c->type));
    end_loop(&earlier);
    if (has_private_original(v))
      fold_all_totals(r, v, index);
    index++;
  }
  emit_extra_barrier(r);
  index = 0;
  FOR_EACH_SCANNED (v, r) {
    emit_assignment(v->reduction_clause, v->copy->total, starts[index]);
    destroy_object(v, starts[index]);
    free_buffer(heaps[index++]);
  }
}

void run_scan(region *r, iteration_range range) {
  tree thread = thread_number(), threads = team_size();
  announce_construct(r, NULL_TREE,
                     binary(MULT_EXPR,
                            binary(MULT_EXPR, size_of(ptr_type_node), add_constant(threads, 1)),
                            size_int(r->variables.length())));
  emit_event(OMP_LITE_EVENT_WORK, range.end);
  start_conditionals(r);
  tree most_iterations = add_constant(binary(TRUNC_DIV_EXPR, range.end, threads), 1);
  auto_vec<tree> heaps;
  FOR_EACH_SCANNED (v, r) {
    copy *c = v->copy;
    c->inputs = new_object(v, most_iterations, heaps.safe_push(NULL_TREE));
    c->published_total =
        object_at(new_object(v, size_one_node, heaps.safe_push(NULL_TREE)), c->type);
    c->total = is_builtin_scalar_reduction(v) ? addressable_temporary(c->type, get_name(v->decl))
                                              : c->published_total;
    emit_identity(v, c->total, c->original);
  }
  counted_loop passes = begin_loop(integer_zero_node, build_int_cst(integer_type_node, 2));
  r->lowering->scan_pass = passes.index;
  tree first = begin_if(passes.index);
  exchange_totals(r);
  copy_out_conditionals(r); // The second pass may overwrite them in an earlier iteration.
  end_if(first);
  bind_copies(r);
  run_static(r, range, NULL_TREE, thread, threads, emit_loop_chunk);
  end_loop(&passes);

  FOR_EACH_SCANNED (v, r) {
    tree not_last = begin_if(compare(EQ_EXPR, add_constant(thread, 1), threads));
    if (!has_private_original(v))
      emit_assignment(v->reduction_clause, v->copy->original, v->copy->total);
    end_if(not_last);
    destroy_object(v, v->copy->total);
  }
  for (tree heap : heaps)
    free_buffer(heap);
}
