// SPDX-License-Identifier: GPL-3.0-or-later
// The GENERIC statement that holds a construct's place in the user's code. It has to be one that
// GCC takes for having effects, walks into and otherwise leaves alone. So it is a `critical` with a
// number for its name, which no front end makes.
#ifndef OMP_LITE_GCC_ANCHOR_H
#define OMP_LITE_GCC_ANCHOR_H

#define ANCHORED_BODY OMP_CRITICAL_BODY

static inline tree build_anchor(location_t location, tree type, unsigned number) {
  tree anchor = build3_loc(location, OMP_CRITICAL, type, NULL_TREE, NULL_TREE, size_int(number));
  TREE_SIDE_EFFECTS(anchor) = true;
  return anchor;
}

static inline bool is_anchor(tree t) {
  return TREE_CODE(t) == OMP_CRITICAL && OMP_CRITICAL_NAME(t) &&
         TREE_CODE(OMP_CRITICAL_NAME(t)) == INTEGER_CST;
}

static inline unsigned anchor_number(tree anchor) {
  return TREE_INT_CST_LOW(OMP_CRITICAL_NAME(anchor));
}

// In place, as whoever holds it cannot be found.
static inline void empty_anchor(tree anchor) {
  TREE_SET_CODE(anchor, NOP_EXPR);
  TREE_OPERAND(anchor, 0) = size_zero_node;
  TREE_SIDE_EFFECTS(anchor) = false;
}

// Whether it is one of GCC's own statements or expressions for an OpenMP or OpenACC directive.
static inline bool is_gcc_directive(tree t) {
  return IN_RANGE(TREE_CODE(t), OACC_PARALLEL, OMP_ATOMIC_CAPTURE_NEW) && !is_anchor(t);
}

#endif
