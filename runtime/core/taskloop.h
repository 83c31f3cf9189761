// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The steps of a taskloop, in the order in which they are taken.
#ifndef OMP_LITE_CORE_TASKLOOP_H
#define OMP_LITE_CORE_TASKLOOP_H

#include "core/team.h"

struct taskloop {
  struct task_request request;
  struct iterations iterations;
  uint64_t length, longer;      // Each task has `length` iterations; the first `longer` one more.
  uint64_t tasks, unit;         // Ranges count in units of several tasks if there are very many.
  _Atomic(struct job *) halves; // The jobs whose payloads hold ranges, until the loop ends.
  uint64_t bounds[2];           // Of the task that taskloop_task last described.
};

// The tasks that one thread is working through. A thief takes half of those that are left.
struct task_range {
  atomic_u64 units; // The end << 32 | the next.
  struct taskloop *loop;
};

// Opens the loop's taskgroup, with its reductions. The caller ends it.
void taskloop_begin_group(struct member *self, const struct task_request *request);
// Sets `tasks`, and makes `request` that of one task. Until then it has the TASKLOOP_ flags, which
// say whether `amount` is a grain size or a number of tasks.
void taskloop_divide(struct taskloop *loop, uint64_t amount, unsigned team_size);
// Runs the tasks of a loop that has a taskgroup from `whole`, which must last as long as the group.
// If that returns false, the caller creates each of them from taskloop_task instead.
bool taskloop_split(struct member *self, struct taskloop *loop, struct task_range *whole);
// The request is valid until the next call.
const struct task_request *taskloop_task(struct taskloop *loop, uint64_t number);
// After the taskgroup has ended.
void taskloop_free(struct member *self, struct taskloop *loop);

#endif
