// SPDX-License-Identifier: GPL-3.0-or-later
// Gives full tiles constant trip counts, by compiling a tile's loops twice: for full tiles, and for
// those at the edges. The copy is made of GIMPLE, so the user's code is checked only once.
#include "gcc/bridge.h"

#include "lower/loops/loops.h"
#include "passes/passes.h"

// Past this, the loops' own cost is lost in the body's. It also stops tiles in the bodies of tiles
// from doubling the code at every level.
enum { MAX_STATEMENTS = 1000 };

static tree flag_of(tree expr) {
  if (TREE_CODE(expr) != COMPOUND_EXPR || TREE_CODE(TREE_OPERAND(expr, 0)) != MODIFY_EXPR)
    return NULL_TREE;
  tree flag = TREE_OPERAND(TREE_OPERAND(expr, 0), 0);
  return VAR_P(flag) && DECL_NAME(flag) && id_equal(DECL_NAME(flag), FULL_TILE_FLAG) ? flag
                                                                                     : NULL_TREE;
}

static bool declares_function_or_static(gbind *bind) {
  for (tree decl = gimple_bind_vars(bind); decl; decl = DECL_CHAIN(decl))
    if (TREE_CODE(decl) == FUNCTION_DECL || (VAR_P(decl) && TREE_STATIC(decl)))
      return true;
  return false;
}

static bool must_be_unique(gimple *stmt) {
  if (glabel *label = dyn_cast<glabel *>(stmt))
    return FORCED_LABEL(gimple_label_label(label)) || DECL_NONLOCAL(gimple_label_label(label));
  if (gbind *bind = dyn_cast<gbind *>(stmt))
    return declares_function_or_static(bind);
  return is_gimple_omp(stmt) || (is_gimple_call(stmt) && gimple_call_fndecl(stmt) == simd_marker());
}

static tree find_obstacle(gimple_stmt_iterator *at, bool *found, walk_stmt_info *walk) {
  gimple *stmt = gsi_stmt(*at);
  int *size = (int *)walk->info;
  *size += !is_gimple_debug(stmt); // -g must not change the code.
  *found = *size > MAX_STATEMENTS || must_be_unique(stmt);
  return *found ? void_node : NULL_TREE;
}

static bool is_worth_copying(gimple_seq loops) {
  int size = 0;
  walk_stmt_info walk = {};
  walk.info = &size;
  return optimize && !optimize_size && !seen_error() &&
         !walk_gimple_seq(loops, find_obstacle, NULL, &walk);
}

// The original gives any warning that is due. The copy would give false ones too, where a tile is
// larger than an array and so is never full.
static tree silence(gimple_stmt_iterator *at, bool *, walk_stmt_info *) {
  gimple_set_no_warning(gsi_stmt(*at), true);
  return NULL_TREE;
}

static gimple_seq silent_copy(gimple_seq loops) {
  gimple_seq copy = copy_gimple_seq_and_replace_locals(loops);
  walk_stmt_info walk = {};
  walk_gimple_seq(copy, silence, NULL, &walk);
  expect_silent_loops();
  return copy;
}

static void emit_version(tree flag, tree value, gimple_seq loops) {
  emit_assign(flag, value);
  emit_statement(gimple_build_bind(NULL_TREE, loops, NULL_TREE));
}

gimplify_status copy_full_tile(tree *expr) {
  tree flag = flag_of(*expr);
  if (!flag)
    return GS_UNHANDLED;
  gimple_seq loops = NULL;
  emit_in_place(&TREE_OPERAND(*expr, 0));
  gimplify_stmt(&TREE_OPERAND(*expr, 1), &loops);
  if (is_worth_copying(loops)) {
    tree branch = begin_if(flag);
    emit_version(flag, boolean_true_node, silent_copy(loops));
    branch = begin_else(branch);
    emit_version(flag, boolean_false_node, loops);
    end_if(branch);
  } else {
    emit_version(flag, boolean_false_node, loops);
  }

  *expr = NULL_TREE;
  return GS_ALL_DONE;
}
