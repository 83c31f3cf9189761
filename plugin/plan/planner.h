// SPDX-License-Identifier: GPL-3.0-or-later
// The planner's steps, in the order that it takes them. A region is planned before those inside it.
#ifndef OMP_LITE_PLAN_PLANNER_H
#define OMP_LITE_PLAN_PLANNER_H

// targets.c
void choose_target(region *r);
// crowds.c
void find_crowds(void);
// dependences.c
void adapt_dependences(void);
// storage.c: first which variables get copies, and later where those live.
void choose_copies(region *r);
void choose_storage(region *r);
// reduction.c
void plan_reductions(region *r);
// schedule.c
void plan_schedule(region *r);
// small-teams.c
void plan_small_team(region *r);
// results.c
void mark_results(void);

// plan.c
// Why the construct cannot use its target's in-line operations, or null if it can.
const char *obstacle_to_in_line(const region *r);
// Whether its iterations are all run by the thread that meets it, in the lanes of vectors.
bool runs_as_simd(const region *r);

#endif
