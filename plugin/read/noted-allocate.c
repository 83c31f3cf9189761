// SPDX-License-Identifier: GPL-3.0-or-later
// Applies the notes of fortran-front/allocate.c. gfortran frees allocatables and automatic arrays
// with `free`, so their allocator has to give memory that `free` takes.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "emit/emit.h"
#include "fortran/fortran.h"
#include "gcc/gfortran.h"
#include "read/noted.h"

enum { ALLOCATOR, ALIGNMENT, OPERANDS };

struct noted_allocation {
  const note *text;
  tree allocator, alignment;
  bool is_applied;
};

static vec<noted_allocation> waiting; // For the ALLOCATE statement or the directive that follows.

bool has_noted_name(tree decl, const char *name) {
  if (TREE_CODE(decl) == COMPONENT_REF)
    return *name == '%' && id_equal(DECL_NAME(TREE_OPERAND(decl, 1)), name + 1);
  decl = is_variable(decl) ? lang_hooks.decls.omp_report_decl(decl) : NULL_TREE;
  return decl && DECL_NAME(decl) && id_equal(DECL_NAME(decl), name);
}

tree variable_called(tree scope, const char *name) {
  tree decl = BIND_EXPR_VARS(scope);
  while (decl && !(VAR_P(decl) && DECL_NAME(decl) && id_equal(DECL_NAME(decl), name)))
    decl = DECL_CHAIN(decl);
  return decl;
}

static bool read_allocation(const found_note *n, noted_allocation *a) {
  auto_vec<tree, OPERANDS> operands;
  list_operands(n, &operands);
  *a = {n->text, operands.length() == OPERANDS ? operands[ALLOCATOR] : integer_zero_node,
        operands.last(), false};
  tree type = TREE_TYPE(a->allocator);
  if (TREE_CODE(type) != INTEGER_TYPE ||
      (TYPE_PRECISION(type) != POINTER_SIZE && !integer_zerop(a->allocator)))
    error_at(n->text->location, "expected an allocator of kind %<omp_allocator_handle_kind%>");
  else if (!tree_fits_uhwi_p(a->alignment) || !integer_pow2p(a->alignment))
    error_at(n->text->location, "expected a constant power of two in %<align%>");
  else
    return true;
  return false;
}

void hold_allocation(const found_note *n) {
  noted_allocation a;
  if (read_allocation(n, &a))
    waiting.safe_push(a);
}

void end_allocations(void) {
  for (const noted_allocation &a : waiting)
    if (!a.is_applied)
      sorry_at(a.text->location, "omp-lite cannot find where %qs gets its memory", a.text->name);
  waiting.truncate(0);
}

// ---- The clause ----

static tree align_in_leaf(tree *slot, int *, void *leaves_left) {
  if (!is_gcc_directive(*slot))
    return NULL_TREE;
  for (tree node = *clause_nodes_slot(*slot); node; node = OMP_CLAUSE_CHAIN(node)) {
    for (noted_allocation &a : waiting) {
      if (OMP_CLAUSE_CODE(node) == OMP_CLAUSE_ALLOCATE &&
          has_noted_name(OMP_CLAUSE_DECL(node), a.text->name)) {
        OMP_CLAUSE_ALLOCATE_ALIGN(node) = a.alignment;
        a.is_applied = true;
      }
    }
  }
  return --*(int *)leaves_left ? NULL_TREE : *slot;
}

void apply_alignments(tree stmt) {
  if (waiting.is_empty())
    return;
  int leaves = waiting[0].text->count;
  walk_tree(&stmt, align_in_leaf, &leaves, NULL);
  end_allocations();
}

// ---- Memory from `malloc` ----

static tree *malloc_in(tree *value) {
  while (CONVERT_EXPR_P(*value))
    value = &TREE_OPERAND(*value, 0);
  tree callee = TREE_CODE(*value) == CALL_EXPR ? get_callee_fndecl(*value) : NULL_TREE;
  return callee && fndecl_built_in_p(callee, BUILT_IN_MALLOC) ? value : NULL;
}

// The standard allocators have no traits, and every memory space is ordinary memory.
static void replace_malloc(tree *call, const noted_allocation *a) {
  enum { LAST_STANDARD = 8, MALLOC_ALIGNMENT = 16 };
  tree size = CALL_EXPR_ARG(*call, 0);
  if (tree_fits_uhwi_p(a->allocator) && IN_RANGE(tree_to_uhwi(a->allocator), 1, LAST_STANDARD)) {
    if (tree_to_uhwi(a->alignment) > MALLOC_ALIGNMENT)
      *call = runtime_call(RT_aligned_alloc, a->alignment,
                           round_up(fold_convert(sizetype, size), tree_to_uhwi(a->alignment)));
  } else if (fortran_has_extensions) {
    *call = runtime_call(RT_ompx_lite_allocatable, a->alignment, size, unshare_expr(a->allocator));
  } else {
    sorry_at(a->text->location, "for %qs, an allocator with traits needs %<-fopenmp-lite%>",
             a->text->name);
  }
}

void redirect_allocation(tree stmt) {
  tree *call = TREE_CODE(stmt) == MODIFY_EXPR ? malloc_in(&TREE_OPERAND(stmt, 1)) : NULL;
  if (!call)
    return;
  tree object = holder_of(TREE_OPERAND(stmt, 0));
  while (INDIRECT_REF_P(object))
    object = TREE_OPERAND(object, 0);
  for (noted_allocation &a : waiting) {
    if (a.text->role != NOTE_ALLOCATED || !has_noted_name(object, a.text->name))
      continue;
    a.is_applied = true;
    if (malloc_in(call)) // Components of one name each have a note.
      replace_malloc(call, &a);
  }
}

// ---- Declared variables ----

struct automatic_array {
  tree pointer, *call;
  auto_vec<tree> assignments; // Of the result of `malloc`, so far.
};

// The memory reaches the array's pointer through a temporary.
static tree find_array_memory(tree *slot, int *, void *data) {
  automatic_array *array = (automatic_array *)data;
  if (TREE_CODE(*slot) != MODIFY_EXPR)
    return NULL_TREE;
  if (malloc_in(&TREE_OPERAND(*slot, 1)))
    array->assignments.safe_push(*slot);
  if (TREE_OPERAND(*slot, 0) != array->pointer)
    return NULL_TREE;
  for (tree assignment : array->assignments)
    if (assignment == *slot ||
        TREE_OPERAND(assignment, 0) == tree_strip_nop_conversions(TREE_OPERAND(*slot, 1)))
      array->call = malloc_in(&TREE_OPERAND(assignment, 1));
  return *slot;
}

static void allocate_automatic_array(tree decl, tree scope, noted_allocation *a) {
  automatic_array array;
  array.pointer = decl;
  array.call = NULL;
  walk_tree(&BIND_EXPR_BODY(scope), find_array_memory, &array, NULL);
  if (array.call)
    replace_malloc(array.call, a);
  else
    sorry_at(a->text->location, "omp-lite cannot %<allocate%> %qD, whose size varies, on the stack",
             decl);
}

// As in C, the memory is taken at a statement that declares the variable.
static void declare_at_start(tree decl, tree scope, const noted_allocation *a) {
  auto_vec<tree, 3> operands;
  operands.quick_push(build1(ADDR_EXPR, build_pointer_type(TREE_TYPE(decl)), decl));
  operands.quick_push(a->allocator);
  operands.quick_push(a->alignment);
  tree body = NULL_TREE;
  if (!TREE_STATIC(decl))
    append_to_statement_list_force(build1(DECL_EXPR, void_type_node, decl), &body);
  append_to_statement_list_force(build_marker(a->text, operands), &body);
  append_to_statement_list_force(BIND_EXPR_BODY(scope), &body);
  BIND_EXPR_BODY(scope) = body;
}

static void allocate_declared(tree scope, noted_allocation *a) {
  location_t location = a->text->location;
  tree decl = scope ? variable_called(scope, a->text->name) : NULL_TREE;
  if (!decl)
    error_at(location, "expected a local variable, not %qs", a->text->name);
  else if (lang_hooks.decls.omp_is_allocatable_or_ptr(decl) ||
           is_descriptor_type(TREE_TYPE(decl)) || is_allocatable(decl))
    error_at(location, "%qD is a pointer or allocatable, so needs an ALLOCATE statement", decl);
  else if (DECL_HAS_VALUE_EXPR_P(decl))
    error_at(location, "%qD is in a COMMON or EQUIVALENCE statement", decl);
  else if (POINTER_TYPE_P(TREE_TYPE(decl)) && TREE_CODE(TREE_TYPE(TREE_TYPE(decl))) == ARRAY_TYPE)
    allocate_automatic_array(decl, scope, a);
  else
    declare_at_start(decl, scope, a);
}

struct declared_allocation {
  tree scope;
  noted_allocation directive;
};

static vec<declared_allocation> declared;

void hold_declared_allocation(const found_note *n, tree scope) {
  noted_allocation a;
  if (read_allocation(n, &a))
    declared.safe_push({scope, a});
}

void apply_declared_allocations(void) {
  for (declared_allocation &d : declared)
    allocate_declared(d.scope, &d.directive);
  declared.truncate(0);
}

// ---- Modules and common blocks ----

static bool is_static_item(tree decl, const static_allocation *item) {
  tree module = DECL_CONTEXT(decl);
  bool is_in_module = module && TREE_CODE(module) == NAMESPACE_DECL;
  return DECL_NAME(decl) && id_equal(DECL_NAME(decl), item->name) &&
         (item->module ? is_in_module && id_equal(DECL_NAME(module), item->module)
                       : TREE_CODE(TREE_TYPE(decl)) == RECORD_TYPE && TREE_PUBLIC(decl));
}

void align_static_variables(void *, void *) {
  for (const static_allocation &item : static_allocations()) {
    varpool_node *node;
    FOR_EACH_DEFINED_VARIABLE (node) {
      if (is_static_item(node->decl, &item) && item.alignment > DECL_ALIGN_UNIT(node->decl)) {
        SET_DECL_ALIGN(node->decl, item.alignment * BITS_PER_UNIT);
        DECL_USER_ALIGN(node->decl) = true;
      }
    }
  }
}
