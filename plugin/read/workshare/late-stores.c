// SPDX-License-Identifier: GPL-3.0-or-later
// An assignment evaluates all of its right side before it defines any of its left. Where the two
// overlap, each thread writes to a log, and carries that out when every thread has read its part.
#include "gcc/bridge.h"

#include "emit/emit.h"
#include "read/workshare/assignment.h"
#include "fortran/fortran.h"

// An entry has the address to store to, the number of bytes, and those bytes.
enum { ADDRESS_WORD, SIZE_WORD, HEADER_WORDS };
enum { FIRST_CAPACITY = 4096 };

struct store_log {
  assignment *a;
  tree start, used, capacity, entry;
  tree common_size; // Of all the stores: null at first, and error_mark_node if there is none.
};

// The log is aligned only for words, and holds any type.
static tree in_entry(const store_log *log, unsigned word, tree type) {
  type = build_aligned_type(TYPE_MAIN_VARIANT(type), MIN(TYPE_ALIGN(type), POINTER_SIZE));
  tree any = build_pointer_type_for_mode(type, ptr_mode, true);
  return build2(MEM_REF, type, log->entry, build_int_cst(any, word * POINTER_SIZE_UNITS));
}

static tree logged_bytes(const store_log *log) {
  return offset_by(log->entry, size_int(HEADER_WORDS * POINTER_SIZE_UNITS));
}

static tree entry_size(tree bytes) {
  return add_constant(round_up(fold_convert(sizetype, bytes), POINTER_SIZE_UNITS),
                      HEADER_WORDS * POINTER_SIZE_UNITS);
}

static void add_entry(store_log *log, tree *code, tree address, tree bytes) {
  bool is_common = !log->common_size || tree_int_cst_equal(log->common_size, bytes);
  log->common_size = is_common && TREE_CODE(bytes) == INTEGER_CST ? bytes : error_mark_node;
  tree needed = binary(PLUS_EXPR, log->used, entry_size(bytes)), growth = NULL_TREE;
  add_assignment(&growth, log->capacity,
                 add_constant(binary(MULT_EXPR, needed, size_int(2)), FIRST_CAPACITY));
  add_assignment(
      &growth, log->start,
      build_call_expr(builtin_decl_explicit(BUILT_IN_REALLOC), 2, log->start, log->capacity));
  add_statement(&growth, check_allocation(log->start));
  add_statement(code, build3(COND_EXPR, void_type_node, compare(GT_EXPR, needed, log->capacity),
                             growth, NULL_TREE));
  add_assignment(code, log->entry, offset_by(log->start, log->used));
  add_assignment(code, log->used, needed);
  add_assignment(code, in_entry(log, ADDRESS_WORD, ptr_type_node), address);
  add_assignment(code, in_entry(log, SIZE_WORD, size_type_node), bytes);
}

static tree redirect_store(tree *slot, int *descend, void *data) {
  store_log *log = (store_log *)data;
  tree stmt = *slot, object = stored_object(log->a, stmt), code = NULL_TREE;
  if (!object)
    return NULL_TREE;
  if (TREE_CODE(stmt) == MODIFY_EXPR) {
    add_entry(log, &code, build_fold_addr_expr(object), size_of(TREE_TYPE(object)));
    TREE_OPERAND(stmt, 0) = in_entry(log, HEADER_WORDS, TREE_TYPE(object));
  } else {
    add_entry(log, &code, CALL_EXPR_ARG(stmt, 0), CALL_EXPR_ARG(stmt, 2));
    CALL_EXPR_ARG(stmt, 0) = logged_bytes(log);
  }
  append_to_statement_list_force(stmt, &code);
  *slot = new_block(code);
  *descend = false;
  return NULL_TREE;
}

static tree carry_out(const store_log *log) {
  tree bytes = log->common_size != error_mark_node ? log->common_size
                                                   : in_entry(log, SIZE_WORD, size_type_node);
  tree step = NULL_TREE, code = NULL_TREE;
  add_statement(&step, build1(EXIT_EXPR, void_type_node,
                              compare(EQ_EXPR, log->entry, offset_by(log->start, log->used))));
  add_statement(&step, build_call_expr(builtin_decl_explicit(BUILT_IN_MEMCPY), 3,
                                       in_entry(log, ADDRESS_WORD, ptr_type_node),
                                       logged_bytes(log), bytes));
  add_assignment(&step, log->entry, offset_by(log->entry, entry_size(bytes)));
  add_assignment(&code, log->entry, log->start);
  append_to_statement_list_force(build1(LOOP_EXPR, void_type_node, step), &code);
  add_statement(&code, build_call_expr(builtin_decl_explicit(BUILT_IN_FREE), 1, log->start));
  return code;
}

tree hold_back_stores(assignment *a, tree body, tree loop) {
  tree block = new_block(NULL_TREE);
  store_log log = {a,
                   declare_in(block, ptr_type_node, "log"),
                   declare_in(block, size_type_node, "used"),
                   declare_in(block, size_type_node, "capacity"),
                   declare_in(block, ptr_type_node, "entry"),
                   NULL_TREE};
  walk_tree(&body, redirect_store, &log, NULL);
  tree *code = &BIND_EXPR_BODY(block);
  add_assignment(code, log.start, null_pointer_node);
  add_assignment(code, log.used, size_zero_node);
  add_assignment(code, log.capacity, size_zero_node);
  append_to_statement_list_force(loop, code);
  append_to_statement_list_force(carry_out(&log), code);
  return block;
}
