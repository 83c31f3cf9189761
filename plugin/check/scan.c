// SPDX-License-Identifier: GPL-3.0-or-later
// Walks the function, to meet each construct and each use of a variable in the order of the code.
// input_location is at the expression being scanned.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "ir/walk.h"
#include "check/check.h"
#include "check/rules.h"

static code_walk *walk;
static const vec<tree> *skipped; // Variables whose uses do not count.

void scan(tree *slot, region *r) {
  walk_code(walk, slot, r);
}

// ---- Declarations ----

static void declare(tree decl, region *r) {
  // No region spans a suspension, so its variables need not be in the frame, which threads share.
  if (r && is_in_coroutine_frame(decl) && !find_variable(r, decl))
    DECL_HAS_VALUE_EXPR_P(decl) = false;
  if (VAR_P(decl))
    unshare_value_expr(decl);
  if (!r || DECL_EXTERNAL(decl) || declaring_region(decl))
    return;
  // A privatised member is declared inside the construct whose clause names it.
  for (const region *leaf = r; leaf && VAR_P(decl); leaf = combined_outer(leaf))
    if (find_variable(leaf, decl))
      return;
  set_declaring_region(decl, r);
}

static void scan_declaration(tree stmt, region *r) {
  tree decl = DECL_EXPR_DECL(stmt);
  // No block need list a nameless one.
  if (VAR_P(decl) && !error_operand_p(decl) && !DECL_NAME(decl) && !DECL_HAS_VALUE_EXPR_P(decl)) {
    declare(decl, r);
    walk->evaluated.add(decl);
  }
  walk_parts(walk, stmt, r);
}

static void scan_block(tree block, region *r) {
  bool shares_list =
      BIND_EXPR_BLOCK(block) && BLOCK_VARS(BIND_EXPR_BLOCK(block)) == BIND_EXPR_VARS(block);
  for (tree *link = &BIND_EXPR_VARS(block); *link;) {
    tree decl = *link;
    // C lists a compound literal in a combined directive's clause inside the construct. It is
    // evaluated outside, where the gimplifier will declare it.
    if (r && walk->evaluated.contains(decl)) {
      *link = DECL_CHAIN(decl);
      DECL_CHAIN(decl) = NULL_TREE;
      continue;
    }
    separate_result_length(decl);
    if (VAR_P(decl))
      declare(decl, r);
    link = &DECL_CHAIN(decl);
  }
  if (shares_list)
    BLOCK_VARS(BIND_EXPR_BLOCK(block)) = BIND_EXPR_VARS(block);
  walk_parts(walk, block, r);
  for (tree decl = BIND_EXPR_VARS(block); decl; decl = DECL_CHAIN(decl))
    if (allocate_directive_of(decl))
      check_allocate_directive(decl, r);
}

// ---- Uses ----

static void notice_use(tree decl, region *r, bool written) {
  if (!skipped || !skipped->contains(decl))
    notice_variable(r, decl, written);
}

static void notice_store(tree stored, region *r) {
  while (handled_component_p(stored) || CONVERT_EXPR_P(stored))
    stored = TREE_OPERAND(stored, 0);
  if (is_variable(stored)) {
    separate_array_bound(r, stored);
    notice_use(stored, r, true);
  } else if (TREE_CODE(stored) == COMPOUND_EXPR) { // These are lvalues in C++.
    notice_store(TREE_OPERAND(stored, 1), r);
  } else if (TREE_CODE(stored) == COND_EXPR) {
    notice_store(TREE_OPERAND(stored, 1), r);
    notice_store(TREE_OPERAND(stored, 2), r);
  } else if (UNARY_CLASS_P(stored) || BINARY_CLASS_P(stored)) { // Either may be the object.
    for (int i = 0; i < TREE_OPERAND_LENGTH(stored); i++)
      notice_store(TREE_OPERAND(stored, i), r);
  }
}

static void scan_assignment(tree expr, region *r) {
  scan(&TREE_OPERAND(expr, 1), r);
  scan(&TREE_OPERAND(expr, 0), r);
  notice_store(TREE_OPERAND(expr, 0), r);
}

static void scan_asm(tree stmt, region *r) {
  walk_parts(walk, stmt, r);
  for (tree output = ASM_OUTPUTS(stmt); output; output = TREE_CHAIN(output))
    notice_store(TREE_VALUE(output), r);
}

static void scan_call(tree call, region *r) {
  walk_parts(walk, call, r);
  if (tree callee = r ? get_callee_fndecl(call) : NULL_TREE)
    check_call(callee, r);
}

// ---- Constructs ----

void scan_iterators(clause *c, region *r) {
  for (const clause_iterator *i = c->iterators; i; i = i->next)
    declare(i->variable, r);
  walk_iterators(walk, c, r);
}

void scan_section_bounds(tree item, region *r) {
  walk_section_bounds(walk, item, r);
}

void scan_loop_headers(loop_nest *nest, region *r) {
  auto_vec<tree> own;
  for (const iteration_variable &v : nest->variables) {
    own.safe_push(v.stepped);
    own.safe_push(v.written);
  }
  const vec<tree> *outer = skipped;
  skipped = &own;
  walk_loop_headers(walk, nest, r);
  skipped = outer;
}

static void scan_construct(region *r) {
  r->is_invalid = r->outer && r->outer->is_invalid;
  r->tracks_assignments = r->outer && r->outer->tracks_assignments;
  if (r->directive == DIR_LOOP)
    r->binding = loop_binding(r);
  check_nesting(r);
  if (r->directive == DIR_ATOMIC || r->directive == DIR_ASSUME)
    return walk_operands(walk, r, r->outer);
  // The leaf inside `parallel masked taskloop` may share what the filter uses.
  bool body_first = r->directive == DIR_MASKED;
  if (!body_first)
    scan_clauses(r);
  check_clauses(r);
  if (r->loops)
    share_iteration_variables(r);
  scan(&ANCHORED_BODY(r->anchor), r);
  if (body_first)
    scan_clauses(r);
  finish_sharing(r);
  check_finished(r);
}

static void visit(code_walk *, tree *slot, region *r) {
  tree t = *slot;
  if (is_variable(t))
    return notice_use(t, r, false);
  if (region_of(t))
    return walk->evaluated.add(t) ? (void)0 : scan_construct(region_of(t));
  switch (TREE_CODE(t)) {
  case BIND_EXPR: return scan_block(t, r);
  case DECL_EXPR: return scan_declaration(t, r);
  case TARGET_EXPR: declare(TARGET_EXPR_SLOT(t), r); break;
  case MODIFY_EXPR:
  case INIT_EXPR:
  case PREINCREMENT_EXPR:
  case PREDECREMENT_EXPR:
  case POSTINCREMENT_EXPR:
  case POSTDECREMENT_EXPR: return scan_assignment(t, r);
  case CALL_EXPR: return scan_call(t, r);
  case ASM_EXPR: return scan_asm(t, r);
  default: break;
  }
  walk_parts(walk, t, r);
}

// The effects say which tasks can take a shared variable's value. They depend in turn on which
// variables have ended up in memory.
void check_function(void) {
  code_walk whole(visit);
  walk = &whole;
  find_effects();
  scan(function_tree.body, NULL);
  find_effects();
  walk = NULL;
}
