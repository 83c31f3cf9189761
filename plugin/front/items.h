// SPDX-License-Identifier: GPL-3.0-or-later
// The list items of `map`, `to` and `from` that an older parser lacks, rewritten as ones it has.
#ifndef OMP_LITE_FRONT_ITEMS_H
#define OMP_LITE_FRONT_ITEMS_H

#include "front/syntax.h"

// Its variable is a stand-in. The parts of the range are expressions, and may be left empty.
struct iterator_tokens {
  int variable;
  span begin, end, step;
};

// A stand-in that points to a structure, whose one member lies over the pointer `element`.
struct wrapped_pointer {
  span element;
  int wrapper;
};

// What the items of one directive have in common.
struct sibling_items {
  auto_vec<span, 8> all;
  auto_vec<wrapped_pointer, 4> wrapped;
};

struct map_item {
  span tokens;
  sibling_items *siblings;
  bool is_motion; // In `to` or `from`.
  auto_vec<iterator_tokens, 4> iterators;
};

// Whether it is the first token of `([rows][columns])pointer`.
bool is_shaping(const token *t);
// Whether the parser can be given it as it is.
bool is_parsed_item(span item, bool is_motion, const sibling_items *siblings);
// Changes the item, and may give it more iterators. `setup` gets the declarations and statements
// that have to come before its directive. Reports what is wrong, and returns whether all is well.
bool rewrite_item(map_item *item, writer *setup);
// Gives each use of the name in the span the stand-in's name instead.
void rename_uses(span s, const char *name, int stand_in);

#endif
