// SPDX-License-Identifier: GPL-3.0-or-later
// The `default` clauses that front/defaults.c has put before their construct.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "read/markers.h"

enum { CATEGORY, SHARING, LEAVES }; // A marker's operands.

static vec<tree> markers;
static int leaves_left; // That are yet to get them.

static int number_in(tree marker, int index) {
  return tree_to_shwi(integer_operand(marker, index, "default"));
}

void forget_default_markers(void) {
  markers.truncate(0);
}

bool read_default_marker(tree *slot) {
  if (tag_of(*slot) != MARK_DEFAULT)
    return false;
  markers.safe_push(*slot);
  leaves_left = number_in(*slot, LEAVES);
  *slot = build_empty_stmt(EXPR_LOCATION(*slot));
  return true;
}

void apply_default_markers(region *r) {
  for (tree marker : markers) {
    clause *c = new_clause(CLAUSE_DEFAULT, EXPR_LOCATION(marker));
    c->category = (variable_category)number_in(marker, CATEGORY);
    c->default_sharing = (enum default_sharing)number_in(marker, SHARING);
    add_clause(r, c);
  }
  if (!markers.is_empty() && --leaves_left == 0)
    forget_default_markers();
}
