// SPDX-License-Identifier: GPL-3.0-or-later
// What the loop transformations share: reading a nest, and writing a carrier for it.
#ifndef OMP_LITE_FRONT_NESTS_H
#define OMP_LITE_FRONT_NESTS_H

#include "front/syntax.h"

// loops.c
bool is_transformation(const token *t);
bool is_transformation(const char *name);
// `levels` are the loops that it acts on.
void put_carrier(const pragma *p, marker_tag tag, const vec<span> &operands, int levels);
bool generates_enough(const pragma *p, int generated);

// apply.c
// Generated loops that `apply` has a name for. A table ends with an empty row.
struct loop_group {
  const char *name;
  int first, count; // Among all that the directive generates.
  bool is_default;
};
// Lists a directive for each of the `count` generated loops. An empty one is `nothing`.
bool read_applied(const pragma *p, const loop_group *groups, int count, vec<span> *applied);
// If `p` has `apply` clauses, writes what they apply, and below that `p` without them. Returns
// whether it had any.
bool replace_applied(pragma *p, const loop_group *groups, int count);
// One directive that is applied, to a loop which lies `depth` inside the first that `p` acts on.
// It is to stand above whatever is written next. Null after an error.
token *put_applied(writer *w, const pragma *p, span directive, int depth);

// intervening.c: makes a perfect nest of the `depth` loops after `p`, if it can.
void sink_intervening_code(const pragma *p, int depth);
// Where the parser takes such code itself: adds the `for` of each further loop, up to `depth`.
void find_loops_behind_code(vec<token *> *keywords, unsigned depth);
// Makes `continue` go to the end of the statement. Returns its last token.
token *confine_continues(token *first, token *last);

// indices.c
// The name that the header after `keyword` sets, or null. Says whether it is declared there too.
token *loop_variable(token *keyword, bool *is_declared);
// Gives a stand-in to each loop whose variable the C++ parser might refuse.
void replace_indirect_indices(const pragma *p, const vec<token *> &keywords);

#endif
