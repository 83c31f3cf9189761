// SPDX-License-Identifier: GPL-3.0-or-later
// simd, and a `loop` that binds to one thread.
#include "gcc/bridge.h"

#include "lower/constructs/constructs.h"
#include "lower/loops/loops.h"

struct aligned_pointer {
  tree decl, outer_value_expr;
};

static void assume_aligned(const region *r, vec<aligned_pointer> *pointers) {
  FOR_EACH_CLAUSE (clause, r) {
    tree decl = clause->kind == CLAUSE_ALIGNED ? clause->item : NULL_TREE;
    // The loop gets its own pointer, so it must be one that the loop cannot change.
    if (!decl || !POINTER_TYPE_P(TREE_TYPE(decl)) || POINTER_TYPE_P(TREE_TYPE(TREE_TYPE(decl))) ||
        find_variable(r, decl) || TREE_ADDRESSABLE(decl) || is_global_var(decl))
      continue;
    tree alignment = clause->value;
    if (!alignment)
      alignment = size_int(
          constant_lower_bound(GET_MODE_SIZE(targetm.vectorize.preferred_simd_mode(SFmode))));
    tree call = build_call_expr(builtin_decl_explicit(BUILT_IN_ASSUME_ALIGNED), 2, decl,
                                fold_convert(size_type_node, alignment));
    pointers->safe_push(
        {decl, rebind(decl, temporary_with(fold_convert(TREE_TYPE(decl), call), get_name(decl)))});
  }
}

// Even a loop that never runs leaves its variable at the first value.
static void set_iterator_of_empty_loop(region *r) {
  loop_level *level = &r->lowering->nest->levels[0];
  if (composite_outer(r) || !(find_variable(r, level->variable)->sharing & LASTPRIVATE))
    return;
  tree ran = begin_if(compare(EQ_EXPR, r->lowering->ran_last, boolean_false_node));
  emit_assign(level->variable, level->final_value);
  end_if(ran);
}

void lower_simd(region *r) {
  prepare_copies(r);
  sequence body;
  construct_copies_before(r, &body);
  iteration_range range = open_loop(r);
  prepare_linears(r);
  begin_lanes(r);
  auto_vec<aligned_pointer> aligned;
  assume_aligned(r, &aligned);
  bind_copies(r);
  tree empty = composite_outer(r) ? NULL_TREE : begin_if(range.end);
  run_chunk(r, range.begin, range.end, emit_loop_chunk);
  end_if(empty);
  while (!aligned.is_empty()) {
    aligned_pointer undone = aligned.pop();
    rebind(undone.decl, undone.outer_value_expr);
  }
  end_lanes(r);
  close_loop(r);
  set_iterator_of_empty_loop(r);
  emit_reductions(r);
  destroy_copies_after(r, &body);
}
