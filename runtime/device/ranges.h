// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// A set of address ranges that are not empty and do not overlap, as an AVL tree.
#ifndef OMP_LITE_DEVICE_RANGES_H
#define OMP_LITE_DEVICE_RANGES_H

#include "base/base.h"

struct range {
  uintptr_t start, end;
  struct range *children[2];
  int height;
};

void ranges_insert(struct range **root, struct range *range);
void ranges_remove(struct range **root, const struct range *range);

// The first that ends after `address`, or NULL.
static inline struct range *ranges_after(struct range *root, uintptr_t address) {
  struct range *found = NULL;
  for (; root; root = root->children[root->end <= address])
    if (root->end > address)
      found = root;
  return found;
}

// The first that has any byte from `start` to `end`, or NULL.
static inline struct range *ranges_overlapping(struct range *root, uintptr_t start, uintptr_t end) {
  struct range *found = ranges_after(root, start);
  return found && found->start < end ? found : NULL;
}

#endif
