// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Dependences between generations, which `transparent` tasks allow.
//
// A `household` is a task that is transparent or has such a child, as the parent of its children.
// Households that are joined by transparent tasks form a family, in which each unfinished task with
// dependences is listed as a `relative`. Siblings are put in order by their parent's table, as
// ever. A job that has passed that then looks in the list for an earlier relative of another
// household that it conflicts with, and parks behind it, until there is none. By then its exporting
// predecessors are complete, so all the children that they export have been listed.
#ifndef OMP_LITE_CORE_FAMILY_H
#define OMP_LITE_CORE_FAMILY_H

#include "core/depend_list.h"
#include "core/team.h"

struct household;
struct relative;

// ---- family.c ----

// For a task that is not itself transparent.
struct household *household_found(struct job *parent);
// Its task has ended.
void household_let_go(struct household *household);
// Whether its task was created with OMP_LITE_TASK_TRANSPARENT.
bool household_is_transparent(const struct household *household);
// Whether the household's children may be waiting for a job that is ready.
bool household_may_need(const struct household *household, const struct job *job);

// How many relatives are listed in the family of a task that has a household.
uint64_t family_size(const struct task *task);
// Lists a new child, whose `flags` say whether it is transparent.
void relative_add(struct household *household, struct job *job, const struct depend_list *list,
                  unsigned flags);
// For a job that has nothing to wait for in other households.
void relative_clear(struct relative *relative);
// Returns false if it has parked the job, which is then scheduled again.
bool relative_may_start(struct member *self, struct relative *relative);
// Its task is now the current one.
void relative_begin(struct member *self, struct relative *relative);
void relative_complete(struct relative *relative);
// Parks a job that stands for a wait, and so has no function, behind a relative that a new child
// would follow. That resets its `blockers`. Returns false if there is none.
bool household_block(struct household *household, struct job *marker,
                     const struct depend_list *list);

// ---- depend.c ----

// NULL if the task has none.
struct household *household_of(const struct task *task);
// Gives the current task one, or if that is NULL makes it the head of a family unless it is in one.
void dependences_join_family(struct member *self, struct household *household);

// ---- exclusion.c ----

// NULL if the job is not listed.
struct relative *relative_of(const struct job *job);
void job_set_relative(struct job *job, struct relative *relative);

#endif
