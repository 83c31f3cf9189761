// SPDX-License-Identifier: GPL-3.0-or-later
// Copies the body of a checked region, with the regions and variables that are inside it.
#ifndef OMP_LITE_IR_COPY_H
#define OMP_LITE_IR_COPY_H

// Maps each tree to its copy. What is evaluated or declared outside the body must map to itself.
typedef hash_map<tree, tree> tree_copies;

// For a walk of the code outside: if `t` is or declares such a thing, maps that to itself.
void keep_in_copies(tree_copies *copies, tree t);
// Why the body cannot be copied, or null if it can.
const char *obstacle_to_copy(region *r);
// The regions in the copy have the ids of their originals. The tree has then to be linked again.
tree copy_body_of(region *r, tree_copies *copies);

#endif
