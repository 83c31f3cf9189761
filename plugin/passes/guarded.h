// SPDX-License-Identifier: GPL-3.0-or-later
// What the parts of guarded.c's pass share.
#ifndef OMP_LITE_PASSES_GUARDED_H
#define OMP_LITE_PASSES_GUARDED_H

// An innermost loop that is to run only if a test before it, its guard, holds.
struct guarded_loop {
  class loop *loop;
  auto_vec<gimple *> statements; // Each comes after those that dominate it.
  hash_set<gimple *> invariants; // Those that addresses need, and that only a store could change.
  // The exit test is at the bottom, so what it shares with the body comes round in a PHI.
  auto_vec<gphi *> carried_invariants, carried_indices;
  bool has_invariant_load, has_narrow_index;

  gcond *guard;
  tree condition; // What the guard is to test, so far.
  tree last_turn; // The number of the last iteration, from 0, as a `sizetype`.
};

// The guard also tests that `last_turn` has no more bits than this, and no index or stride that it
// is multiplied by has more. So no product overflows.
static inline unsigned half_word_bits(void) {
  return TYPE_PRECISION(sizetype) / 2;
}

static inline tree first_value(const class loop *loop, gphi *phi) {
  return PHI_ARG_DEF_FROM_EDGE(phi, loop_preheader_edge(loop));
}

static inline tree next_value(const class loop *loop, gphi *phi) {
  return PHI_ARG_DEF_FROM_EDGE(phi, loop_latch_edge(loop));
}

// guarded.c
// Has every use of `value` use `other`. It folds nothing, so the listed statements stay.
void use_instead(tree value, tree other);
void require(guarded_loop *g, tree condition);
// Computes `expr` before the guard.
tree before_guard(const guarded_loop *g, tree expr);

// linear.c
bool is_in_every_turn(const class loop *loop, const gimple *stmt);
// Lists the statements, and says whether the loop would have a known length and strides if no store
// changed its invariants and no index wrapped.
bool survey_loop(guarded_loop *g);

// invariant-loads.c. Each may fail, and the guard must then be false.
bool hoist_invariants(guarded_loop *g, vec<tree> *loads);
bool require_unchanged(guarded_loop *g, const vec<tree> &loads);

// narrow-indices.c
struct widened_index {
  tree narrow, first, step, wide;
};
// The narrow value that `stmt` extends, if it does.
tree extended_by(const gimple *stmt);
bool may_wrap(class loop *loop, tree narrow);
void widen_indices(guarded_loop *g, vec<widened_index> *indices);
void require_no_wrap(guarded_loop *g, const vec<widened_index> &indices);

#endif
