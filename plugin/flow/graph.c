// SPDX-License-Identifier: GPL-3.0-or-later
// The shape of the flow graph: which blocks can run, in what order, where the ways out of each meet
// again, and the loops.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "flow/flow.h"

struct visit {
  block *at;
  unsigned done;
};

// Without recursion: a function may have any number of blocks in a row.
static void list_in_postorder(block *start, bool backwards, vec<block *> *order) {
  auto_sbitmap seen(traced.blocks.length());
  bitmap_clear(seen);
  bitmap_set_bit(seen, start->number);
  auto_vec<visit> path;
  path.safe_push({start, 0});
  while (!path.is_empty()) {
    visit *last = &path.last();
    const vec<block *> &ways = backwards ? last->at->previous : last->at->next;
    if (last->done == ways.length()) {
      order->safe_push(path.pop().at);
      continue;
    }
    block *b = ways[last->done++];
    if (!bitmap_bit_p(seen, b->number)) {
      bitmap_set_bit(seen, b->number);
      path.safe_push({b, 0});
    }
  }
}

static block *meeting_point(block *a, block *b) {
  while (a != b) {
    if (a->rank < b->rank)
      a = a->joins;
    else
      b = b->joins;
  }
  return a;
}

// The iteration of Cooper, Harvey and Kennedy, on the reversed graph. Two rounds settle most code.
static void find_post_dominators(void) {
  auto_vec<block *> order;
  block *end = traced.blocks.last();
  list_in_postorder(end, true, &order);
  for (unsigned i = 0; i < order.length(); i++)
    order[i]->rank = i;
  end->joins = end;
  for (bool changed = true; changed;) {
    changed = false;
    for (unsigned i = order.length() - 1; i-- > 0;) {
      block *joins = NULL;
      for (block *next : order[i]->next)
        if (next->joins)
          joins = joins ? meeting_point(joins, next) : next;
      changed |= joins != order[i]->joins;
      order[i]->joins = joins;
    }
  }
}

// A loop is the stretch of the source that a backward jump spans.
static void find_loops(void) {
  for (block *b : traced.blocks)
    for (block *next : b->next)
      if (b->is_live && next->number <= b->number)
        next->closing = b;
  auto_vec<block *> open;
  for (block *b : traced.blocks) {
    while (!open.is_empty() && open.last()->closing->number < b->number)
      open.pop();
    if (b->closing)
      open.safe_push(b);
    b->loop = open.is_empty() ? NULL : open.last();
  }
}

// A block that leads only into an endless loop does not count as live: we say nothing of it.
void order_blocks(void) {
  find_post_dominators();
  auto_vec<block *> order;
  list_in_postorder(traced.blocks[0], false, &order);
  for (block *b : traced.blocks)
    b->rank = order.length();
  for (unsigned i = 0; i < order.length(); i++) {
    order[i]->rank = order.length() - 1 - i;
    order[i]->is_live = order[i]->joins != NULL;
  }
  find_loops();
}
