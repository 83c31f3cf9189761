// SPDX-License-Identifier: GPL-3.0-or-later
// The parts of our runtime that generated code does itself. runtime/lite.h has the same in C.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "emit/emit.h"
#include "lower/lower.h"
#include "passes/passes.h"
#include "emit/closure.h"
#include "lite.h"

// ThreadSanitizer must see every task and chunk.
bool inlines_runtime(void) {
  return use_lite_runtime && optimize && !optimize_size && !(flag_sanitize & SANITIZE_THREAD);
}

#define WORD(address, structure, field, qualifiers)                                                \
  object_at(offset_by(address, size_int(offsetof(structure, field))),                              \
            runtime_word_type(sizeof(structure::field), qualifiers))

// A loop that waits for another thread's plain store still sees it, as it would after a call.
static void emit_compiler_barrier(void) {
  vec<tree, va_gc> *clobbers = NULL;
  vec_safe_push(clobbers, build_tree_list(NULL_TREE, build_string(sizeof "memory", "memory")));
  gasm *barrier = gimple_build_asm_vec("", NULL, NULL, clobbers, NULL);
  gimple_asm_set_volatile(barrier, true);
  emit_statement(barrier);
}

// The gimplifier must not see the variable: it bars thread-local ones from `declare target` code.
static tree current_seat(void) {
  tree way = temporary(ptr_type_node, "way_to_seat");
  emit_statement(gimple_build_assign(way, runtime_variable(RT_omp_lite_seat)));
  return evaluate(object_at(way, ptr_type_node));
}

static tree depth_in(tree seat) {
  return WORD(seat, omp_lite_seat, depth, TYPE_UNQUALIFIED);
}

static tree limit_in(tree seat) {
  return WORD(seat, omp_lite_seat, limit, TYPE_QUAL_VOLATILE);
}

static tree as_signed(tree depth) {
  return fold_convert(integer_type_node, depth);
}

static tree has_stack_to_spare(tree seat) {
  tree floor = WORD(seat, omp_lite_seat, stack_floor, TYPE_UNQUALIFIED);
  tree pointer = evaluate(build_call_expr(builtin_decl_implicit(BUILT_IN_STACK_SAVE), 0));
  return compare(GT_EXPR, fold_convert(TREE_TYPE(floor), pointer), floor);
}

static void leave_unless(tree condition, tree label) {
  emit_goto_if(expecting(invert_truthvalue(condition), false), label);
}

// Runs the task as a plain call if it may. Returns the label for end_if, to follow the code that
// gives it to the runtime instead.
tree try_direct_task(const region *r, tree closure) {
  emit_compiler_barrier();
  tree seat = current_seat(), depth = evaluate(depth_in(seat)), to_runtime = new_label();
  if (tree is_final = condition_of(r, OMP_CLAUSE_FINAL)) {
    tree ordinary = begin_if(is_final);
    emit_goto_if(compare(NE_EXPR, limit_in(seat), size_int(OMP_LITE_IN_FINAL)), to_runtime);
    end_if(ordinary);
  }

  tree branch = NULL_TREE;
  if (tree may_defer = condition_of(r, OMP_CLAUSE_IF)) {
    branch = begin_if(invert_truthvalue(may_defer));
    leave_unless(compare(GE_EXPR, as_signed(depth), integer_zero_node), to_runtime);
    branch = begin_else(branch);
  }
  leave_unless(compare(LT_EXPR, depth, limit_in(seat)), to_runtime);
  leave_unless(has_stack_to_spare(seat), to_runtime);
  end_if(branch);

  keep_large_frames_apart();
  emit_assign(depth_in(seat), add_constant(depth, 1));
  gcall *call = gimple_build_call(SLOT(closure, FUNCTION), 1, SLOT(closure, RECORD));
  gimple_call_set_nothrow(call, true);
  emit_statement(call);
  tree depth_after = evaluate(add_constant(depth_in(seat), -1));
  emit_assign(depth_in(seat), depth_after);
  tree frameless =
      begin_if(expecting(compare(LT_EXPR, as_signed(depth_after), integer_zero_node), false));
  emit(runtime_call(RT_omp_lite_task_leave));
  end_if(frameless);
  tree done = begin_else(to_runtime);
  tree has_seat = begin_if(expecting(compare(LT_EXPR, as_signed(depth), integer_zero_node), false));
  emit(runtime_call(RT_omp_lite_find_seat));
  end_if(has_seat);
  return done;
}

// A task that has no frame has no children.
void emit_taskwait(void) {
  tree frameless = NULL_TREE;
  if (inlines_runtime()) {
    emit_compiler_barrier();
    frameless = begin_if(compare(LE_EXPR, as_signed(depth_in(current_seat())), integer_zero_node));
  }
  emit(runtime_call(RT_GOMP_taskwait));
  end_if(frameless);
}

// `fixed_size` is given if every chunk is known to have it.
void run_batches(region *r, iteration_range range, tree first_batch, tree fixed_size,
                 chunk_emitter *emit_chunk) {
  tree batch = temporary_with(first_batch, "batch"), next_batch = new_label();
  tree low = WORD(batch, omp_lite_loop, low, TYPE_QUAL_VOLATILE);
  emit_label(next_batch);
  tree done = begin_if(batch);
  tree first = temporary_with(fold_convert(COUNT_TYPE, low), "first"), next_chunk = new_label();
  tree size =
      fixed_size ? fixed_size : evaluate(WORD(batch, omp_lite_loop, size, TYPE_UNQUALIFIED));
  emit_label(next_chunk);
  tree begin = evaluate(binary(PLUS_EXPR, range.begin, first));
  run_chunk(r, begin, binary(PLUS_EXPR, begin, size), emit_chunk);
  emit_assign(first, binary(PLUS_EXPR, first, size));
  emit_assign(low, first);
  emit_goto_if(compare(LT_EXPR, first, WORD(batch, omp_lite_loop, limit, TYPE_QUAL_VOLATILE)),
               next_chunk);
  emit_assign(batch, runtime_call(RT_omp_lite_loop_next, batch));
  emit_goto(next_batch);
  end_if(done);
}
