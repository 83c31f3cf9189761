// SPDX-License-Identifier: GPL-3.0-or-later
// The canonical loop. Whatever its types, directions and depth, a loop nest is a trip count and a
// logical iteration number that runs from zero. Schedules divide those numbers and never touch
// the user's types, so no chunk computation can overflow them. A nest with more iterations than
// 64 bits can count is cut short there, which no program lives to see.
#ifndef OMP_LITE_LOWER_LOOPS_CANONICAL_H
#define OMP_LITE_LOWER_LOOPS_CANONICAL_H

struct canonical_loop {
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

// Evaluates the headers of a loop construct.
canonical_loop *make_canonical_loop(const region *r);
// Runs the logical iterations [begin, end), which must not be empty.
void emit_iterations(canonical_loop *nest, tree begin, tree end, const iteration_emitter *emitter);
// For a rectangular nest with no loops beyond those that are collapsed.
void emit_one_iteration(canonical_loop *nest, tree logical, const iteration_emitter *emitter);
// For a rectangular nest: runs `begin` and every `stride`th after it, for as long as below `end`.
void emit_strided_iterations(canonical_loop *nest, tree begin, tree end, unsigned stride,
                             const iteration_emitter *emitter);

// What canonical.c and non-rectangular.c have for each other. The first two go by the current
// `index` of the outer levels, and measure_level sets `first` and `count`.
tree bound_value(const canonical_loop *nest, const loop_level *level, const loop_bound *bound);
void measure_level(const canonical_loop *nest, loop_level *level);
// Runs what is left of the current row from `from`, stopping at logical iteration `end`.
void emit_row(canonical_loop *nest, tree from, tree end, const iteration_emitter *emitter);
void count_non_rectangular(canonical_loop *nest);
// Runs from the logical iteration that the emitter holds.
void emit_non_rectangular(canonical_loop *nest, tree end, const iteration_emitter *emitter);

#endif
