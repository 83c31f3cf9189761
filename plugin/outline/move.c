// SPDX-License-Identifier: GPL-3.0-or-later
// The pass that moves each closure's body into a function of its own. See emit/closure.h.
//
// It runs after nested functions have been lowered and before the CFG is built, so a static chain
// is just another variable, and exception regions and debug scopes move with the statements. One
// walk finds which closures write which variables; a second moves the code. Both are linear,
// however deep the nesting.
#include "gcc/bridge.h"

#include "emit/closure.h"
#include "emit/emit.h"
#include "outline/frame.h"
#include "outline/order.h"
#include "outline/outline.h"
#include "passes/passes.h"

static vec<frame *> frames; // In the order that both walks meet the closures.
static unsigned frames_moved;
static tree outlined_from; // The user's function, which all the new ones are named after.
static hash_map<tree, frame *> *owners;
static tree innermost_scope;

bool is_local(tree t) {
  return (VAR_P(t) && !is_global_var(t)) || TREE_CODE(t) == PARM_DECL ||
         TREE_CODE(t) == RESULT_DECL;
}

bool is_declared(tree decl) {
  return TREE_CODE(decl) == PARM_DECL ? DECL_CONTEXT(decl) == outlined_from
                                      : owners->get(decl) != NULL;
}

frame *owner_of(tree decl) {
  frame **owner = owners->get(decl);
  return owner ? *owner : NULL;
}

static void walk_statements(gimple_seq *statements, walk_stmt_fn visit, frame *f) {
  walk_stmt_info info = {};
  info.info = f;
  walk_gimple_seq_mod(statements, visit, NULL, &info);
}

static void note_store(frame *f, tree stored) {
  tree decl = stored ? get_base_address(stored) : NULL_TREE;
  if (decl && is_local(decl))
    for (frame *owner = owner_of(decl); f && f != owner && !f->written->add(decl);)
      f = f->outer;
}

static tree survey(gimple_stmt_iterator *position, bool *handled, walk_stmt_info *info) {
  gimple *stmt = gsi_stmt(*position);
  frame *f = (frame *)info->info;
  if (gimple_code(stmt) == GIMPLE_OMP_TASK) {
    frame *inner = *frames.safe_push(XCNEW(frame));
    inner->closure = gimple_omp_task_data_arg(stmt);
    inner->outer = f;
    inner->scope = innermost_scope;
    inner->written = new hash_set<tree>;
    inner->index_of = new hash_map<tree, unsigned>;
    walk_statements(gimple_omp_body_ptr(stmt), survey, inner);
    *handled = true;
  } else if (gbind *bind = dyn_cast<gbind *>(stmt)) {
    for (tree decl = gimple_bind_vars(bind); decl; decl = DECL_CHAIN(decl))
      owners->put(decl, f);
    note_value_exprs(gimple_bind_vars(bind));
    tree outer_scope = innermost_scope;
    innermost_scope = gimple_bind_block(bind) ?: outer_scope;
    walk_statements(gimple_bind_body_ptr(bind), survey, f);
    innermost_scope = outer_scope;
    *handled = true;
  } else if (!f) {
    return NULL_TREE;
  } else if (gasm *assembly = dyn_cast<gasm *>(stmt)) {
    for (unsigned i = 0; i < gimple_asm_noutputs(assembly); i++)
      note_store(f, TREE_VALUE(gimple_asm_output_op(assembly, i)));
  } else {
    note_store(f, gimple_get_lhs(stmt));
  }
  return NULL_TREE;
}

static enum passing choose_passing(const frame *f, tree decl, tree outside) {
  tree type = TREE_TYPE(decl);
  if (range_of_closure(f->closure).first < exposed_from(decl)) {
    gcc_assert(DECL_P(outside) && !f->written->contains(decl));
    return BY_VALUE;
  }
  if (!DECL_P(outside) || TREE_ADDRESSABLE(outside) || TREE_THIS_VOLATILE(outside) ||
      TREE_ADDRESSABLE(type))
    return BY_ADDRESS;
  bool is_scalar = is_gimple_reg_type(type);
  if (!is_scalar && (unsigned HOST_WIDE_INT)int_size_in_bytes(type) > LARGEST_CAPTURED_VALUE)
    return BY_ADDRESS;
  // Checking has made addressable whatever a deferred closure shares.
  if (kind_of(f->closure) == TASK_CLOSURE || kind_of(f->closure) == TARGET_CLOSURE ||
      !f->written->contains(decl))
    return BY_VALUE;
  return is_scalar ? BY_ADDRESS_OF_COPY : BY_ADDRESS;
}

static tree add_local(frame *f, tree name, tree type) {
  tree decl = build_decl(DECL_SOURCE_LOCATION(f->function), VAR_DECL, name, type);
  DECL_CONTEXT(decl) = f->function;
  DECL_SEEN_IN_BIND_EXPR_P(decl) = TREE_USED(decl) = true;
  DECL_ARTIFICIAL(decl) = DECL_IGNORED_P(decl) = true;
  DECL_CHAIN(decl) = f->debug_variables;
  return f->debug_variables = decl;
}

tree add_debug_local(frame *f, tree decl) {
  tree debug_local = add_local(f, DECL_NAME(decl), TREE_TYPE(decl));
  DECL_SOURCE_LOCATION(debug_local) = DECL_SOURCE_LOCATION(decl);
  DECL_ARTIFICIAL(debug_local) = DECL_ARTIFICIAL(decl);
  DECL_NAMELESS(debug_local) = DECL_NAMELESS(decl);
  DECL_IGNORED_P(debug_local) = DECL_IGNORED_P(decl) || !DECL_NAME(decl);
  DECL_NOT_GIMPLE_REG_P(debug_local) = DECL_NOT_GIMPLE_REG_P(decl);
  DECL_BY_REFERENCE(debug_local) = DECL_BY_REFERENCE(decl);
  return *f->shown.safe_push(debug_local);
}

static tree pointee(tree pointer, tree decl) {
  tree object = build_simple_mem_ref(pointer);
  TREE_THIS_NOTRAP(object) = true;
  TREE_THIS_VOLATILE(object) = TREE_SIDE_EFFECTS(object) = TREE_THIS_VOLATILE(decl);
  return object;
}

tree resolve(frame *f, tree decl) {
  if (!f || f == owner_of(decl))
    return decl;
  if (unsigned *index = f->index_of->get(decl))
    return f->captures[*index].inside;
  capture c = {decl, resolve(f->outer, decl), NULL_TREE, NULL_TREE, NULL_TREE, BY_VALUE, false};
  c.passing = choose_passing(f, decl, c.outside);
  tree debug_local = add_debug_local(f, decl);
  // A task's record lasts as long as it does, and it is about to copy the object anyway.
  c.stays_in_record = c.passing == BY_VALUE && kind_of(f->closure) == TASK_CLOSURE &&
                      !is_gimple_reg_type(TREE_TYPE(decl));
  if (c.passing == BY_VALUE && !c.stays_in_record) {
    c.inside = c.local = lasting(debug_local);
  } else {
    c.local = lasting(add_local(f, NULL_TREE, build_pointer_type(TREE_TYPE(decl))));
    c.inside = pointee(c.local, decl);
    DECL_IGNORED_P(c.local) &= DECL_IGNORED_P(debug_local);
    SET_DECL_VALUE_EXPR(debug_local, unshare_expr(c.inside));
    DECL_HAS_VALUE_EXPR_P(debug_local) = true;
  }
  f->index_of->put(decl, f->captures.length());
  f->captures.safe_push(c);
  return c.inside;
}

static tree move_operand(tree *operand, int *descend, void *data) {
  walk_stmt_info *info = (walk_stmt_info *)data;
  frame *f = (frame *)info->info;
  if (TREE_CODE(*operand) == ADDR_EXPR) {
    *operand = unshare_expr(*operand); // Invariant addresses may be shared between statements.
  } else if (is_local(*operand) && DECL_CONTEXT(*operand) != f->function &&
             owner_of(*operand) != f) {
    *operand = unshare_expr(resolve(f, *operand));
    info->changed = true;
    *descend = false;
  } else if (TYPE_P(*operand)) {
    *descend = false;
  }
  return NULL_TREE;
}

static void move_declarations(gbind *bind, frame *f) {
  walk_stmt_info info = {};
  info.info = f;
  for (tree decl = gimple_bind_vars(bind); decl; decl = DECL_CHAIN(decl)) {
    if (!is_local(decl))
      continue;
    DECL_CONTEXT(decl) = f->function;
    f->shown.safe_push(decl);
    if (DECL_HAS_VALUE_EXPR_P(decl)) {
      tree value_expr = unshare_expr(DECL_VALUE_EXPR(decl));
      walk_tree(&value_expr, move_operand, &info, NULL);
      SET_DECL_VALUE_EXPR(decl, value_expr);
    }
  }
}

// Regimplified, the clobber of a scalar would become a store of an unset variable.
static bool is_whole_clobber(gimple *stmt) {
  tree object = gimple_clobber_p(stmt) ? gimple_assign_lhs(stmt) : NULL_TREE;
  return object && TREE_CODE(object) == MEM_REF && is_gimple_mem_ref_addr(TREE_OPERAND(object, 0));
}

static void outline(gimple_stmt_iterator *position);

static tree move_statement(gimple_stmt_iterator *position, bool *handled, walk_stmt_info *info) {
  gimple *stmt = gsi_stmt(*position);
  frame *f = (frame *)info->info;
  if (gimple_code(stmt) == GIMPLE_OMP_TASK) {
    outline(position);
    *handled = true;
  } else if (!f) {
    return NULL_TREE;
  } else if (gbind *bind = dyn_cast<gbind *>(stmt)) {
    move_declarations(bind, f);
  } else if (glabel *label = dyn_cast<glabel *>(stmt)) {
    DECL_CONTEXT(gimple_label_label(label)) = f->function;
    if (DECL_NONLOCAL(gimple_label_label(label)))
      receive_non_local_jumps(f, DECL_STRUCT_FUNCTION(outlined_from));
  } else if (gimple_debug_nonbind_marker_p(stmt)) {
    // With none, as in an instance of a template, each line must count as a statement.
    cfun->debug_nonbind_markers = true;
  } else if (gimple_has_ops(stmt)) {
    extend_child(gimple_location(stmt));
    info->changed = false;
    walk_gimple_op(stmt, move_operand, info);
    if (info->changed && !is_whole_clobber(stmt))
      gimple_regimplify_operands(stmt, position);
  }
  return NULL_TREE;
}

static tree end_of_head(const frame *f) {
  tree field = chain_index(list_length(SLOT(f->closure, HEAD)), TYPE_FIELDS(f->record_type));
  return field ? byte_position(field) : TYPE_SIZE_UNIT(f->record_type);
}

// Lets the closure's code know what its launch knows. A target's function that the offload compiler
// gets, and the host's version that it calls through a pointer, are left as they are.
static void share_facts(const frame *f) {
  bool is_target = kind_of(f->closure) == TARGET_CLOSURE;
  if (kind_of(f->closure) == COPY_CLOSURE || is_host_version(f) ||
      (is_target && SLOT(f->closure, IS_FOR_DEVICE)))
    return;
  keep_restrict(f);
  admit_constants(f->function, is_target ? size_zero_node : end_of_head(f));
  if (is_target)
    note_target_closure(f->function);
  else if (kind_of(f->closure) != TASK_CLOSURE)
    note_joined_closure(f->function);
  if (SLOT(f->closure, HAS_PAYLOAD))
    note_payload_closure(f->function);
}

static void outline(gimple_stmt_iterator *position) {
  frame *f = frames[frames_moved++];
  gimple *stmt = gsi_stmt(*position);
  f->function = declare_child(f->closure, outlined_from, gimple_location(stmt));
  enter_child(f->function, gimple_location(stmt));
  for (tree item = SLOT(f->closure, HEAD); item; item = TREE_CHAIN(item))
    resolve(f, TREE_VALUE(item));
  walk_statements(gimple_omp_body_ptr(stmt), move_statement, f);
  input_location = gimple_location(stmt);
  show_variables(f);
  lay_out_record(f);
  gimple_seq body = gimple_seq_alloc_with_stmt(unpack_record(f));
  gimple_seq_add_seq(&body, gimple_omp_body(stmt));
  tree variables = BLOCK_VARS(DECL_INITIAL(f->function)) = nreverse(f->debug_variables);
  gbind *bind = gimple_build_bind(variables, body, DECL_INITIAL(f->function));
  gimple_set_body(f->function, gimple_seq_alloc_with_stmt(bind));
  pop_cfun();
  if (optimize)
    share_facts(f);
  allow_wide_versions(f->function);
  if (kind_of(f->closure) != COPY_CLOSURE && !SLOT(f->closure, IS_CROWDED))
    allow_prefetching(f->function);
  cgraph_node::add_new_function(f->function, false);
  nest_in_scope(f);
  complete_launch(f, position);
}

void outline_closures(void) {
  hash_map<tree, frame *> owners_here;
  owners = &owners_here;
  location_t location = input_location;
  gimple_seq body = gimple_body(current_function_decl);
  separate_nested_frames(body);
  note_value_exprs(DECL_ARGUMENTS(current_function_decl));
  walk_statements(&body, survey, NULL);
  if (!frames.is_empty()) {
    outlined_from = current_function_decl;
    frames_moved = 0;
    number_statements(body);
    trace_pointers();
    walk_statements(&body, move_statement, NULL);
    forget_pointers();
    forget_statements();
    gimple_set_body(current_function_decl, body);
  }
  while (!frames.is_empty()) {
    frame *f = frames.pop();
    delete f->written;
    delete f->index_of;
    f->captures.release();
    f->shown.release();
    free(f);
  }
  input_location = location;
  owners = NULL;
  forget_value_exprs();
}
