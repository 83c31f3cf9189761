// SPDX-License-Identifier: GPL-3.0-or-later
// Where a function's pointers come from, as far as is needed to tell that two cannot overlap.
#ifndef OMP_LITE_OUTLINE_POINTERS_H
#define OMP_LITE_OUTLINE_POINTERS_H

#include "outline/order.h"
#include "outline/words.h"

// Memory that the function reaches in one way only, until it lets a pointer to it escape: a local
// variable, a new allocation, or what a restrict parameter points to.
struct root {
  index_range escapes; // Covers every statement that lets one escape. Empty if none does.
  bool is_nested;      // It has restrict members, such as a descriptor's, and no one shares theirs.
  bool stays_local;    // Fortran forbids a callee to keep a pointer to it.
  root *holder;        // For an allocation: the root that has it in such a member.
};

enum origin_kind {
  NOWHERE,   // Null, or not set.
  UNRELATED, // In none of the roots.
  IN_ROOT,
  IN_MEMBER, // In what one of the root's restrict members points to.
  ANYWHERE,  // Except in a root that has not escaped.
};

struct origin {
  enum origin_kind kind;
  root *from;
};

// Of a pointer in a register, or not yet exposed at `position`; or else of the variable's address.
origin origin_of_variable(tree decl, unsigned position);
// For an address that the runtime translates for a target region, this is the origin of the host's.
origin origin_of_word(const mapped_word *word);
// Whether those statements may get a pointer other than from their variables.
bool obtains_pointers(index_range statements);

#endif
