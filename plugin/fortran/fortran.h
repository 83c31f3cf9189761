// SPDX-License-Identifier: GPL-3.0-or-later
// What Fortran asks of OpenMP beyond what its front end does.
#ifndef OMP_LITE_FORTRAN_H
#define OMP_LITE_FORTRAN_H

// derived.c
void watch_derived_types(void);

// copies.c. These take the place of the language's hooks for the variables that
// `is_derived_variable`. The objects are the variable's, or copies of it.
bool is_derived_variable(tree decl);
bool is_polymorphic_pointer(tree decl); // The hooks would copy and free what it points to.
bool is_polymorphic_array(tree decl);
bool is_plain_data(tree decl); // A copy is its bytes, and nothing is done at its end.
bool calls_procedures(tree decl);
void construct_like(tree decl, tree object, tree original);
void construct_from(tree decl, tree object, tree source);
void assign_derived(tree decl, tree to, tree from);
void destroy_derived(tree decl, tree object);
void release_derived(tree decl, tree object); // Finalises only what a defined assignment made.

// allocations.c
struct named_component {
  tree field, address;
};
struct allocation_visitor {
  // For each descriptor, pointer or hidden length, whether or not anything is allocated.
  void (*visit_holder)(void *data, tree holder);
  void (*visit_memory)(void *data, tree pointer, tree bytes);
  void *data;
  const vec<named_component> &left_out;
};
bool is_polymorphic_item(tree item);
tree record_of_item(tree item); // Its derived type, or that of its elements. Null if it has none.
// Whether the item of a clause that moves data has allocatable components, or is polymorphic.
bool holds_allocations(tree item);
// The outermost descriptor or container that starts with this pointer, or else the pointer.
tree holder_of(tree pointer);
// The allocatable component that `object` is, or is the data pointer of. Null if there is none.
tree allocatable_component(tree object);
// `item` is of either sort. It has that address, which may be null, and that size.
void visit_allocations(const allocation_visitor *v, tree item, tree address, tree bytes);

// strides.c
bool is_strided(tree decl);
// The bytes that its elements span. `lead` gets how many of those lie before the first element.
tree strided_size(tree decl, tree *lead);
void copy_strided(tree decl, tree to, tree from);

// procedures.c
// Whether the code that is written from now on can call the program's defined assignments and final
// subroutines. That for a GPU cannot, and has no vtabs.
void allow_procedure_calls(bool is_allowed);
tree check_allocation(tree memory); // A statement that ends the program if `memory` is null.

#endif
