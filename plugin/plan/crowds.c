// SPDX-License-Identifier: GPL-3.0-or-later
// Finds the functions, of the user's and of ours, that are to have more than CROWD constructs.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "plan/plan.h"
#include "plan/planner.h"

// The region whose closure `r`'s body goes into. Null stands for the user's function.
static const region *owner_of(const region *r) {
  return innermost_with(r, NEW_TEAM | DEFERS);
}

static void add_load(hash_map<const plan *, unsigned> *loads, const region *r) {
  unsigned reductions = 0;
  for (const variable *v : r->variables)
    reductions += (v->sharing & REDUCTION) != 0;
  if (reductions > CROWD)
    loads->get_or_insert(plan_of(owner_of(r))) += reductions;
  else if (has_trait(r, LOOPS | WORKSHARES) && !composite_outer(r))
    loads->get_or_insert(plan_of(owner_of(r)))++;
  else if (r->directive == DIR_TASK)
    loads->get_or_insert(plan_of(owner_of(r->outer)))++;
}

void find_crowds(void) {
  hash_map<const plan *, unsigned> loads;
  for (const region *r : function_tree.regions)
    add_load(&loads, r);
  function_tree.plan->is_crowded = loads.get_or_insert(function_tree.plan) > CROWD;
  for (region *r : function_tree.regions)
    r->plan->is_crowded = loads.get_or_insert(plan_of(owner_of(r))) > CROWD;
}
