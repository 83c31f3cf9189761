// SPDX-License-Identifier: GPL-3.0-or-later
// Choosing by context selector, for `declare variant`, `dispatch` and `metadirective`.
#ifndef OMP_LITE_VARIANTS_VARIANTS_H
#define OMP_LITE_VARIANTS_VARIANTS_H

struct alternative {
  tree selector; // None for the fallback.
  tree choice;
  tree condition; // What is left to test at run time.
  offset_int score;
};

// What adjust_args and append_args ask of a variant's callers.
struct argument_changes {
  tree device_pointers, device_addresses; // Lists of positions.
  unsigned kept;                          // How many arguments come before those appended.
  tree appended;                          // A list of (interop types, preferences).
};

// context.c
// Leaves those that may apply inside `r`, in the order to try them. None follows one that is sure.
// `all_suit_host` says that the host's compiler can take a device's choice too.
void rank_alternatives(vec<alternative> *alternatives, const region *r, bool is_dispatched,
                       bool all_suit_host = false);
// A selector that does not come from GCC's parser. Its `implementation` set is taken to match.
tree make_selector(const vec<selector_trait> &traits);
// The index of the one to choose outside any construct, if all of them match there.
unsigned best_selector(const vec<tree> &selectors);
// The pass that tells each `declare simd` clone which instruction sets it has.
void answer_isa_tests(void);

// variants.c
bool has_variants(tree function);
// In a class, front/ declares a stand-in as the base. Its name goes on with the variant's.
#define MEMBER_BASE_PREFIX "__omp_lite_base_"
void add_variant(tree base, tree variant, tree selector);
// The attribute for the first of its variants, or for the one after `attribute`.
tree next_variant(tree function, tree attribute);
// The functions that a call to `base` may mean, in the order to try them. The last is sure.
void list_callees(tree base, const region *r, vec<alternative> *callees);
void list_dispatched_callees(const region *dispatch, tree base, vec<alternative> *callees);
argument_changes changes_for(tree variant);

#endif
