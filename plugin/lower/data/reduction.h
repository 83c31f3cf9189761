// SPDX-License-Identifier: GPL-3.0-or-later
// Reductions: their operators, and the folding of copies into originals.
#ifndef OMP_LITE_LOWER_DATA_REDUCTION_H
#define OMP_LITE_LOWER_DATA_REDUCTION_H

#include "lower/data/copy.h"

// operator.c
void emit_builtin_combine(variable *v, tree into, tree from); // On one element.
// On one element, of a section or of an array that is_plain_array, or else on the whole object.
void emit_element_combine(variable *v, tree into, tree from);
void emit_atomic_element_combine(variable *v, tree into, tree from);
void emit_atomic_combine(variable *v, tree into, tree from);
void emit_identity(variable *v, tree object, tree original);
void emit_combine(variable *v, tree into, tree from);
void emit_reduction_destructor(variable *v, tree object);

// atomic.c. Returns the captured value, if there is one.
tree lower_atomic(const atomic_operation *operation);

// native-atomic.c. Each does its work under a test, if it can, and returns the label for end_if.
// The code that does without comes next.
tree try_native_load(tree address, tree word);
tree try_native_store(tree address, tree word);
// `update` is the new value, in terms of `old_value`.
tree try_native_update(tree address, tree update, tree old_value, tree new_value);

// reduction.c. Every thread or team must get there.
void emit_reductions(region *r);
void reduce_by_atomics(region *r);

// shuffles.c
void reduce_in_kernel(region *r);

// slices.c
void reduce_round_the_array(region *r);
// `mine` is the thread's record of partial results, filled in.
void reduce_by_slices(region *r, tree mine);

// task-reduction.c
// Returns the description's address, or nothing if `r` opens no task reduction.
tree describe_task_reductions(region *r);
tree task_reduction_storage(const region *r);
void use_own_task_reductions(region *r, tree storage);
void join_task_reductions(region *r);
void finish_task_reductions(region *r, tree first_thread, tree end_thread, tree cancelled);

#endif
