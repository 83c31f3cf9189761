// SPDX-License-Identifier: GPL-3.0-or-later
// Choosing by context selector, for `declare variant` and `metadirective`.
#ifndef OMP_LITE_CONTEXT_H
#define OMP_LITE_CONTEXT_H

struct alternative {
  tree selector; // None for the fallback.
  tree choice;
  tree condition; // What is left to test at run time.
  offset_int score;
};

// Leaves those that may apply inside `r`, in the order to try them. None follows one that is sure.
void rank_alternatives(vec<alternative> *alternatives, const region *r, bool is_dispatched);

#endif
