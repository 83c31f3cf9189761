// SPDX-License-Identifier: GPL-3.0-or-later
// The arithmetic of one loop: how many trips it makes, and its variable's value on each. Nothing
// here overflows, whatever the types. All but trip_count only make an expression, and emit nothing.
#ifndef OMP_LITE_EMIT_TRIPS_H
#define OMP_LITE_EMIT_TRIPS_H

// offset + factor * (the variable of level `outer`), or just the offset if there is no factor.
struct loop_bound {
  tree offset, factor;
  unsigned outer;
};

struct loop_level {
  tree variable;
  tree_code condition;
  location_t location;
  bool descends;
  loop_bound lower, upper;
  tree step;         // In the unsigned counterpart of the variable's type, so it may have wrapped.
  tree first, count; // In a non-rectangular nest, for the current values of the outer variables.
  tree final_value;  // What the serial loop leaves in the variable.
  tree index;        // From zero, while iterations are being emitted.
};

tree variable_type(const loop_level *level);
tree step_type(tree type);
tree step_of_level(const loop_level *level, tree amount, bool subtracts);
tree step_size(const loop_level *level);
// Sets `descends`, and may correct `condition`, once the step and upper bound are known.
void find_direction(loop_level *level);
// A test's bound, in the type in which it is compared. In C and C++ that may not be the variable's.
tree compared_bound(tree variable, tree bound);
// One of the variable's type that gives the same iterations, bar an empty loop with `<=` or `>=`.
tree narrowed_bound(const loop_level *level, tree first, tree bound);
bool is_inclusive(const loop_level *level);
tree count_trips(const loop_level *level, tree first, tree bound);
tree trip_count(const loop_level *level, tree first, tree bound);
bool tests_own_value(const loop_level *level);
tree advance(tree value, tree distance); // Wraps, whatever the type.
// In its own type where that cannot wrap, so that a[value] is seen to be a plain stride.
tree advance_as_stride(tree value, tree step);
tree value_at(const loop_level *level, tree first, tree index);

#endif
