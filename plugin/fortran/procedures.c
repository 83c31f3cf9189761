// SPDX-License-Identifier: GPL-3.0-or-later
// The calls that copying an object takes: to the C library, to its type's defined assignment and
// final subroutines, and to the procedures that the front end writes for its vtab.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "emit/emit.h"
#include "fortran/fortran.h"
#include "fortran/objects.h"

static bool can_call_procedures = true;

void allow_procedure_calls(bool is_allowed) {
  can_call_procedures = is_allowed;
}

// libgfortran's way to end a program for lack of memory.
static tree os_error_function(void) {
  static tree function;
  if (!function) {
    keep_trees(&function, 1);
    function = build_fn_decl("_gfortran_os_error",
                             build_function_type_list(void_type_node, ptr_type_node, NULL_TREE));
    TREE_THIS_VOLATILE(function) = true;
  }
  return function;
}

tree check_allocation(tree memory) {
  static const char message[] = "Allocation would exceed memory limit";
  tree stop =
      build_call_expr(os_error_function(), 1, build_string_literal(sizeof message, message));
  return build3(COND_EXPR, void_type_node, compare(EQ_EXPR, memory, null_pointer_node), stop,
                NULL_TREE);
}

tree emit_malloc(tree bytes) {
  tree memory = evaluate(build_call_expr(builtin_decl_explicit(BUILT_IN_MALLOC), 1,
                                         binary(MAX_EXPR, bytes, size_one_node)));
  emit(check_allocation(memory));
  return memory;
}

void emit_free(tree memory) {
  emit(build_call_expr(builtin_decl_explicit(BUILT_IN_FREE), 1, memory));
}

void emit_memcpy(tree to, tree from, tree bytes) {
  emit(build_call_expr(builtin_decl_explicit(BUILT_IN_MEMCPY), 3, to, from, bytes));
}

static tree vptr_of(const elements &e) {
  return e.vptr ? e.vptr : address_of(derived_type_of(e.record)->vtab);
}

static tree vtab_entry(const elements &e, const char *name) {
  return evaluate(component(build_fold_indirect_ref(vptr_of(e)), name));
}

// The types of a vtab's entries do not say reliably what their procedures take.
static void emit_call(tree pointer, tree first, tree second, tree third = NULL_TREE) {
  tree arguments[] = {first, second, third};
  tree type = build_function_type_list(void_type_node, TREE_TYPE(first), TREE_TYPE(second),
                                       third ? TREE_TYPE(third) : NULL_TREE, NULL_TREE);
  emit(build_call_array(void_type_node, fold_convert(build_pointer_type(type), pointer),
                        third ? 3 : 2, arguments));
}

static tree as_argument(tree parameter, const elements &e, tree address) {
  if (!POINTER_TYPE_P(parameter) && !is_class_container(parameter))
    return object_at(address, parameter);
  tree type = POINTER_TYPE_P(parameter) ? TREE_TYPE(parameter) : parameter;
  if (!is_class_container(type))
    return fold_convert(parameter, address);
  tree container = addressable_temporary(type, "class");
  emit_assign(component(container, "_data"), address);
  emit_assign(component(container, "_vptr"), vptr_of(e));
  if (find_field(type, "_len"))
    emit_assign(component(container, "_len"), integer_zero_node);
  return POINTER_TYPE_P(parameter) ? fold_convert(parameter, address_of(container)) : container;
}

// An extension's binding stands for its parent's, which may be deferred or overridden.
bool has_defined_assignment(const elements &e) {
  if (e.extension && derived_type_of(e.extension)->assignment.procedure)
    return false;
  const assignment_binding *binding = e.record ? &derived_type_of(e.record)->assignment : NULL;
  return binding && binding->procedure && (e.rank == 0 || binding->is_elemental) &&
         can_call_procedures;
}

void emit_defined_assignment(const elements &to, const elements &from) {
  const assignment_binding &binding = derived_type_of(to.record)->assignment;
  const char *name = IDENTIFIER_POINTER(binding.name);
  bool may_be_overridden = to.vptr && find_field(TREE_TYPE(TREE_TYPE(to.vptr)), name);
  tree procedure = may_be_overridden ? vtab_entry(to, name) : address_of(binding.procedure);
  tree parameters = TYPE_ARG_TYPES(TREE_TYPE(binding.procedure));
  counted_loop loop = begin_loop(size_zero_node, to.count);
  tree left = as_argument(TREE_VALUE(parameters), to, address_of_element(to, loop.index));
  tree right =
      as_argument(TREE_VALUE(TREE_CHAIN(parameters)), from, address_of_element(from, loop.index));
  emit_call(procedure, left, right);
  end_loop(&loop);
}

static tree parameter_of(const final_subroutine &subroutine) {
  return TREE_VALUE(TYPE_ARG_TYPES(TREE_TYPE(subroutine.procedure)));
}

// The one for this rank, or else one for any rank.
static const final_subroutine *choose_final(const elements &e) {
  const final_subroutine *for_any_rank = NULL;
  for (const final_subroutine &subroutine : derived_type_of(e.record)->finals) {
    tree dummy = TREE_TYPE(parameter_of(subroutine));
    if (subroutine.is_elemental || is_assumed_rank(dummy))
      for_any_rank = &subroutine;
    else if (rank_of(dummy) == e.rank)
      return &subroutine;
  }
  return for_any_rank;
}

static void call_final_on(const final_subroutine &subroutine, const elements &e) {
  tree parameter = parameter_of(subroutine);
  tree argument = is_descriptor_type(TREE_TYPE(parameter)) ? describe(e) : e.start;
  emit(build_call_expr(subroutine.procedure, 1, fold_convert(parameter, argument)));
}

static void move_elements(const elements &to, const elements &from) {
  counted_loop loop = begin_loop(size_zero_node, to.count);
  emit_memcpy(address_of_element(to, loop.index), address_of_element(from, loop.index),
              size_of(to.record));
  end_loop(&loop);
}

// The subroutine may take its argument to be contiguous.
static void call_final_on_packed(const final_subroutine &subroutine, const elements &e) {
  elements packed = e;
  packed.size = size_of(e.record);
  memset(packed.strides, 0, sizeof packed.strides);
  packed.start = emit_malloc(bytes_in(packed));
  move_elements(packed, e);
  call_final_on(subroutine, packed);
  move_elements(e, packed);
  emit_free(packed.start);
}

// The vtab's `_final` would also do this, but a local type may have no vtab, and GCC 12's
// `_final` crashes on a component that is an array of fixed size.
void call_final_subroutine(const elements &e) {
  const final_subroutine *subroutine = can_call_procedures ? choose_final(e) : NULL;
  if (!subroutine)
    return;
  if (e.rank == 0 || subroutine->is_elemental) {
    counted_loop loop = begin_loop(size_zero_node, e.count);
    call_final_on(*subroutine, scalar_at(address_of_element(e, loop.index), e.record));
    end_loop(&loop);
  } else if (is_dense(e)) {
    call_final_on(*subroutine, e);
  } else {
    call_final_on_packed(*subroutine, e);
  }
}

// `_final` chooses the final subroutine by rank, and goes on to the components and the parent. It
// also deallocates the components.
void destroy_polymorphic(const elements &e) {
  tree finalizer = vtab_entry(e, "_final"), none = begin_if(finalizer);
  emit_call(finalizer, describe(e), e.size, boolean_false_node);
  end_if(none);
}

// An intrinsic type has no `_def_init`.
void initialise_polymorphic(const elements &to) {
  tree initial = vtab_entry(to, "_def_init"), intrinsic = begin_if(initial);
  counted_loop loop = begin_loop(size_zero_node, to.count);
  emit_memcpy(address_of_element(to, loop.index), initial, to.size);
  end_loop(&loop);
  end_if(intrinsic);
}

void copy_polymorphic(const elements &to, const elements &from) {
  tree branch = begin_if(vtab_entry(to, "_def_init"));
  initialise_polymorphic(to);
  tree copier = vtab_entry(to, "_copy");
  counted_loop loop = begin_loop(size_zero_node, to.count);
  emit_call(copier, address_of_element(from, loop.index), address_of_element(to, loop.index));
  end_loop(&loop);
  branch = begin_else(branch);
  emit_memcpy(to.start, from.start, bytes_in(to));
  end_if(branch);
}
