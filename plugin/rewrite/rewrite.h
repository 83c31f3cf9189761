// SPDX-License-Identifier: GPL-3.0-or-later
// Rewrites of the construct tree. Each leaves it linked.
#ifndef OMP_LITE_REWRITE_REWRITE_H
#define OMP_LITE_REWRITE_REWRITE_H

// transform.c. Replaces each stack of loop transformations with ordinary loops. It comes before
// checking, as those loops have variables of their own.
void transform_loops(void);

// These need the tree to have been checked.
void fuse_loops(void);                // fusion.c
void remove_redundant_barriers(void); // barriers.c
void show_flushes_to_sanitizer(void); // flushes.c

#endif
