// SPDX-License-Identifier: GPL-3.0-or-later
// Makes, assigns and destroys objects of derived type as Fortran does. The front end's hooks only
// duplicate the memory of allocatable components, by their declared size.
//
// Each operation is written at two levels, which call each other: for an entity, which is a
// variable or a component, and for the elements that it holds.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "emit/emit.h"
#include "fortran/fortran.h"
#include "fortran/objects.h"

static bool needs_destroying(tree record) {
  const derived_type *type = derived_type_of(record);
  return type->has_allocatables || type->has_finalizers;
}

static bool is_bytes(tree record) {
  const derived_type *type = derived_type_of(record);
  return !type->has_allocatables && !type->has_assignments;
}

// `memory`, if any, is freed afterwards.
static void for_each_component(entity_action *action, const elements &to, const elements &from,
                               tree memory = NULL_TREE) {
  if (derived_type_of(to.record)->is_recursive)
    return walk_recursive_type(action, to, from, memory);
  act_on_components(action, to, from);
  if (memory)
    emit_free(memory);
}

// Gives `to` the allocation status, bounds, length and dynamic type of `from`. Returns the label
// that ends the code for the case that it is allocated.
static tree begin_allocation(tree decl, tree to, tree from, elements *own, elements *source) {
  emit_assign(to, from);
  if (tree length = length_component(decl, to))
    emit_assign(length, length_component(decl, from));
  tree unallocated = begin_if(data_pointer(from));
  *source = elements_of(decl, from);
  *own = moved_to(*source, emit_malloc(bytes_in(*source)));
  emit_assign(data_pointer(to), own->start);
  return unallocated;
}

// ---- Default initialisation ----

// Component by component, so that a large one without a default costs nothing.
static void store_components(tree object, tree initializer) {
  unsigned i;
  tree field, value;
  FOR_EACH_CONSTRUCTOR_ELT (CONSTRUCTOR_ELTS(initializer), i, field, value) {
    tree part = component(object, IDENTIFIER_POINTER(DECL_NAME(field)));
    if (TREE_CODE(value) != CONSTRUCTOR || CONSTRUCTOR_NELTS(value) == 0)
      emit_assign(part, value);
    else if (TREE_CODE(TREE_TYPE(part)) == RECORD_TYPE)
      store_components(part, value);
    else // It lacks the indices that the gimplifier needs.
      emit_memcpy(address_of(part), address_of(tree_output_constant_def(value)),
                  size_of(TREE_TYPE(part)));
  }
}

static void leave_unallocated(tree decl, tree object, tree) {
  if (holds_memory(decl)) {
    emit_assign(data_pointer(object), null_pointer_node);
  } else if (kind_of(decl) == DERIVED && derived_type_of(declared_record(decl))->has_allocatables) {
    elements e = elements_of(decl, object);
    act_on_components(leave_unallocated, e, e);
  }
}

static void store_defaults(const elements &e) {
  if (e.vptr)
    return initialise_polymorphic(e);
  if (tree initializer = e.record ? derived_type_of(e.record)->initializer : NULL_TREE) {
    counted_loop loop = begin_loop(size_zero_node, e.count);
    store_components(untyped_object_at(address_of_element(e, loop.index), e.record), initializer);
    end_loop(&loop);
  }
}

// As a local variable starts out.
static void initialise_elements(const elements &e) {
  store_defaults(e);
  if (!e.vptr && derived_type_of(e.record)->has_allocatables)
    act_on_components(leave_unallocated, e, e);
}

// ---- A private copy: what is allocated in the original is allocated in the copy ----

static void allocate_like(tree decl, tree to, tree from);

static void allocate_components_like(const elements &to, const elements &from) {
  if (!to.record || !derived_type_of(to.record)->has_allocatables)
    return;
  if (is_parameterised(to.record) && !to.vptr) // Its length parameters are among its components.
    copy_bytes(to, from);
  for_each_component(allocate_like, to, from);
}

static void allocate_like(tree decl, tree to, tree from) {
  if (holds_memory(decl)) {
    elements own, source;
    tree unallocated = begin_allocation(decl, to, from, &own, &source);
    store_defaults(own);
    allocate_components_like(own, source);
    end_if(unallocated);
  } else if (kind_of(decl) == DERIVED && derived_type_of(declared_record(decl))->has_allocatables) {
    elements own = elements_of(decl, to);
    allocate_components_like(own, moved_to(own, address_of(from)));
  }
}

void construct_like(tree decl, tree object, tree original) {
  tree initializer =
      kind_of(decl) == DERIVED ? derived_type_of(declared_record(decl))->initializer : NULL_TREE;
  if (initializer && TREE_CODE(TREE_TYPE(object)) == RECORD_TYPE)
    store_components(object, initializer); // Without its address, it may stay in registers.
  else if (initializer)
    store_defaults(elements_of(decl, object));
  allocate_like(decl, object, original);
}

// ---- The components that an inherited defined assignment was not written for ----

// The procedure may yet reach them by their dynamic type, and free what they point to. So pointers
// are left to it. So are chains of objects with defined assignments, whose code would be endless.
static bool can_copy_ahead(tree field) {
  tree record = declared_record(field);
  if (!record)
    return !is_data_pointer(field);
  const derived_type *type = derived_type_of(record);
  if (type->is_recursive && type->has_assignments)
    return false;
  return !type->has_pointers || type->assignment.is_elemental ||
         (type->assignment.procedure && rank_of(TREE_TYPE(field)) == 0 &&
          kind_of(field) != POLYMORPHIC);
}

static void assign_component(tree field, tree to, tree from);

static void construct_ahead(tree field, tree to, tree from) {
  if (can_copy_ahead(field)) {
    kind_of(field) == PLAIN ? emit_assign(to, from) : construct_from(field, to, from);
  } else if (kind_of(field) == DERIVED &&
             !derived_type_of(declared_record(field))->has_assignments) {
    elements own = elements_of(field, to);
    act_on_components(construct_ahead, own, moved_to(own, address_of(from)));
  }
}

static void assign_ahead(tree field, tree to, tree from) {
  if (can_copy_ahead(field)) {
    assign_component(field, to, from);
  } else if (kind_of(field) == DERIVED &&
             !derived_type_of(declared_record(field))->has_assignments) {
    elements own = elements_of(field, to);
    act_on_components(assign_ahead, own, moved_to(own, address_of(from)));
  }
}

// They are copied before the call, so that the procedure has the last word. An intent(out)
// argument would only finalise and reset them.
static void assign_by_procedure(entity_action *copy_ahead, const elements &to,
                                const elements &from) {
  const derived_type *type = derived_type_of(to.record);
  if (type->assigned_type && !type->assignment.resets_variable)
    for (elements part = to; part.record != type->assigned_type; part = parents_of(part))
      act_on_components(copy_ahead, part, moved_to(part, from.start), WITHOUT_PARENT);
  emit_defined_assignment(to, from);
}

// ---- A firstprivate copy ----

static void separate(tree decl, tree to, tree from);

// The elements are so far a copy of the bytes of the source's, or raw memory.
static void construct_elements(const elements &to, const elements &from, bool has_bytes) {
  if (has_defined_assignment(to)) {
    initialise_elements(to);
    assign_by_procedure(construct_ahead, to, from);
  } else if (to.vptr) {
    copy_polymorphic(to, from);
  } else {
    if (!has_bytes)
      copy_bytes(to, from);
    if (to.record && !is_bytes(to.record))
      for_each_component(separate, to, from);
  }
}

// For a component whose bytes have been copied.
static void separate(tree decl, tree to, tree from) {
  if (holds_memory(decl)) {
    construct_from(decl, to, from);
  } else if (kind_of(decl) == DERIVED && !is_bytes(declared_record(decl))) {
    elements own = elements_of(decl, to);
    construct_elements(own, moved_to(own, address_of(from)), true);
  }
}

void construct_from(tree decl, tree object, tree source) {
  elements own, original;
  tree unallocated = NULL_TREE;
  if (holds_memory(decl)) {
    unallocated = begin_allocation(decl, object, source, &own, &original);
  } else {
    own = elements_of(decl, object);
    original = moved_to(own, address_of(source));
  }
  construct_elements(own, original, false);
  end_if(unallocated);
}

// ---- The end of a copy ----

static void destroy(tree decl, tree object, tree);

static bool has_finalizable_parent(tree record) {
  return parent_type(record) && derived_type_of(parent_type(record))->has_finalizers;
}

static void destroy_component(tree field, tree object, tree) {
  if (!is_parent_component(field) || !derived_type_of(declared_record(field))->has_finalizers)
    destroy(field, object, NULL_TREE);
}

// The standard's order is the type's own final subroutine, its components, and then its parent,
// which has the rank of the whole. The components of a recursive type are visited later.
static void destroy_elements(const elements &e, tree memory) {
  if (e.vptr) {
    destroy_polymorphic(e);
  } else if (e.record && needs_destroying(e.record)) {
    call_final_subroutine(e);
    bool is_recursive = derived_type_of(e.record)->is_recursive;
    if (!is_recursive)
      act_on_components(destroy_component, e, e);
    if (has_finalizable_parent(e.record))
      destroy_elements(parents_of(e), NULL_TREE);
    if (is_recursive)
      return walk_recursive_type(destroy_component, e, e, memory);
  }
  if (memory)
    emit_free(memory);
}

static void end_entity(void (*end)(const elements &, tree memory), tree decl, tree object) {
  if (holds_memory(decl)) {
    tree unallocated = begin_if(data_pointer(object));
    elements e = elements_of(decl, object);
    end(e, e.start);
    end_if(unallocated);
  } else if (kind_of(decl) == DERIVED && needs_destroying(declared_record(decl))) {
    end(elements_of(decl, object), NULL_TREE);
  }
}

static void destroy(tree decl, tree object, tree) {
  end_entity(destroy_elements, decl, object);
}

void destroy_derived(tree decl, tree object) {
  destroy(decl, object, NULL_TREE);
}

// ---- The end of a copy that borrows the original's resources ----

static void release(tree decl, tree object, tree);

// Only what a defined assignment made has resources of its own. Nothing but `_final` can deallocate
// what a dynamic type adds, so that is used unless it is known to call a final subroutine.
static void release_elements(const elements &e, tree memory) {
  if (e.record && derived_type_of(e.record)->has_finalizers && !has_defined_assignment(e))
    for_each_component(release, e, e, memory);
  else
    destroy_elements(e, memory);
}

static void release(tree decl, tree object, tree) {
  end_entity(release_elements, decl, object);
}

void release_derived(tree decl, tree object) {
  release(decl, object, NULL_TREE);
}

// ---- Assignment ----

static void assign_component(tree field, tree to, tree from) {
  if (kind_of(field) == PLAIN)
    return emit_assign(to, from);
  if (kind_of(field) == DERIVED)
    return assign_derived(field, to, from);
  destroy_derived(field, to);
  construct_from(field, to, from);
}

// Its own, or an ancestor's.
static bool has_final_subroutine(tree record) {
  return record &&
         (!derived_type_of(record)->finals.is_empty() || has_final_subroutine(parent_type(record)));
}

static void emit_goto_unless_alike(const elements &a, const elements &b, tree label) {
  if (a.vptr) {
    emit_goto_if(compare(NE_EXPR, a.vptr, b.vptr), label);
    emit_goto_if(compare(NE_EXPR, a.size, b.size), label);
  }
  for (int i = 0; i < a.rank; i++)
    emit_goto_if(compare(NE_EXPR, a.extents[i], b.extents[i]), label);
}

static void assign_elements(const elements &to, const elements &from);

// Where no procedure could tell, a component of the same shape keeps its memory, which may be
// mapped.
static void assign_in_place(tree field, tree to, tree from) {
  if (kind_of(field) != ALLOCATABLE || length_component(field, to))
    return assign_component(field, to, from);
  tree reallocate = new_label(), done = new_label(),
       memory = temporary_with(data_pointer(to), "memory");
  emit_goto_if(compare(EQ_EXPR, memory, null_pointer_node), reallocate);
  emit_goto_if(compare(EQ_EXPR, data_pointer(from), null_pointer_node), reallocate);
  elements own = elements_of(field, to), source = elements_of(field, from);
  emit_goto_unless_alike(own, source, reallocate);
  if (own.record)
    assign_elements(own, source);
  else
    copy_bytes(own, source);
  emit_assign(to, from); // For the bounds.
  emit_assign(data_pointer(to), memory);
  emit_goto(done);
  emit_label(reallocate);
  assign_component(field, to, from);
  emit_label(done);
}

static bool can_assign_in_place(tree record) {
  const derived_type *type = derived_type_of(record);
  return type->has_allocatables && !type->has_assignments && !type->has_finalizers &&
         !type->is_recursive && !is_parameterised(record);
}

static void assign_elements(const elements &to, const elements &from) {
  const derived_type *type = to.vptr ? NULL : derived_type_of(to.record);
  if (has_defined_assignment(to)) {
    assign_by_procedure(assign_ahead, to, from);
  } else if (type && type->has_assignments && !has_final_subroutine(to.record)) {
    act_on_components(assign_component, to, from); // Their assignments get the old values.
  } else if (type && can_assign_in_place(to.record)) {
    act_on_components(assign_in_place, to, from);
  } else {
    destroy_elements(to, NULL_TREE);
    construct_elements(to, from, false);
  }
}

// An allocatable keeps its memory and bounds if it can, so pointers to it stay valid.
void assign_derived(tree decl, tree to, tree from) {
  if (!holds_memory(decl)) {
    elements own = elements_of(decl, to);
    return assign_elements(own, moved_to(own, address_of(from)));
  }
  tree reallocate = new_label(), done = new_label();
  emit_goto_if(compare(EQ_EXPR, data_pointer(to), null_pointer_node), reallocate);
  emit_goto_if(compare(EQ_EXPR, data_pointer(from), null_pointer_node), reallocate);
  elements own = elements_of(decl, to), source = elements_of(decl, from);
  emit_goto_unless_alike(own, source, reallocate);
  assign_elements(own, source);
  if (kind_of(decl) == POLYMORPHIC && find_field(TREE_TYPE(to), "_len"))
    emit_assign(component(to, "_len"), component(from, "_len"));
  emit_goto(done);
  emit_label(reallocate);
  destroy_derived(decl, to);
  construct_from(decl, to, from);
  emit_label(done);
}

// ---- Which variables come here ----

// A polymorphic dummy array is left to the hooks, which refuse it.
bool is_derived_variable(tree decl) {
  if (!lang_GNU_Fortran() || is_associate_name(decl))
    return false;
  if (kind_of(decl) == POLYMORPHIC)
    return true;
  tree dummy = lang_hooks.decls.omp_report_decl(decl);
  return declared_record(decl) && !is_class_container(object_type(dummy));
}

bool is_polymorphic_pointer(tree decl) {
  return lang_GNU_Fortran() && DECL_P(decl) && is_class_container(object_type(decl)) &&
         kind_of(decl) == PLAIN;
}

bool is_polymorphic_array(tree decl) {
  return lang_GNU_Fortran() && kind_of(decl) == POLYMORPHIC &&
         is_descriptor_type(TREE_TYPE(find_field(object_type(decl), "_data")));
}

bool is_plain_data(tree decl) {
  return !holds_memory(decl) && is_bytes(declared_record(decl)) &&
         !needs_destroying(declared_record(decl));
}

bool calls_procedures(tree decl) {
  const derived_type *type = declared_record(decl) ? derived_type_of(declared_record(decl)) : NULL;
  return !type || type->has_finalizers || type->has_assignments;
}
