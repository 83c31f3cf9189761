// SPDX-License-Identifier: GPL-3.0-or-later
// Fortran's deferred-length strings. The front end's hooks copy a string by the size of its type,
// which for these is out of date or missing: the length is in a variable of its own.
#include "gcc/bridge.h"

#include "lower/data/copy.h"

static tree bytes_in(tree string, tree length) {
  return evaluate(binary(MULT_EXPR, TYPE_SIZE_UNIT(TREE_TYPE(string)), length));
}

// Gives the type of `decl`'s string its present size. Returns the size to put back.
tree use_current_length(tree decl) {
  if (!hidden_length(decl))
    return NULL_TREE;
  tree string = allocated_string_type(decl), stale = TYPE_SIZE_UNIT(string);
  TYPE_SIZE_UNIT(string) = bytes_in(string, whole_object(hidden_length(decl)));
  return stale;
}

void restore_length(tree decl, tree stale) {
  if (hidden_length(decl))
    TYPE_SIZE_UNIT(allocated_string_type(decl)) = stale;
}
