// SPDX-License-Identifier: GPL-3.0-or-later
// Loop transformations. Analysis has each stack of them rewritten as it meets it, so that sharing
// and lowering see only ordinary loops.
#ifndef OMP_LITE_REWRITE_REWRITE_H
#define OMP_LITE_REWRITE_REWRITE_H

struct region;

// Both return whether they rewrote the statement, which is then to be read afresh.
// For a transformation that no loop construct applies to.
bool replace_transformation(tree *slot, region *outer);
// For a loop construct whose leaves are adjacent, and some of whose loops are generated.
bool supply_generated_loops(tree *slot, region *outer);

// For the gimplifier's hook: makes a second copy of a tile's loops, for when the tile is full.
gimplify_status copy_full_tile(tree *expr, gimple_seq *before);
// A pass, for when the function has its loop tree.
void silence_full_tiles(void);

#endif
