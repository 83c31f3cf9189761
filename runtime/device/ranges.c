// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Keeping a tree of ranges balanced: the heights of a node's children differ by at most one.
#include "device/ranges.h"

static int height(const struct range *node) {
  return node ? node->height : 0;
}

static void measure(struct range *node) {
  node->height = 1 + MAX(height(node->children[0]), height(node->children[1]));
}

// Makes the child on one side the parent.
static void raise_child(struct range **link, bool side) {
  struct range *parent = *link, *child = parent->children[side];
  parent->children[side] = child->children[!side];
  child->children[!side] = parent;
  measure(parent);
  measure(child);
  *link = child;
}

static void rebalance(struct range **link) {
  struct range *node = *link;
  bool side = height(node->children[1]) > height(node->children[0]);
  struct range *taller = node->children[side];
  if (!taller || taller->height < height(node->children[!side]) + 2) {
    measure(node);
    return;
  }
  struct range *inner = taller->children[!side];
  if (inner && inner->height > height(taller->children[side]))
    raise_child(&node->children[side], !side);
  raise_child(link, side);
}

void ranges_insert(struct range **root, struct range *range) {
  ASSERT(range->start < range->end);
  if (*root) {
    ASSERT(range->end <= (*root)->start || (*root)->end <= range->start);
    ranges_insert(&(*root)->children[range->start > (*root)->start], range);
  } else {
    range->children[0] = range->children[1] = NULL;
    *root = range;
  }
  rebalance(root);
}

static struct range *take_first(struct range **root) {
  struct range *node = *root;
  if (node->children[0]) {
    node = take_first(&node->children[0]);
    rebalance(root);
  } else {
    *root = node->children[1];
  }
  return node;
}

void ranges_remove(struct range **root, const struct range *range) {
  struct range *node = *root;
  ASSERT(node);
  if (node != range) {
    ranges_remove(&node->children[range->start > node->start], range);
  } else if (node->children[1]) {
    *root = take_first(&node->children[1]);
    memcpy((*root)->children, node->children, sizeof node->children);
  } else {
    *root = node->children[0];
    return;
  }
  rebalance(root);
}
