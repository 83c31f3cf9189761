// SPDX-License-Identifier: GPL-3.0-or-later
// Private copies: where they live, and how they are made, combined and destroyed.
#ifndef OMP_LITE_LOWER_DATA_COPY_H
#define OMP_LITE_LOWER_DATA_COPY_H

#include "lower/common/common.h"

// The private side of a variable, as code for it is written.
struct copy {
  tree type;               // As in its plan.
  tree count;              // Of the elements of an array section.
  tree size;               // In bytes.
  tree original;           // The object outside; the first element of a section.
  tree bias;               // Bytes from the start of the variable to a section.
  tree lead;               // Bytes of `size` before the object, if its strides may be negative.
  tree present;            // For an optional argument.
  tree source;             // What a firstprivate or linear copy starts from.
  tree object;             // The copy.
  tree replacement;        // What the variable stands for in the body.
  tree heap;               // Memory to free, or null.
  tree stack_mark;         // What to restore the stack to, or null.
  tree stamp;              // Conditional lastprivate: 1 + the last iteration that assigned it.
  tree lanes;              // simd: an array with a partial result for each lane.
  tree linear_value;       // For the coming iteration, or for an array the iteration that it is at.
  unsigned payload_offset; // In a task's record.
  tree total;              // Scan: the running result.
  tree published_total;    // The same for other threads, so that `total` can be a register.
  tree total_before;       // In lanes: the same, without this iteration's contribution.
  tree inputs;             // Scan: each iteration's contribution.
  tree outer_value_expr;
  bool is_bound;
  bool has_own_target; // A Fortran pointer that may be a loop's variable.
  bool is_borrowed;    // Someone else constructs and destroys the object.
};

// storage.c
enum { CACHE_LINE = 64 };
enum { DEFAULT_MEMORY_ALLOCATOR = 1 }; // omp_default_mem_alloc
tree allocate_buffer(tree size, unsigned alignment, tree *heap);
void free_buffer(tree heap);

void allocate_copy(variable *v);
void place_copy(variable *v, tree address);
void free_heap_of(const variable *v, tree heap);
void free_copy(variable *v);
tree stand_in(tree decl, tree address);
tree base_address(tree decl);
// For a Fortran array. `present` is null unless it is an optional argument.
tree stand_in_for_descriptor(tree decl, tree data, tree present);
tree stand_in_for_base(tree decl, tree address);
tree rebind(tree decl, tree value_expr); // Returns the one before, to be put back.

// private.c
tree snapshot(const variable *v);
void prepare_copy(variable *v);
void prepare_copies(region *r);

void initialise_copy(variable *v);
void construct_copy(variable *v);
void construct_copies(region *r);
void construct_copies_before(region *r, sequence *body);
void bind_copy(variable *v);
void bind_copies(region *r);
void unbind_copy(variable *v);
void unbind_copies(region *r);
void copy_out(region *r, tree is_last);
void destroy_object(variable *v, tree object);
void destroy_copy(variable *v);
void destroy_copies_after(region *r, sequence *body);

void emit_from_hook(tree code);
void emit_default_constructor(const struct clause *clause, tree object, tree original);
void emit_destructor(const struct clause *clause, tree object);
void emit_assignment(const struct clause *clause, tree to, tree from);
// For the items of these clauses that a thread constructs when it first uses them.
void construct_thread_locals(const region *r, enum clause_kind kind);

tree begin_if_present(const variable *v);

// string.c
tree use_current_length(tree decl);
void restore_length(tree decl, tree stale);

// debug.c
// A local that a debugger shows under the name of `decl`.
tree declare_debug_local(tree decl, tree type);
// These have it show, in the current scope, what a variable stands for in the body.
void show_alias(tree decl, tree value_expr);
void show_copy(const variable *v);
void show_aliases_of_copies(const region *r);

// conditional.c
gimple_seq note_assignments(const region *r, gimple_seq body);
// Returns how many there are. Each needs a count in the team's memory.
unsigned start_conditionals(region *r);
void copy_out_conditionals(region *r);

// body.c: with the copies bound.
void lower_body(region *r);
// For a construct that an exception may leave. `cleanup` runs however the body ends.
void lower_body_before(region *r, gimple_seq cleanup);

#endif
