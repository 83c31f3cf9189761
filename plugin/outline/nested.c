// SPDX-License-Identifier: GPL-3.0-or-later
// Gives each closure that defines nested functions a copy of the frame through which GCC has them
// reach their host. read/nested.c has seen to it that this holds only pointers and array sizes,
// besides GCC's own trampolines and the save area for non-local jumps.
#include "gcc/bridge.h"

#include "emit/emit.h"
#include "emit/closure.h"
#include "outline/frame.h"

enum { TRAMPOLINE, FUNCTION, CHAIN }; // The arguments of the call that sets up a trampoline.

struct separation {
  tree shared;                   // The host's frame.
  tree current;                  // That of the innermost closure that has one.
  auto_vec<gcall *> trampolines; // The host's calls.
  hash_map<tree, tree> frame_of; // For each trampoline's field, that of its function's block.
};

static tree trampoline_field(const gcall *setup) {
  return TREE_OPERAND(TREE_OPERAND(gimple_call_arg(setup, TRAMPOLINE), 0), 1);
}

static tree save_area_field(const function *host) {
  tree area = host->nonlocal_goto_save_area;
  return area ? TREE_OPERAND(area, 1) : NULL_TREE;
}

static void walk_sequence(gimple_seq statements, walk_stmt_fn visit, walk_tree_fn visit_operand,
                          void *data) {
  walk_stmt_info info = {};
  info.info = data;
  walk_gimple_seq(statements, visit, visit_operand, &info);
}

static tree list_functions(gimple_stmt_iterator *position, bool *handled, walk_stmt_info *info) {
  *handled = gimple_code(gsi_stmt(*position)) == GIMPLE_OMP_TASK;
  if (gbind *bind = dyn_cast<gbind *>(gsi_stmt(*position)))
    for (tree decl = gimple_bind_vars(bind); decl; decl = DECL_CHAIN(decl))
      if (TREE_CODE(decl) == FUNCTION_DECL && decl_function_context(decl) && TREE_STATIC(decl))
        ((vec<tree> *)info->info)->safe_push(decl);
  return NULL_TREE;
}

// The save area is filled in as the closure's function starts.
static gimple *copy_frame(const separation *s, tree copy) {
  sequence scope;
  begin_scope(&scope);
  hash_set<tree> made_anew;
  for (gcall *setup : s->trampolines) {
    made_anew.add(trampoline_field(setup));
    gcall *own = as_a<gcall *>(gimple_copy(setup));
    gimple_call_set_arg(own, TRAMPOLINE, address_of(member(copy, trampoline_field(setup))));
    gimple_call_set_arg(own, CHAIN, address_of(copy));
    emit_statement(own);
  }
  for (tree field = TYPE_FIELDS(TREE_TYPE(copy)); field; field = DECL_CHAIN(field))
    if (field != save_area_field(cfun) && !made_anew.contains(field))
      emit_assign(member(copy, field), member(s->current, field));
  suppress_uninitialized(scope.statements);
  return end_scope(&scope);
}

// A function's address must stay good for as long as its block lasts.
static tree use_own_frame(tree *operand, int *descend, void *data) {
  separation *s = (separation *)((walk_stmt_info *)data)->info;
  *descend = !TYPE_P(*operand);
  if (*operand == s->shared) {
    *operand = s->current;
  } else if (TREE_CODE(*operand) == ADDR_EXPR) {
    *operand = unshare_expr(*operand); // Invariant addresses may be shared between statements.
  } else if (TREE_CODE(*operand) == COMPONENT_REF && TREE_OPERAND(*operand, 0) == s->shared) {
    tree *home = s->frame_of.get(TREE_OPERAND(*operand, 1));
    *operand = member(home ? *home : s->current, TREE_OPERAND(*operand, 1));
    *descend = false;
  }
  return NULL_TREE;
}

static tree separate(gimple_stmt_iterator *position, bool *handled, walk_stmt_info *info);

static void separate_closure(gimple *tuple, separation *s) {
  gbind *bind = as_a<gbind *>(gimple_seq_first_stmt(gimple_omp_body(tuple)));
  auto_vec<tree> functions;
  walk_sequence(gimple_omp_body(tuple), list_functions, NULL, &functions);
  if (functions.is_empty())
    return walk_sequence(gimple_omp_body(tuple), separate, use_own_frame, s);
  tree copy = create_tmp_var_raw(TREE_TYPE(s->shared), "FRAME"), outer = s->current;
  DECL_CONTEXT(copy) = current_function_decl;
  TREE_ADDRESSABLE(copy) = DECL_SEEN_IN_BIND_EXPR_P(copy) = DECL_NONLOCAL_FRAME(copy) = true;
  gimple_bind_append_vars(bind, copy);
  gimple_seq body = gimple_seq_alloc_with_stmt(copy_frame(s, copy));
  for (const gcall *setup : s->trampolines)
    if (functions.contains(TREE_OPERAND(gimple_call_arg(setup, FUNCTION), 0)))
      s->frame_of.put(trampoline_field(setup), copy);
  s->current = copy;
  walk_sequence(gimple_omp_body(tuple), separate, use_own_frame, s);
  s->current = outer;
  gimple_seq_add_seq(&body, gimple_bind_body(bind));
  gimple_bind_set_body(bind, body);
  SLOT(gimple_omp_task_data_arg(tuple), NESTED_FRAME) = copy;
}

static tree separate(gimple_stmt_iterator *position, bool *handled, walk_stmt_info *info) {
  separation *s = (separation *)info->info;
  gimple *stmt = gsi_stmt(*position);
  if (gimple_code(stmt) == GIMPLE_OMP_TASK) {
    separate_closure(stmt, s);
    *handled = true;
  } else if (gimple_call_builtin_p(stmt, BUILT_IN_INIT_TRAMPOLINE)) {
    s->frame_of.put(trampoline_field(*s->trampolines.safe_push(as_a<gcall *>(stmt))), s->shared);
    *handled = true;
  }
  return NULL_TREE;
}

// GCC declares it in the function's outermost block.
static tree find_frame(gimple_seq body) {
  gbind *bind = lang_GNU_C() && body ? dyn_cast<gbind *>(gimple_seq_first_stmt(body)) : NULL;
  for (tree decl = bind ? gimple_bind_vars(bind) : NULL_TREE; decl; decl = DECL_CHAIN(decl))
    if (VAR_P(decl) && DECL_NONLOCAL_FRAME(decl))
      return decl;
  return NULL_TREE;
}

void separate_nested_frames(gimple_seq body) {
  separation s;
  s.current = s.shared = find_frame(body);
  if (s.shared)
    walk_sequence(body, separate, use_own_frame, &s);
}

// The reader has refused a jump from any function but those that the closure defines.
void receive_non_local_jumps(const frame *f, const function *host) {
  tree own = SLOT(f->closure, NESTED_FRAME);
  gcc_assert(own);
  cfun->nonlocal_goto_save_area = member(own, save_area_field(host));
  cfun->has_nonlocal_label = true;
}
