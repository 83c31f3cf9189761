// SPDX-License-Identifier: GPL-3.0-or-later
// Links the regions to each other. The code is what counts: a rewrite moves or removes anchors, and
// the links are then worked out again from where those stand.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "ir/walk.h"

void add_child(region *outer, region *r) {
  r->outer = outer;
  if (!outer)
    return;
  r->position = outer->children.length();
  outer->children.safe_push(r);
}

// How far a run of statements has got.
struct run {
  region *before; // The construct that has just ended, if nothing has run since.
  bool starts_body;
};

tree *wrapped_statement(tree t) {
  if (TREE_CODE(t) == BIND_EXPR) {
    for (tree decl = BIND_EXPR_VARS(t); decl; decl = DECL_CHAIN(decl))
      if (allocate_directive_of(decl))
        return NULL;
    return &BIND_EXPR_BODY(t);
  }
  bool is_wrapper = TREE_CODE(t) == CLEANUP_POINT_EXPR || TREE_CODE(t) == EXPR_STMT ||
                    (CONVERT_EXPR_P(t) && VOID_TYPE_P(TREE_TYPE(t)));
  return is_wrapper ? &TREE_OPERAND(t, 0) : NULL;
}

static void link_statement(code_walk *walk, tree stmt, region *in, run *so_far);

static void link_region(code_walk *walk, region *r, region *in, run *so_far) {
  // The leaves of a combined directive may share a statement expression in a clause.
  if (walk->evaluated.add(r->anchor))
    return;
  r->outer = in;
  walk_operands(walk, r, in);
  add_child(in, *function_tree.regions.safe_push(r));
  r->follows = so_far->before;
  if (so_far->starts_body)
    in->first = r;
  *so_far = {r, false};

  r->children.truncate(0);
  r->first = NULL;
  run inside = {NULL, true};
  link_statement(walk, ANCHORED_BODY(r->anchor), r, &inside);
  r->last = inside.before;
}

static void link_statement(code_walk *walk, tree stmt, region *in, run *so_far) {
  if (!stmt || TREE_CODE(stmt) == DEBUG_BEGIN_STMT || CONSTANT_CLASS_P(stmt))
    return;
  if (region *r = region_of(stmt)) {
    link_region(walk, r, in, so_far);
  } else if (TREE_CODE(stmt) == STATEMENT_LIST) {
    for (tree_stmt_iterator i = tsi_start(stmt); !tsi_end_p(i); tsi_next(&i))
      link_statement(walk, tsi_stmt(i), in, so_far);
  } else if (tree *wrapped = wrapped_statement(stmt)) {
    link_statement(walk, *wrapped, in, so_far);
  } else {
    *so_far = {};
    walk_parts(walk, stmt, in);
  }
}

// Each part of any other statement, such as an arm of a branch, is a run of its own.
static void link_part(code_walk *walk, tree *slot, region *in) {
  run apart = {};
  link_statement(walk, *slot, in, &apart);
}

void link_regions(void) {
  code_walk walk(link_part);
  bool may_have_any = !function_tree.regions.is_empty();
  function_tree.regions.truncate(0);
  if (may_have_any)
    walk_code(&walk, function_tree.body, NULL);
}
