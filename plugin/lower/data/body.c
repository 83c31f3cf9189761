// SPDX-License-Identifier: GPL-3.0-or-later
// Has the gimplifier go through a region's body, in which it will meet the constructs inside.
#include "gcc/bridge.h"

#include "lower/data/copy.h"

static gimple_seq gimplify_body_of(region *r) {
  sequence body;
  begin_sequence(&body);
  emit_in_place(body_slot(r));
  return note_assignments(r, end_sequence(&body));
}

void lower_body(region *r) {
  show_aliases_of_copies(r);
  emit_without_exceptions(gimplify_body_of(r));
}

void lower_body_before(region *r, gimple_seq cleanup) {
  emit_with_cleanup(gimplify_body_of(r), cleanup);
}
