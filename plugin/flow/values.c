// SPDX-License-Identifier: GPL-3.0-or-later
// Spreads flags along a graph as it is built. A node changes at most once for each flag, so the
// work is linear in the graph's size.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "flow/flow.h"

struct use {
  value *user;
  enum passage passage;
  use *next;
};

static unsigned flags_after(unsigned flags, enum passage passage) {
  switch (passage) {
  case AS_SUBSCRIPT: return flags & ON_INDEX ? flags | ON_DATA : flags;
  case INTO_VARIABLE: return flags & LOADED ? (flags & ~LOADED) | COPIED : flags;
  case AS_TEST: return (flags & ~(LOADED | COPIED)) | (flags & COPIED ? OBSCURE : 0);
  case AS_LOOP_TEST: return flags & ~(LOADED | COPIED);
  default: return flags;
  }
}

value *new_value(unsigned flags) {
  value *v = NEW(value);
  v->flags = flags;
  return v;
}

unsigned flags_of(const value *v) {
  return v ? v->flags : 0;
}

void add_flags(value *v, unsigned flags) {
  auto_vec<value *, 16> changed;
  if (flags & ~v->flags)
    changed.safe_push(v);
  v->flags |= flags;
  while (!changed.is_empty()) {
    value *from = changed.pop();
    for (use *u = from->uses; u; u = u->next) {
      unsigned gained = flags_after(from->flags, u->passage) & ~u->user->flags;
      u->user->flags |= gained;
      if (gained)
        changed.safe_push(u->user);
    }
  }
}

void connect(value *from, value *to, enum passage passage) {
  if (!from)
    return;
  use *u = NEW(use);
  *u = {to, passage, from->uses};
  from->uses = u;
  add_flags(to, flags_after(from->flags, passage));
}

value *passed_on(value *v, enum passage passage) {
  value *after = v ? new_value(0) : NULL;
  connect(v, after, passage);
  return after;
}

value *combine(value *a, value *b) {
  if (!a || !b || a == b)
    return a ? a : b;
  value *both = passed_on(a, UNCHANGED);
  connect(b, both, UNCHANGED);
  return both;
}
