// SPDX-License-Identifier: GPL-3.0-or-later
// Two flushes synchronise through the atomic accesses between them. ThreadSanitizer ignores fences,
// so in a function that has one, those accesses are made to synchronise by themselves.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "rewrite/rewrite.h"

void show_flushes_to_sanitizer(void) {
  if (flag_sanitize & SANITIZE_THREAD && function_tree.effects & FLUSHES)
    for (region *r : function_tree.regions)
      if (r->directive == DIR_ATOMIC)
        r->atomic->order = MEMMODEL_SEQ_CST;
}
