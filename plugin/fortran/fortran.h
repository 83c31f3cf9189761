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

// strides.c
bool is_strided(tree decl);
// The bytes that its elements span. `lead` gets how many of those lie before the first element.
tree strided_size(tree decl, tree *lead);
void copy_strided(tree decl, tree to, tree from);

// taskgroup.c
void check_taskgroups(void);

// workshare.c
void repair_workshares(tree *body);

// locals.c. Analysis sees the variables as they were written, and the gimplifier sees them moved.
void keep_moved_locals(void);
void hide_moved_locals(void);
void show_moved_locals(void);
void move_large_locals(tree block);
tree check_allocation(tree memory); // A statement that ends the program if `memory` is null.

#endif
