// SPDX-License-Identifier: GPL-3.0-or-later
// Chooses how the iterations of a loop, or the sections of a `sections`, are shared out.
#include "gcc/bridge.h"

#include "ir/region.h"
#include "plan/plan.h"
#include "plan/planner.h"

static bool has_copy_that(const region *r, bool (*holds)(const variable *)) {
  FOR_EACH_COPY (v, r)
    if (holds(v))
      return true;
  return false;
}

static bool is_conditional(const variable *v) {
  return v->is_conditional;
}

static bool is_copied_out(const variable *v) {
  return v->sharing & (LASTPRIVATE | LINEAR);
}

static void choose_kind(const region *r, schedule_plan *s) {
  const clause *written = find_clause(r, CLAUSE_SCHEDULE), *order = find_clause(r, CLAUSE_ORDER);
  s->kind = r->directive == DIR_SECTIONS ? DYNAMIC_SCHEDULE
            : written                    ? written->schedule
                                         : STATIC_SCHEDULE;
  s->reason = written ? "the 'schedule' clause allows it" : "no clause asks for another";
  if (order && !has_modifier(order, MOD_UNCONSTRAINED) && s->kind != STATIC_SCHEDULE) {
    s->kind = STATIC_SCHEDULE;
    s->reason = "only that is sure to be reproducible";
  }
  s->is_monotonic = s->kind == STATIC_SCHEDULE || r->directive == DIR_SECTIONS ||
                    has_modifier(written, MOD_MONOTONIC) || find_clause(r, CLAUSE_ORDERED) ||
                    has_copy_that(r, is_conditional);
  s->is_nonmonotonic = !s->is_monotonic && has_modifier(written, MOD_NONMONOTONIC);
}

static const char *obstacle_to_batches(const region *r) {
  if (r->directive == DIR_SECTIONS)
    return "any free thread is to take the next section";
  if (find_clause(r, CLAUSE_ORDERED))
    return "the loop is 'ordered'";
  if (has_copy_that(r, opens_task_reduction))
    return "it has a task reduction";
  // In a batch, a thread may run other chunks after the last.
  if (has_copy_that(r, is_copied_out))
    return "a variable is to keep its last value";
  return obstacle_to_in_line(r);
}

// ---- Native kernels ----

static const char *const for_coalescing = "neighbouring threads then touch neighbouring memory";

// To find a given iteration of a nest that is not rectangular takes a search.
static bool suits_single_iterations(const region *r) {
  return r->plan->is_in_kernel && r->loops && is_rectangular(r->loops) && !has_scan(r) &&
         !find_clause(r, CLAUSE_ORDERED) && !find_clause(r, CLAUSE_DIST_SCHEDULE) &&
         !find_clause(r, CLAUSE_SCHEDULE);
}

bool suits_grid(const region *distribute, const region *loop) {
  for (const region *leaf : {distribute, loop})
    if (!is_rectangular(leaf->loops) || has_scan(leaf) || find_clause(leaf, CLAUSE_ORDERED) ||
        find_clause(leaf, CLAUSE_DIST_SCHEDULE) || has_copy_that(leaf, is_conditional) ||
        has_copy_that(leaf, opens_task_reduction))
      return false;
  const clause *written = find_clause(loop, CLAUSE_SCHEDULE);
  return !written ||
         (written->schedule == STATIC_SCHEDULE && written->value && integer_onep(written->value));
}

// Programs count on a loop with no clause to match one that says `static`.
static bool has_loop_in_blocks(const region *team) {
  for (const region *child : team->children)
    if (has_trait(child, LOOPS) && has_trait(child, WORKSHARES) && !runs_as_simd(child)
            ? find_clause(child, CLAUSE_SCHEDULE) && !clause_value(child, CLAUSE_SCHEDULE)
            : !has_trait(child, NEW_TEAM) && has_loop_in_blocks(child))
      return true;
  return false;
}

static void share_among_teams(const region *r, schedule_plan *s) {
  *s = {AMONG_TEAMS, "the teams cannot ask each other", STATIC_SCHEDULE, true, false};
  const region *inner = combined_inner(r);
  const region *loop = inner && inner->directive == DIR_PARALLEL ? combined_inner(inner) : r;
  if (r->plan->is_replicated && inner && suits_grid(r, loop))
    *s = {loop == r ? ACROSS_GRID : LEFT_TO_GRID, for_coalescing, STATIC_SCHEDULE, true, false};
  else if (!inner && suits_single_iterations(r))
    s->method = ONE_IN_TURN;
}

static bool share_in_kernel(const region *r, schedule_plan *s) {
  const region *outer = composite_outer(r), *team = innermost(r, DIR_PARALLEL);
  if (outer && outer->plan->schedule.method == LEFT_TO_GRID)
    s->method = ACROSS_GRID;
  else if (suits_single_iterations(r) && team && !has_loop_in_blocks(team))
    s->method = ONE_IN_TURN;
  else
    return false;
  s->reason = for_coalescing;
  return true;
}

// ---- All constructs ----

static void share_among_threads(const region *r, schedule_plan *s) {
  choose_kind(r, s);
  if (share_in_kernel(r, s))
    return;
  if (s->kind == STATIC_SCHEDULE && !find_clause(r, CLAUSE_ORDERED)) {
    s->method = COMPUTED_IN_LINE;
    return;
  }
  const char *obstacle = obstacle_to_batches(r);
  s->method = obstacle ? CALL_PER_CHUNK : CHUNKS_IN_LINE;
  s->reason = obstacle ?: "a thread can take several for one call";
}

void plan_schedule(region *r) {
  schedule_plan *s = &r->plan->schedule;
  if (r->directive == DIR_DISTRIBUTE)
    share_among_teams(r, s);
  else if (r->directive == DIR_TASKLOOP)
    *s = {AS_TASKS, "it is a 'taskloop'", DYNAMIC_SCHEDULE, false, false};
  else if (r->directive == DIR_FOR && has_scan(r))
    *s = {TWO_PASSES, "each thread needs the totals of those before it", STATIC_SCHEDULE, true,
          false};
  else if (r->directive == DIR_SECTIONS || (has_trait(r, LOOPS) && !runs_as_simd(r)))
    share_among_threads(r, s);
}
