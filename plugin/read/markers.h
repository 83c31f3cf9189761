// SPDX-License-Identifier: GPL-3.0-or-later
// Reading carriers back: the second half of front.h.
#ifndef OMP_LITE_READ_MARKERS_H
#define OMP_LITE_READ_MARKERS_H

#include "front/marker.h"

// read.c
// NO_MARKER unless it is a marker's call.
marker_tag tag_of(tree expr);
// The marker in an expression, or NULL.
tree find_marker(tree expr);
int operand_count(tree marker);
tree marker_operand(tree marker, int index);
// Taken out of its full expression, an operand has to destroy its own temporaries.
tree on_its_own(tree operand);
// These report an operand of another type, and return error_mark_node for it.
tree integer_operand(tree marker, int index, const char *clause);
tree condition_operand(tree marker);

// read-loops.c: for any loop statement, once what is in its body has been read.
void read_loop_carrier(tree loop);
// read-bounds.c: likewise, once it has no stand-ins. The others are callbacks for C++.
void read_bounds(tree loop);
void let_markers_take_objects(void *, void *);
void reveal_bounds(void *function, void *);
// read-clauses.c: for any statement that takes `depend`.
void read_clause_markers(tree *slot);

#endif
