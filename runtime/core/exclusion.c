// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// mutexinoutset. Such tasks become ready in any order, and are kept apart only as they start: a job
// that shares an address with a running sibling parks behind it, and occupies no thread.
//
// A finishing job starts only the first of those parked behind it, and leaves it the rest of the
// line. So a long line costs one step for each job, and not one for each pair.
//
// A running job has a claim on each of its addresses, listed in the stripe that the address hashes
// to. It locks only its own stripes, so jobs with nothing in common seldom meet.
#include "core/family.h"

struct claim {
  void *address;
  struct exclusion *owner;
  struct claim *next;
};

struct exclusion {
  struct job *job;
  struct exclusion *next;       // In a line.
  struct exclusion *line, *end; // Those parked behind it.
  struct mutex line_lock;       // They may come through different stripes.
  uint64_t stripes;             // A bit for each.
  struct relative *relative;    // Kept here, so that one test finds any job that may be parked.
  size_t count;
  struct claim claims[];
};

_Static_assert(STRIPES <= 64, "a set of stripes is one word");

static struct stripe *stripe_of(const struct team *team, const void *address) {
  return &team->stripes[(hash_address(address) >> 58) % team->stripe_count];
}

static struct exclusion *exclusion_of(struct job *job, size_t most) {
  if (!job->exclusion) {
    job->exclusion =
        allocate_zeroed(sizeof *job->exclusion + most * sizeof(struct claim), 1, "dependences");
    job->exclusion->job = job;
  }
  return job->exclusion;
}

struct relative *relative_of(const struct job *job) {
  return job->exclusion ? job->exclusion->relative : NULL;
}

void job_set_relative(struct job *job, struct relative *relative) {
  exclusion_of(job, 0)->relative = relative;
}

void exclusion_add(struct job *job, void *address, size_t most) {
  struct exclusion *mine = exclusion_of(job, most);
  const struct team *team = job->home->team;
  ASSERT(mine->count < most);
  mine->claims[mine->count++] = (struct claim){address, mine, NULL};
  mine->stripes |= UINT64_C(1) << (stripe_of(team, address) - team->stripes);
}

// Always in the same order, so that two jobs cannot wait for each other.
static void for_each_lock(const struct team *team, uint64_t stripes, void (*act)(struct mutex *)) {
  for (; stripes; stripes &= stripes - 1)
    act(&team->stripes[__builtin_ctzl(stripes)].lock);
}

static struct exclusion *find_conflict(const struct team *team, const struct exclusion *mine) {
  for (const struct claim *wanted = mine->claims; wanted < mine->claims + mine->count; wanted++)
    for (struct claim *held = stripe_of(team, wanted->address)->claims; held; held = held->next)
      if (held->address == wanted->address &&
          load_relaxed(&held->owner->job->parent) == load_relaxed(&mine->job->parent))
        return held->owner;
  return NULL;
}

static void park(struct exclusion *mine, struct exclusion *running) {
  ASSERT(mine != running);
  mutex_lock(&running->line_lock);
  *(running->line ? &running->end->next : &running->line) = mine;
  running->end = mine->line ? mine->end : mine;
  mine->next = mine->line;
  mine->line = NULL;
  mutex_unlock(&running->line_lock);
}

NOINLINE bool exclusion_begin(struct job *job) {
  const struct team *team = job->home->team;
  struct exclusion *mine = job->exclusion;
  uint64_t stripes = mine->stripes;
  for_each_lock(team, stripes, mutex_lock);
  struct exclusion *running = find_conflict(team, mine);
  if (running)
    park(mine, running);
  else
    for (struct claim *claim = mine->claims; claim < mine->claims + mine->count; claim++) {
      struct stripe *stripe = stripe_of(team, claim->address);
      claim->next = stripe->claims;
      stripe->claims = claim;
    }
  for_each_lock(team, stripes, mutex_unlock);
  return !running;
}

NOINLINE struct job *exclusion_end(struct job *job) {
  const struct team *team = job->home->team;
  struct exclusion *mine = job->exclusion;
  for_each_lock(team, mine->stripes, mutex_lock);
  for (struct claim *claim = mine->claims + mine->count; claim-- > mine->claims;) {
    struct claim **link = &stripe_of(team, claim->address)->claims;
    while (*link != claim)
      link = &(*link)->next;
    *link = claim->next;
  }
  for_each_lock(team, mine->stripes, mutex_unlock);
  struct exclusion *first = mine->line;
  if (first) {
    first->line = first->next;
    first->end = mine->end;
  }
  if (mine->relative)
    relative_complete(mine->relative);
  free(mine);
  return first ? first->job : NULL;
}
