// SPDX-License-Identifier: GPL-3.0-or-later
// Takes the planner's steps, and makes the small decisions that need no file of their own.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "plan/plan.h"
#include "plan/planner.h"

bool runs_as_simd(const region *r) {
  return r->directive == DIR_SIMD || (r->directive == DIR_LOOP && r->binding == BIND_THREAD);
}

// ---- The ends of worksharing constructs ----

// The end of a combined `parallel` follows at once, and is a barrier itself. Fortran's
// `parallel workshare` is combined too, but with any number of constructs.
static bool ends_its_region(const region *r) {
  return r->ends_region || (r->outer && r->outer->directive == DIR_PARALLEL &&
                            r->outer->is_combined && r->outer->children.length() == 1);
}

static bool ends_with_barrier(const region *r) {
  FOR_EACH_COPY (v, r)
    if (is_task_reduction(v))
      return true;
  // Otherwise a thread could go on to cancel the region while others are still reducing.
  if (has_team_reductions(r) && cancellable_parallel(r))
    return true;
  return !find_clause(r, CLAUSE_NOWAIT) && !r->plan->ends_region;
}

static void plan_ending(region *r) {
  if (r->directive == DIR_SINGLE) {
    r->plan->ends_region = r->ends_region;
    r->plan->ends_with_barrier =
        find_clause(r, CLAUSE_COPYPRIVATE) || !(find_clause(r, CLAUSE_NOWAIT) || r->ends_region);
  } else if (has_trait(r, WORKSHARES) || r->directive == DIR_LOOP) {
    r->plan->ends_region = ends_its_region(r);
    r->plan->ends_with_barrier = ends_with_barrier(r);
  }
}

// ---- In-line operations ----

static const char *obstacle_in_file(const target *runtime) {
  if (!runtime->in_line)
    return "libgomp has no other way";
  if (!optimize || optimize_size)
    return "the code is not optimised for speed";
  return flag_sanitize & SANITIZE_THREAD ? "ThreadSanitizer must see every chunk" : NULL;
}

const char *obstacle_to_in_line(const region *r) {
  const plan *around = plan_of(r->outer);
  bool is_crowded = r->directive == DIR_TASK ? around->is_crowded : r->plan->is_crowded;
  return obstacle_in_file(around->target)
             ?: is_crowded ? "its function has very many constructs"
                           : NULL;
}

// Elsewhere the clause is a hint.
static bool uses_pool(const region *r) {
  if (!r->plan->target->has_free_agents)
    return false;
  if (r->directive != DIR_TASKGROUP)
    return find_clause(r, CLAUSE_THREADSET);
  for (const region *task : function_tree.regions)
    for (const region *outer = task->outer; outer && find_clause(task, CLAUSE_THREADSET);
         outer = outer->outer)
      if (outer == r)
        return true;
  return false;
}

static bool is_transparent(const region *r) {
  if (r->directive == DIR_TASKWAIT)
    return r->outer && r == r->outer->children.last() && is_transparent(r->outer);
  return r->plan->target->has_transparent_tasks && find_clause(r, CLAUSE_TRANSPARENT);
}

static bool may_be_called_directly(const region *task) {
  FOR_EACH_COPY (v, task)
    if (v->plan->is_made_with_task)
      return false;
  return !find_clause(task, CLAUSE_DEPEND) && !find_clause(task, CLAUSE_DETACH) &&
         !find_clause(task, CLAUSE_PRIORITY);
}

static bool is_in_line(const region *r) {
  switch (r->directive) {
  case DIR_TASK: return !obstacle_to_in_line(r) && !r->plan->uses_pool && may_be_called_directly(r);
  case DIR_TASKWAIT: return !obstacle_in_file(r->plan->target) && !r->clauses;
  case DIR_SINGLE: return !obstacle_to_in_line(r);
  default: return false;
  }
}

// ---- Teams and warps ----

static bool only_forks(const region *teams) {
  const region *inner = teams->first == teams->last ? teams->first : NULL;
  if (inner && inner->directive == DIR_DISTRIBUTE)
    inner = combined_inner(inner);
  return inner && inner->directive == DIR_PARALLEL && !find_clause(inner, CLAUSE_NUM_THREADS);
}

static bool tries_warp(const region *r) {
  return r->plan->target->is_device && !r->plan->target->has_kernels && optimize && !has_scan(r) &&
         !clause_value(r, CLAUSE_ORDERED) && (r->directive == DIR_SIMD || r->directive == DIR_LOOP);
}

// ---- The function ----

static void plan_construct(region *r) {
  refuse_extensions(r);
  if (r->directive == DIR_TARGET && r->plan->target->has_kernels)
    plan_kernel(r);
  plan_ending(r);
  plan_reductions(r);
  choose_storage(r);
  plan_schedule(r);
  r->plan->is_transparent = is_transparent(r);
  r->plan->uses_pool = uses_pool(r);
  r->plan->is_in_line = is_in_line(r);
  r->plan->only_forks = r->directive == DIR_TEAMS && only_forks(r);
  r->plan->tries_warp = tries_warp(r);
  plan_small_team(r);
}

void plan_constructs(void) {
  for (region *r : function_tree.regions) {
    r->plan = NEW(plan);
    choose_target(r);
  }
  find_crowds();
  adapt_dependences();
  for (region *r : function_tree.regions)
    choose_copies(r);
  for (region *r : function_tree.regions)
    plan_construct(r);
  plan_graphs();
  mark_results();
}
