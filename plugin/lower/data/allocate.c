// SPDX-License-Identifier: GPL-3.0-or-later
// The allocate directive on a local variable. The variable comes to stand for memory from its
// allocator, which is taken where its life starts and given back however its scope is left.
#include "gcc/bridge.h"

#include "lower/data/copy.h"
#include "lower/data/locals.h"

struct allocation {
  tree take, give_back; // Statements.
};

static allocation plan_allocation(tree decl, tree directive, tree size) {
  // Fortran already reaches an automatic array through a pointer.
  tree type = TREE_TYPE(decl), pointer = decl;
  if (lang_GNU_Fortran() && POINTER_TYPE_P(type) && !VOID_TYPE_P(TREE_TYPE(type)) &&
      !FUNC_OR_METHOD_TYPE_P(TREE_TYPE(type))) {
    type = TREE_TYPE(type);
  } else {
    pointer = temporary(build_pointer_type(type), get_name(decl));
    DECL_IGNORED_P(pointer) = false; // The debugger finds the variable through it.
    rebind(decl, object_at(pointer, type));
  }
  unsigned alignment = MAX(DECL_ALIGN_UNIT(decl), TYPE_ALIGN_UNIT(type));
  if (tree asked = TREE_VALUE(directive))
    alignment = MAX(alignment, tree_to_uhwi(asked));
  tree allocator = TREE_PURPOSE(directive) ? TREE_PURPOSE(directive) : size_zero_node;
  size = binary(MAX_EXPR, size ? size : size_of(type), size_one_node);
  tree memory = runtime_call(RT_GOMP_alloc, size_int(alignment), size, allocator);
  return {unshare_expr(build2(MODIFY_EXPR, void_type_node, pointer,
                              fold_convert(TREE_TYPE(pointer), memory))),
          runtime_call(RT_GOMP_free, pointer, size_zero_node)};
}

static bool declares(tree stmt, tree decl) {
  if (TREE_CODE(stmt) == CLEANUP_POINT_EXPR)
    stmt = TREE_OPERAND(stmt, 0);
  return TREE_CODE(stmt) == DECL_EXPR && DECL_EXPR_DECL(stmt) == decl;
}

// What follows an earlier such declaration is by now inside that one's try.
static void allocate_at_declaration(tree *statements, tree decl, tree directive) {
  if (TREE_CODE(*statements) != STATEMENT_LIST)
    return; // The declaration alone, so nothing uses the variable.
  tree_stmt_iterator i = tsi_start(*statements);
  while (!tsi_end_p(i) && !declares(tsi_stmt(i), decl))
    tsi_next(&i);
  if (tsi_end_p(i)) {
    tree last = expr_last(*statements);
    if (last && TREE_CODE(last) == TRY_FINALLY_EXPR)
      return allocate_at_declaration(&TREE_OPERAND(last, 0), decl, directive);
    return sorry_at(DECL_SOURCE_LOCATION(decl), "omp-lite cannot %<allocate%> %qD here", decl);
  }
  allocation a = plan_allocation(decl, directive, NULL_TREE);
  tree rest = alloc_stmt_list();
  for (; !tsi_end_p(i); tsi_delink(&i))
    append_to_statement_list_force(tsi_stmt(i), &rest);
  append_to_statement_list(a.take, statements);
  append_to_statement_list(build2(TRY_FINALLY_EXPR, void_type_node, rest, a.give_back), statements);
}

static bool is_or_sets(tree stmt, tree wanted) {
  return stmt == wanted || (TREE_CODE(stmt) == MODIFY_EXPR && TREE_OPERAND(stmt, 0) == wanted);
}

// Fortran has no declarations among its statements, so gives the lists that open and close the
// scope. The first also computes the allocator and the size.
static void allocate_in_prologue(tree decl, tree directive) {
  tree lists = TREE_CHAIN(directive), sizing = TREE_CHAIN(lists);
  tree size = sizing ? TREE_PURPOSE(sizing) : NULL_TREE;
  tree needed = !sizing ? TREE_PURPOSE(directive) : TREE_VALUE(sizing) ? TREE_VALUE(sizing) : size;
  allocation a = plan_allocation(decl, directive, size);
  tree_stmt_iterator i = tsi_start(TREE_PURPOSE(lists));
  while (!tsi_end_p(i) && !is_or_sets(tsi_stmt(i), needed))
    tsi_next(&i);
  if (tsi_end_p(i)) {
    i = tsi_start(TREE_PURPOSE(lists));
    tsi_link_before(&i, a.take, TSI_SAME_STMT);
  } else {
    tsi_link_after(&i, a.take, TSI_SAME_STMT);
  }
  append_to_statement_list(a.give_back, &TREE_VALUE(lists));
}

void lower_allocate_directives(tree block) {
  for (tree decl = BIND_EXPR_VARS(block); decl; decl = DECL_CHAIN(decl)) {
    tree directive = allocate_directive_of(decl);
    if (!directive)
      continue;
    DECL_ATTRIBUTES(decl) = remove_attribute("omp allocate", DECL_ATTRIBUTES(decl));
    // The stack is as good as the default memory, and Fortran then keeps the variable there.
    tree allocator = TREE_PURPOSE(directive);
    bool stays = allocator && TREE_CODE(allocator) == INTEGER_CST && !TREE_VALUE(directive) &&
                 compare_tree_int(allocator, DEFAULT_MEMORY_ALLOCATOR) == 0;
    if (stays || !TREE_USED(decl) || seen_error())
      continue;
    if (TREE_CHAIN(directive))
      allocate_in_prologue(decl, directive);
    else
      allocate_at_declaration(&BIND_EXPR_BODY(block), decl, directive);
  }
}
