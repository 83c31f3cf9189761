// SPDX-License-Identifier: GPL-3.0-or-later
// The canonical loop. Whatever its types, directions and depth, a loop nest is a trip count and a
// logical iteration number that runs from zero. Schedules divide those numbers and never touch
// the user's types, so no chunk computation can overflow them. A nest with more iterations than
// 64 bits can count is cut short there, which no program lives to see.
#ifndef OMP_LITE_LOWER_LOOPS_LOOP_NEST_H
#define OMP_LITE_LOWER_LOOPS_LOOP_NEST_H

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

struct loop_nest {
  loop_level *levels;
  unsigned depth;
  unsigned collapsed; // Any levels beyond these are those of ordered(n), and run whole.
  bool is_rectangular;
  tree trips;
  struct row_plan *rows; // Of a non-rectangular nest.
};

// What goes into each iteration. `logical` holds its number.
struct iteration_emitter {
  void (*loop_header)(struct region *); // At the top of the innermost loop, before its test.
  void (*body)(struct region *);
  struct region *region;
  tree logical;
};

// Evaluates the headers of a loop statement.
loop_nest *make_loop_nest(tree loop);
// Runs the logical iterations [begin, end), which must not be empty.
void emit_iterations(loop_nest *nest, tree begin, tree end, const iteration_emitter *emitter);
// For a rectangular nest: runs `begin` and every `stride`th after it, for as long as below `end`.
void emit_strided_iterations(loop_nest *nest, tree begin, tree end, unsigned stride,
                             const iteration_emitter *emitter);

// What loop-nest.c and non-rectangular.c have for each other. The first two go by the current
// `index` of the outer levels, and measure_level sets `first` and `count`.
tree bound_value(const loop_nest *nest, const loop_level *level, const loop_bound *bound);
void measure_level(const loop_nest *nest, loop_level *level);
// Runs what is left of the current row from `from`, stopping at logical iteration `end`.
void emit_row(loop_nest *nest, tree from, tree end, const iteration_emitter *emitter);
void count_non_rectangular(loop_nest *nest);
// Runs from the logical iteration that the emitter holds.
void emit_non_rectangular(loop_nest *nest, tree end, const iteration_emitter *emitter);

// One level on its own, for the iterators of depend clauses and for loop transformations. All but
// trip_count only make an expression, and emit nothing.
tree written_step(const loop_level *level, tree increment);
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
tree step_type(tree type);
tree step_size(const loop_level *level);

#endif
