// SPDX-License-Identifier: GPL-3.0-or-later
// Moves what lowering has said of a loop onto GCC's loop tree, once there is one.
#include "gcc/bridge.h"

#include "emit/emit.h"
#include "passes/passes.h"

// The arguments of emit_vector_marker's call.
enum { MARKED_SAFELEN, MARKED_SIMDLEN, MARKED_ID };

static bool has_silent_loops;

static void mark_loop(class loop *loop, const gimple *marker) {
  loop->safelen = tree_to_shwi(gimple_call_arg(marker, MARKED_SAFELEN));
  loop->simdlen = tree_to_shwi(gimple_call_arg(marker, MARKED_SIMDLEN));
  if (DECL_P(gimple_call_arg(marker, MARKED_ID)))
    loop->simduid = gimple_call_arg(marker, MARKED_ID);
  bool is_turned_off = !flag_tree_loop_optimize ||
                       (!flag_tree_loop_vectorize && OPTION_SET_P(flag_tree_loop_vectorize));
  if (loop->safelen == 1) {
    loop->dont_vectorize = true;
  } else if (!is_turned_off) {
    loop->force_vectorize = true;
    cfun->has_force_vectorize_loops = true;
  }
}

void mark_simd_loops(void) {
  basic_block block;
  FOR_EACH_BB_FN (block, cfun) {
    for (gimple_stmt_iterator i = gsi_start_bb(block); !gsi_end_p(i);) {
      gimple *stmt = gsi_stmt(i);
      if (!is_gimple_call(stmt) || gimple_call_fndecl(stmt) != simd_marker()) {
        gsi_next(&i);
        continue;
      }
      if (block->loop_father->header == block) // Not so if the body never gets to its end.
        mark_loop(block->loop_father, stmt);
      gsi_remove(&i, true);
    }
  }
}

void expect_silent_loops(void) {
  has_silent_loops = true;
}

// -Waggressive-loop-optimizations asks the loop, not its statements.
void silence_loops(void) {
  for (unsigned number = 1; has_silent_loops && number < number_of_loops(cfun); number++) {
    class loop *loop = get_loop(cfun, number);
    gimple *test = loop ? gsi_stmt(gsi_last_bb(loop->header)) : NULL;
    if (test && test->no_warning)
      loop->warned_aggressive_loop_optimizations = true;
  }
}
