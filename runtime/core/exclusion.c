// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// mutexinoutset. Such tasks become ready in any order, and are kept apart only as they start: a job
// that shares an address with a running sibling parks behind it, and occupies no thread.
//
// A finishing job starts only the first of those parked behind it, and leaves it the rest of the
// line. So a long line costs one step for each job, and not one for each pair.
#include "core/team.h"

struct exclusion {
  struct job *job;
  struct exclusion *next;       // Among the team's running ones, or in a line.
  struct exclusion *line, *end; // Those parked behind it.
  size_t count;
  void *addresses[];
};

void exclusion_add(struct job *job, void *address, size_t most) {
  if (!job->exclusion) {
    job->exclusion =
        allocate_zeroed(sizeof *job->exclusion + most * sizeof address, 1, "dependences");
    job->exclusion->job = job;
  }
  job->exclusion->addresses[job->exclusion->count++] = address;
}

static bool conflict(const struct exclusion *a, const struct exclusion *b) {
  if (load_relaxed(&a->job->parent) != load_relaxed(&b->job->parent))
    return false;
  for (size_t i = 0; i < a->count; i++)
    for (size_t j = 0; j < b->count; j++)
      if (a->addresses[i] == b->addresses[j])
        return true;
  return false;
}

static void park(struct exclusion *mine, struct exclusion *running) {
  *(running->line ? &running->end->next : &running->line) = mine;
  running->end = mine->line ? mine->end : mine;
  mine->next = mine->line;
  mine->line = NULL;
}

NOINLINE bool exclusion_begin(struct job *job) {
  struct team *team = job->home->team;
  struct exclusion *mine = job->exclusion;
  mutex_lock(&team->lock);
  struct exclusion *running = team->exclusions;
  while (running && !conflict(mine, running))
    running = running->next;
  if (running) {
    park(mine, running);
  } else {
    mine->next = team->exclusions;
    team->exclusions = mine;
  }
  mutex_unlock(&team->lock);
  return !running;
}

NOINLINE struct job *exclusion_end(struct job *job) {
  struct team *team = job->home->team;
  struct exclusion *mine = job->exclusion, **link = &team->exclusions;
  mutex_lock(&team->lock);
  while (*link != mine)
    link = &(*link)->next;
  *link = mine->next;
  mutex_unlock(&team->lock);
  struct exclusion *first = mine->line;
  if (first) {
    first->line = first->next;
    first->end = mine->end;
  }
  free(mine);
  return first ? first->job : NULL;
}
