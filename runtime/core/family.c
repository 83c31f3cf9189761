// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Households and relatives, which family.h explains.
#include "core/family.h"

#include "core/wait.h"

enum { BUCKETS = 256 };

// One dependence of a relative.
struct mention {
  void *address; // NULL for omp_all_memory.
  enum access access;
  struct relative *relative;
  struct mention *next, **link; // In its bucket, newest first.
};

struct family {
  struct mutex lock; // For the buckets, and the jobs that are parked.
  atomic_ulong relatives;
  struct mention *buckets[BUCKETS];
};

// Where a task is in the order of the program.
struct birth {
  struct household *household;
  uint64_t number;
};

struct household {
  struct family *family;
  struct birth birth; // Of its task. It has no household at the head of the family.
  const struct job *job;
  bool imports, exports;
  uint64_t children;
  atomic_uint holds; // Its task's, and those of its relatives and inner households.
};

struct relative {
  struct job *job;
  struct birth birth;
  unsigned flags;
  bool is_clear;
  bool holds_back_siblings;
  struct job *parked;
  size_t count;
  struct mention mentions[];
};

// ---- Households ----

static struct household *household_create(struct family *family, struct birth birth,
                                          const struct job *job, unsigned flags) {
  struct household *household = allocate(sizeof *household, 1, "dependences");
  *household = (struct household){
      family, birth, job, flags & OMP_LITE_TASK_IMPORTS, flags & OMP_LITE_TASK_EXPORTS, .holds = 1};
  if (birth.household)
    atomic_fetch_add(&birth.household->holds, 1);
  return household;
}

struct household *household_found(struct job *parent) {
  store_relaxed(&parent->home->team->has_had_family, true);
  return household_create(allocate_zeroed(sizeof(struct family), 1, "dependences"),
                          (struct birth){0}, parent, 0);
}

void household_let_go(struct household *household) {
  while (household && atomic_fetch_sub(&household->holds, 1) == 1) {
    struct household *outer = household->birth.household;
    if (!outer)
      free(household->family);
    free(household);
    household = outer;
  }
}

bool household_is_transparent(const struct household *household) {
  return household->birth.household;
}

// Whether `earlier` is a preceding dependence-compatible task of `later`. OpenMP also asks that the
// exporting task be a predecessor, so this may order two tasks whose dependences conflict although
// it need not.
static bool precedes(struct birth earlier, struct birth later) {
  for (;; later = later.household->birth) {
    struct birth exported = earlier;
    while (exported.household != later.household && exported.household->exports)
      exported = exported.household->birth;
    if (exported.household == later.household)
      return exported.number < later.number;
    if (!later.household->imports)
      return false;
  }
}

// A job that is not listed was made before its parent had a household.
bool household_may_need(const struct household *household, const struct job *job) {
  if (!job->has_dependences)
    return false;
  const struct relative *relative = relative_of(job);
  if (relative)
    return precedes(relative->birth, (struct birth){(struct household *)household, UINT64_MAX});
  while (household->imports)
    household = household->birth.household;
  return load_relaxed(&job->parent) == household->job;
}

// ---- The list ----

uint64_t family_size(const struct task *task) {
  return load_relaxed(&household_of(task)->family->relatives);
}

static struct mention **bucket_of(struct family *family, const void *address) {
  return &family->buckets[(hash_address(address) >> 32) % BUCKETS];
}

// mutexinoutset keeps only siblings apart, so between households it keeps their order.
static bool conflict(const struct mention *a, const struct mention *b) {
  if (is_all_memory(a->address, a->access) || is_all_memory(b->address, b->access))
    return true;
  return a->address == b->address &&
         (a->access != b->access || a->access == ACCESS_OUT || a->access == ACCESS_MUTEX);
}

static struct relative *blocker_in(const struct mention *bucket, const struct mention *mine,
                                   struct birth birth) {
  for (const struct mention *other = bucket; other; other = other->next)
    if (conflict(mine, other) &&
        (other->relative->birth.household != birth.household ||
         other->relative->holds_back_siblings) &&
        precedes(other->relative->birth, birth))
      return other->relative;
  return NULL;
}

// The lock is held. Returns whether it has parked the job.
static bool park(struct job *job, const struct mention *mine, struct birth birth) {
  struct family *family = birth.household->family;
  struct relative *blocker = blocker_in(*bucket_of(family, mine->address), mine, birth);
  if (!blocker)
    blocker = blocker_in(*bucket_of(family, NULL), mine, birth);
  for (int i = 0; !blocker && is_all_memory(mine->address, mine->access) && i < BUCKETS; i++)
    blocker = blocker_in(family->buckets[i], mine, birth);
  if (blocker) {
    job->next = blocker->parked;
    blocker->parked = job;
  }
  return blocker;
}

// An exporting task with no dependences is nobody's predecessor, but OpenMP would allow it to run
// at once, and programs count on what it then exports. So all later relatives wait for its
// statement.
void relative_add(struct household *household, struct job *job, const struct depend_list *list,
                  unsigned flags) {
  struct family *family = household->family;
  bool is_bare = !list->count && flags & OMP_LITE_TASK_EXPORTS && !(flags & TASK_DETACH);
  struct depend_list all_memory = {(void *[]){NULL}, 1, 1, 1, 1};
  if (is_bare)
    list = &all_memory;
  struct relative *relative =
      allocate(sizeof *relative + list->count * sizeof *relative->mentions, 1, "dependences");
  *relative = (struct relative){job,
                                {household, household->children++},
                                flags,
                                .is_clear = is_bare,
                                .holds_back_siblings = is_bare,
                                .count = list->count};
  atomic_fetch_add(&household->holds, 1);
  atomic_fetch_add(&family->relatives, 1);
  job_set_relative(job, relative);
  mutex_lock(&family->lock);
  for (size_t i = 0; i < list->count; i++) {
    struct mention *mention = &relative->mentions[i];
    mention->address = list_item(list, i, &mention->access);
    mention->relative = relative;
    mention->link = bucket_of(family, mention->address);
    if ((mention->next = *mention->link))
      mention->next->link = &mention->next;
    *mention->link = mention;
  }
  mutex_unlock(&family->lock);
}

void relative_clear(struct relative *relative) {
  relative->is_clear = true;
}

bool relative_may_start(struct member *self, struct relative *relative) {
  if (relative->is_clear)
    return true;
  struct family *family = relative->birth.household->family;
  bool is_parked = false;
  mutex_lock(&family->lock);
  for (size_t i = 0; i < relative->count && !is_parked; i++)
    is_parked = park(relative->job, &relative->mentions[i], relative->birth);
  relative->is_clear = !is_parked;
  mutex_unlock(&family->lock);
  self->queue.has_blocked |= is_parked && !self->queue.max;
  return !is_parked;
}

bool household_block(struct household *household, struct job *marker,
                     const struct depend_list *list) {
  bool is_parked = false;
  store_relaxed(&marker->blockers, 1);
  mutex_lock(&household->family->lock);
  for (size_t i = 0; i < list->count && !is_parked; i++) {
    struct mention mention = {0};
    mention.address = list_item(list, i, &mention.access);
    is_parked = park(marker, &mention, (struct birth){household, household->children});
  }
  mutex_unlock(&household->family->lock);
  return is_parked;
}

void relative_begin(struct member *self, struct relative *relative) {
  if (!(relative->flags & OMP_LITE_TASK_TRANSPARENT))
    return;
  dependences_join_family(self, household_create(relative->birth.household->family, relative->birth,
                                                 relative->job, relative->flags));
  if (relative->flags & OMP_LITE_TASK_IMPORTS) // Its children may wait for any of these.
    share_own_jobs(self);
}

void relative_complete(struct relative *relative) {
  struct family *family = relative->birth.household->family;
  mutex_lock(&family->lock);
  for (const struct mention *m = relative->mentions; m < relative->mentions + relative->count; m++)
    if ((*m->link = m->next))
      m->next->link = m->link;
  mutex_unlock(&family->lock);
  for (struct job *job = relative->parked, *next; job; job = next) {
    struct member *waiter = job->home;
    next = job->next;
    if (job->fn) {
      schedule(NULL, job);
    } else {
      atomic_store(&job->blockers, 0);
      wake(waiter);
    }
  }
  atomic_fetch_sub(&family->relatives, 1);
  household_let_go(relative->birth.household);
  free(relative);
}
