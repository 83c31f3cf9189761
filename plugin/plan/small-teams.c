// SPDX-License-Identifier: GPL-3.0-or-later
// What the runtime can be told of a `parallel for`, to choose fewer threads when it is small.
// passes/turns.c finds out whether it may.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "emit/emit.h"
#include "options/options.h"
#include "plan/plan.h"
#include "plan/planner.h"

// The loop construct that is all of a parallel region's body.
static const region *only_loop(const region *team) {
  const region *loop = team->first == team->last ? team->first : NULL;
  return loop && (loop->directive == DIR_FOR || loop->directive == DIR_LOOP) &&
                 !runs_as_simd(loop) && !composite_outer(loop)
             ? loop
             : NULL;
}

// ---- The trip count ----

static tree find_unknown(tree *slot, int *descend, void *team) {
  tree t = *slot;
  *descend = EXPR_P(t);
  if (!is_variable(t))
    return TREE_SIDE_EFFECTS(t) || VL_EXP_CLASS_P(t) ? t : NULL_TREE;
  const variable *v = find_variable((const region *)team, t);
  // A constructor may make a copy that differs.
  bool is_same_outside = v && (v->sharing == SHARED ||
                               (v->sharing == FIRSTPRIVATE && is_gimple_reg_type(object_type(t))));
  return is_same_outside && !TREE_THIS_VOLATILE(t) ? NULL_TREE : t;
}

// The distance between the bounds will do. Every thread is about to evaluate those anyway.
static tree estimate_trips(region *team, const loop_nest *nest) {
  loop_header header = nest->headers[0];
  if (nest->headers.length() > 1 || TREE_CODE(header.step) != INTEGER_CST ||
      walk_tree(&header.lower.offset, find_unknown, team, NULL) ||
      walk_tree(&header.upper.offset, find_unknown, team, NULL))
    return NULL_TREE;
  tree distance =
      binary(MINUS_EXPR, fold_convert(COUNT_TYPE, header.upper.offset), header.lower.offset);
  return fold_build1(ABSU_EXPR, COUNT_TYPE, fold_convert(signed_type_for(COUNT_TYPE), distance));
}

// ---- The size of the team ----

// Whether an iteration could tell from it which others its thread has run. One that starts unset
// can count only on the iteration just before, which a team of one keeps with it.
static bool remembers_iterations(const variable *v) {
  if (!(v->sharing & PRIVATISED) || v->is_iterator)
    return false;
  tree type = object_type(v->decl);
  if (v->sharing & (REDUCTION | LINEAR))
    return true;
  if (v->sharing & FIRSTPRIVATE)
    return v->written || TREE_ADDRESSABLE(v->decl) || by_reference(v->decl) ||
           !is_gimple_reg_type(type);
  return !is_gimple_reg_type(strip_array_types(type)) ||
         (lang_GNU_Fortran() && POINTER_TYPE_P(type));
}

// With unsafe mathematics, a vector loop and its remainder may give different bits.
static bool suits_one_thread(const region *team, const region *loop) {
  for (const region *leaf = team; leaf; leaf = leaf == team ? loop : combined_inner(leaf))
    for (const variable *v : leaf->variables)
      if (remembers_iterations(v))
        return false;
  return team->is_combined && !clause_value(loop, CLAUSE_SCHEDULE) &&
         !flag_unsafe_math_optimizations;
}

void plan_small_team(region *r) {
  const region *loop = r->directive == DIR_PARALLEL && optimize ? only_loop(r) : NULL;
  if (!loop || !r->plan->target->in_line || has_option(OPTION_NO_SMALL_TEAMS))
    return;
  r->plan->trips = estimate_trips(r, loop->loops);
  r->plan->suits_one_thread = suits_one_thread(r, loop);
}
