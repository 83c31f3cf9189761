// SPDX-License-Identifier: GPL-3.0-or-later
// Finds what an assignment in a workshare reads and writes.
//
// If two different variables might overlap, the front end uses a temporary and shares nothing out.
// So only references to one and the same array need be compared here.
#include "gcc/bridge.h"

#include "read/workshare/assignment.h"
#include "gcc/gfortran.h"

tree counter_of(tree loop) {
  return TREE_OPERAND(TREE_VEC_ELT(OMP_FOR_INIT(loop), 0), 0);
}

bool is_counter(tree t) {
  return VAR_P(t) && DECL_ARTIFICIAL(t) && DECL_NAME(t) &&
         startswith(IDENTIFIER_POINTER(DECL_NAME(t)), "S.");
}

// A loop that a transformation will generate has no header yet.
bool is_shared_out_loop(tree stmt) {
  return TREE_CODE(stmt) == OMP_FOR && OMP_FOR_INIT(stmt) && TREE_VEC_ELT(OMP_FOR_INIT(stmt), 0) &&
         is_counter(counter_of(stmt));
}

static tree note_variables(tree *slot, int *, void *data) {
  assignment *a = (assignment *)data;
  tree t = *slot;
  if (TREE_CODE(t) == BIND_EXPR) {
    for (tree decl = BIND_EXPR_VARS(t); decl; decl = DECL_CHAIN(decl))
      if (VAR_P(decl) && !TREE_STATIC(decl))
        a->locals.put(decl, NULL_TREE);
  } else if (is_shared_out_loop(t)) {
    a->loops.safe_push(slot);
  } else if (tree *value = TREE_CODE(t) == MODIFY_EXPR ? a->locals.get(TREE_OPERAND(t, 0)) : NULL) {
    *value = *value ? error_mark_node : TREE_OPERAND(t, 1);
  }
  return NULL_TREE;
}

void read_assignment(assignment *a, tree *block) {
  walk_tree(block, note_variables, a, NULL);
}

static tree value_of(assignment *a, tree decl) {
  tree *value = a->locals.get(decl);
  return value && *value != error_mark_node && !is_counter(decl) ? *value : NULL_TREE;
}

tree closed_form(assignment *a, tree expr) {
  if (tree value = VAR_P(expr) ? value_of(a, expr) : NULL_TREE)
    return TREE_SIDE_EFFECTS(value) ? expr : closed_form(a, value);
  if (TREE_CODE(expr) == NON_LVALUE_EXPR)
    return closed_form(a, TREE_OPERAND(expr, 0));
  if (!EXPR_P(expr) || TREE_SIDE_EFFECTS(expr) || TREE_CODE(expr) == SAVE_EXPR)
    return expr;
  expr = copy_node(expr);
  for (int i = 0; i < TREE_OPERAND_LENGTH(expr); i++)
    if (TREE_OPERAND(expr, i))
      TREE_OPERAND(expr, i) = closed_form(a, TREE_OPERAND(expr, i));
  return BINARY_CLASS_P(expr) ? fold(expr) : expr;
}

// The variable that a reference starts from. `fields` gets the components, the last first.
static tree root_of(assignment *a, tree t, vec<tree> *fields, bool is_pointer = false) {
  if (tree value = VAR_P(t) && is_pointer ? value_of(a, t) : NULL_TREE)
    return TREE_CODE(value) == CALL_EXPR ? t : root_of(a, value, fields, true);
  if (TREE_CODE(t) == COMPONENT_REF && fields)
    fields->safe_push(DECL_NAME(TREE_OPERAND(t, 1)));
  if (INDIRECT_REF_P(t) || TREE_CODE(t) == MEM_REF || TREE_CODE(t) == ADDR_EXPR)
    return root_of(a, TREE_OPERAND(t, 0), fields, TREE_CODE(t) != ADDR_EXPR);
  bool follows = handled_component_p(t) || UNARY_CLASS_P(t) || TREE_CODE(t) == POINTER_PLUS_EXPR ||
                 TREE_CODE(t) == SAVE_EXPR;
  return follows ? root_of(a, TREE_OPERAND(t, 0), fields, is_pointer) : t;
}

static bool is_own(assignment *a, tree object) {
  return a->locals.get(root_of(a, object, NULL));
}

// Strings are assigned by these.
static bool fills_memory(tree stmt) {
  tree callee = TREE_CODE(stmt) == CALL_EXPR ? get_callee_fndecl(stmt) : NULL_TREE;
  return callee &&
         (fndecl_built_in_p(callee, BUILT_IN_MEMMOVE) ||
          fndecl_built_in_p(callee, BUILT_IN_MEMCPY) || fndecl_built_in_p(callee, BUILT_IN_MEMSET));
}

tree stored_object(assignment *a, tree stmt) {
  tree object = TREE_CODE(stmt) == MODIFY_EXPR ? TREE_OPERAND(stmt, 0) : NULL_TREE;
  if (fills_memory(stmt))
    object = build1(INDIRECT_REF, char_type_node, CALL_EXPR_ARG(stmt, 0));
  return object && !is_own(a, object) ? object : NULL_TREE;
}

static bool is_in_descriptor(tree reference) {
  for (; handled_component_p(reference); reference = TREE_OPERAND(reference, 0))
    if (is_descriptor_type(TREE_TYPE(TREE_OPERAND(reference, 0))))
      return true;
  return false;
}

// ---- Around the loops ----

// A scalar dummy argument is no part of an array that is assigned to, unless it is a target.
static bool may_be_element(tree t) {
  if (INDIRECT_REF_P(t))
    return TREE_CODE(TREE_OPERAND(t, 0)) != PARM_DECL ||
           !TYPE_RESTRICT(TREE_TYPE(TREE_OPERAND(t, 0)));
  return TREE_CODE(t) == ARRAY_REF || TREE_CODE(t) == MEM_REF ||
         (VAR_P(t) && DECL_HAS_VALUE_EXPR_P(t)); // It may be in an equivalence.
}

struct preparation_search {
  assignment *a;
  bool reads_elements;
};

static tree find_effect(tree *slot, int *descend, void *data) {
  preparation_search *search = (preparation_search *)data;
  tree t = *slot;
  if (is_shared_out_loop(t)) {
    *descend = false;
    tree effect = walk_tree(&OMP_FOR_INIT(t), find_effect, data, NULL);
    return effect ? effect : walk_tree(&OMP_FOR_COND(t), find_effect, data, NULL);
  }
  if (TREE_CODE(t) == CALL_EXPR && !(call_expr_flags(t) & (ECF_CONST | ECF_NORETURN)))
    return t;
  if (stored_object(search->a, t))
    return t;
  if (is_in_descriptor(t))
    *descend = false;
  else
    search->reads_elements |= may_be_element(t);
  return NULL_TREE;
}

preparation preparation_of(assignment *a, tree block) {
  preparation_search search = {a, false};
  if (walk_tree(&block, find_effect, &search, NULL))
    return HAS_EFFECTS;
  return search.reads_elements ? READS_ELEMENTS : COMPUTES_BOUNDS;
}

// ---- In a loop ----

static tree find_counter(tree *slot, int *, void *) {
  return is_counter(*slot) ? *slot : NULL_TREE;
}

static bool varies(tree expr) {
  return walk_tree(&expr, find_counter, NULL, NULL);
}

// The element that an iteration selects, without the component or substring that is taken of it.
static tree selected_element(assignment *a, tree reference) {
  tree t = closed_form(a, reference);
  while (TREE_CODE(t) == ARRAY_REF ? !varies(TREE_OPERAND(t, 1)) : handled_component_p(t))
    t = TREE_OPERAND(t, 0);
  if (!INDIRECT_REF_P(t))
    return t;
  tree address = tree_strip_nop_conversions(TREE_OPERAND(t, 0));
  while (TREE_CODE(address) == POINTER_PLUS_EXPR && !varies(TREE_OPERAND(address, 1)))
    address = tree_strip_nop_conversions(TREE_OPERAND(address, 0));
  return TREE_CODE(address) == ADDR_EXPR ? selected_element(a, TREE_OPERAND(address, 0)) : t;
}

static bool may_be_same_array(assignment *a, tree one, tree other) {
  auto_vec<tree> path, other_path;
  tree root = root_of(a, one, &path), other_root = root_of(a, other, &other_path);
  if (CONSTANT_CLASS_P(other_root))
    return false;
  if (!DECL_P(root) || !DECL_P(other_root))
    return true;
  while (!path.is_empty() && !other_path.is_empty())
    if (path.pop() != other_path.pop())
      return false;
  return root == other_root;
}

struct accesses {
  assignment *a;
  auto_vec<tree> written, all;
};

static tree list_accesses(tree *slot, int *descend, void *data) {
  accesses *found = (accesses *)data;
  tree t = *slot;
  if (tree object = stored_object(found->a, t))
    found->written.safe_push(object);
  if (!REFERENCE_CLASS_P(t))
    return NULL_TREE;
  if (!is_in_descriptor(t))
    found->all.safe_push(t);
  for (; handled_component_p(t); t = TREE_OPERAND(t, 0))
    if (TREE_CODE(t) == ARRAY_REF)
      walk_tree(&TREE_OPERAND(t, 1), list_accesses, data, NULL);
  if (EXPR_P(t))
    walk_tree(&TREE_OPERAND(t, 0), list_accesses, data, NULL);
  *descend = false;
  return NULL_TREE;
}

static tree list_addresses(tree *slot, int *, void *data) {
  if (TREE_CODE(*slot) == CALL_EXPR)
    for (int i = 0; i < call_expr_nargs(*slot); i++)
      if (tree argument = CALL_EXPR_ARG(*slot, i))
        if (POINTER_TYPE_P(TREE_TYPE(argument)))
          ((vec<tree> *)data)->safe_push(build1(INDIRECT_REF, char_type_node, argument));
  return NULL_TREE;
}

overlap find_overlap(assignment *a, tree loop) {
  accesses found;
  found.a = a;
  walk_tree(&OMP_FOR_BODY(loop), list_accesses, &found, NULL);
  walk_tree(&OMP_FOR_BODY(loop), list_addresses, &found.all, NULL);
  for (tree written : found.written) {
    for (tree other : found.all) {
      if (!may_be_same_array(a, written, other))
        continue;
      overlap pair = {selected_element(a, written), selected_element(a, other)};
      if (!operand_equal_p(build_fold_addr_expr(pair.written), build_fold_addr_expr(pair.read)) &&
          !operand_equal_p(pair.written, pair.read))
        return pair;
    }
  }
  return {};
}
