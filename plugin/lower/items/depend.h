// SPDX-License-Identifier: GPL-3.0-or-later
// The depend and affinity clauses.
#ifndef OMP_LITE_LOWER_ITEMS_DEPEND_H
#define OMP_LITE_LOWER_ITEMS_DEPEND_H

// Returns the array for the runtime, or nothing if there are no dependences. `heap` gets what to
// give free_buffer after the call.
tree build_dependences(region *r, tree *heap);

#endif
