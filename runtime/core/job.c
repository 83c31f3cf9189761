// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Jobs: the slabs that they come from, and the tree that counts them, which task.h explains.
#include "core/pool.h"
#include "core/wait.h"

// ---- Slabs. Each member allocates from its own, and others hand back what they finish. ----

enum { JOBS_PER_BLOCK = 32, RETURN_BATCH = 16 };

static NOINLINE struct job *more_jobs(struct member *self) {
  if (load_relaxed(&self->slab.returned))
    return atomic_exchange(&self->slab.returned, NULL);
  struct job *block = allocate_zeroed(JOBS_PER_BLOCK * sizeof *block, CACHE_LINE, "tasks");
  block->next = self->slab.blocks; // The first job of a block only links the blocks.
  self->slab.blocks = block;
  for (int i = 1; i < JOBS_PER_BLOCK; i++) {
    block[i].home = self;
    block[i].next = i + 1 < JOBS_PER_BLOCK ? &block[i + 1] : NULL;
  }
  return &block[1];
}

struct job *job_allocate(struct member *self) {
  struct job *job = likely(self->slab.free) ? self->slab.free : more_jobs(self);
  self->slab.free = job->next;
  return job;
}

static void hand_back(struct job *first, struct job *last) {
  ASSERT(first->home == last->home);
  _Atomic(struct job *) *list = &first->home->slab.returned;
  struct job *head = load_relaxed(list);
  do
    last->next = head;
  while (!atomic_compare_exchange_weak(list, &head, first));
}

static NOINLINE void free_elsewhere(struct member *self, struct job *job) {
  if (!self) {
    hand_back(job, job);
    return;
  }
  struct job *batch = self->slab.outgoing;
  if (batch && (batch->home != job->home || self->slab.outgoing_count == RETURN_BATCH)) {
    hand_back(batch, self->slab.outgoing_last);
    batch = NULL;
  }
  if (!batch) {
    self->slab.outgoing_last = job;
    self->slab.outgoing_count = 0;
  }
  job->next = batch;
  self->slab.outgoing = job;
  self->slab.outgoing_count++;
}

void job_free(struct member *self, struct job *job) {
  if (likely(self && job->home == self)) {
    job->next = self->slab.free;
    self->slab.free = job;
  } else {
    free_elsewhere(self, job);
  }
}

void job_free_slabs(struct member *member) {
  for (struct job *block = member->slab.blocks, *next; block; block = next) {
    next = block->next;
    free(block);
  }
}

// ---- The tree ----

static void set_ancestors(struct job *job, struct job *parent, struct job *up, bool anchor) {
  store_relaxed(&job->count, UNFINISHED);
  store_release(&job->parent, parent); // Others may follow these two at any time.
  store_release(&job->up, up);
  store_relaxed(&job->level, up ? load_relaxed(&up->level) + 1 : 0);
  job->anchor = anchor;
}

static void add_credit(struct scope *scope, uint64_t amount) {
  // The shared count only ever falls, and must not come near zero while the scope is open.
  if (unlikely((int64_t)(scope->credit += amount) > (int64_t)(ONE_HOLD << 24))) {
    atomic_fetch_add(&scope->job->count, scope->credit);
    scope->credit = 0;
  }
}

// Tasks that each start the next and end would keep an ever longer line of finished ancestors.
// So at every CUT_INTERVAL levels, such a line is bypassed for the taskgroup or root above it.
enum { CUT_INTERVAL = 256 };

static NOINLINE struct job *anchor_past_finished(struct job *job) {
  bool finished = false;
  for (int steps = 0; !job->anchor && (finished || steps < CUT_INTERVAL); steps++) {
    finished |= load_relaxed(&job->count) < UNFINISHED / 2;
    job = load_relaxed(&job->up);
  }
  struct team_pool *pool = finished ? load_acquire(&job->home->team->pool) : NULL;
  if (pool && !load_relaxed(&pool->has_cut_lineage))
    store_relaxed(&pool->has_cut_lineage, true);
  return finished ? job : NULL;
}

static inline void hang_under(struct scope *scope, struct job *job, struct job *parent) {
  struct job *up = scope->job, *anchor;
  if (unlikely(load_relaxed(&up->level) % CUT_INTERVAL == CUT_INTERVAL - 1) &&
      (anchor = anchor_past_finished(up))) {
    up = anchor;
    atomic_fetch_add(&up->count, ONE_HOLD);
  } else {
    add_credit(scope, ONE_HOLD);
  }
  set_ancestors(job, parent, up, false);
}

static inline struct scope *innermost_scope(struct member *self, struct task *task);

static NOINLINE void give_job(struct member *self, struct task *task) {
  struct job *job = job_allocate(self);
  if (task == &self->implicit)
    set_ancestors(job, NULL, NULL, true);
  else
    hang_under(innermost_scope(self, task->outer), job, NULL);
  store_relaxed(&job->runner, self);
  task->scope = (struct scope){job, 0};
  task->mark = load_relaxed(&self->queue.deque.bottom);
  task->dependences = NULL;
}

// Waiting members look for jobs only for a while after the team has had one. Telling them costs
// each a cache miss, so it covers the next few barriers too.
static NOINLINE void begin_deferring(struct member *self) {
  enum { TICKETS_AHEAD = 32 };
  self->queue.has_deferred = true;
  if (!expects_tasks(self))
    atomic_raise(&self->team->tasks_until, self->epoch + TICKETS_AHEAD);
  neighbours_publish(self);
}

// Where the new children of `task` belong. Both it and the task have jobs afterwards.
static inline struct scope *innermost_scope(struct member *self, struct task *task) {
  if (unlikely(!task->scope.job))
    give_job(self, task);
  if (task == &self->implicit && !self->queue.has_deferred)
    begin_deferring(self);
  struct taskgroup *group = task->group;
  if (!group || group->owner != task)
    return &task->scope;
  if (!group->scope.job) { // It ends before its owner does, so takes no hold on it.
    group->scope.job = taskgroup_job(group);
    store_relaxed(&group->scope.job->runner, self);
    set_ancestors(group->scope.job, NULL, task->scope.job, true);
  }
  return &group->scope;
}

void job_prepare_parent(struct member *self) {
  innermost_scope(self, current_task(self));
}

void job_adopt(struct member *self, struct job *job) {
  ASSERT(self->seat.depth <= 0);
  struct task *task = self->task;
  struct scope *scope = innermost_scope(self, task);
  add_credit(&task->scope, ONE_CHILD);
  hang_under(scope, job, task->scope.job);
}

static inline bool take_from_credit(struct member *self, const struct job *job, uint64_t amount) {
  struct task *task = self->task;
  struct taskgroup *group = task->group;
  if (task->scope.job == job)
    task->scope.credit -= amount;
  else if (group && taskgroup_job(group) == job && group->owner == task)
    group->scope.credit -= amount;
  else
    return false;
  return true;
}

// Lowers a job's count. At zero the job is freed, and lets go of the one above it.
static void settle(struct member *self, struct job *job, uint64_t amount) {
  while (job && (!self || !take_from_credit(self, job, amount))) {
    struct member *runner = load_relaxed(&job->runner);
    uint64_t before = atomic_fetch_sub(&job->count, amount);
    ASSERT(before >= amount);
    if (before != amount) {
      wake(runner);
      return;
    }
    struct job *up = load_relaxed(&job->up);
    job_free(self, job);
    job = up;
    amount = ONE_HOLD;
  }
}

void job_finish(struct member *self, struct job *job, uint64_t credit) {
  struct job *parent = load_relaxed(&job->parent), *up = load_relaxed(&job->up);
  bool nothing_left = load_acquire(&job->count) + credit == UNFINISHED;
  if (parent && (!nothing_left || parent != up))
    settle(self, parent, ONE_CHILD);
  if (nothing_left) {
    job_free(self, job);
    settle(self, up, parent == up ? ONE_CHILD + ONE_HOLD : ONE_HOLD);
  } else {
    settle(self, job, UNFINISHED - credit);
  }
}

// A running job becomes a root, so that its end changes no count that has been reset.
void job_forget_unfinished(struct member *self) {
  for (struct task *task = self->task; task; task = task->outer) {
    for (struct taskgroup *group = task->group; group; group = group->outer)
      group->scope = (struct scope){0};
    task->dependences = NULL;
    task->scope.credit = 0;
    if (task == &self->implicit) {
      task->scope.job = NULL;
    } else if (task->scope.job) {
      set_ancestors(task->scope.job, NULL, NULL, true);
      task->scope.job->has_dependences = false;
    }
  }
  store_relaxed(&self->queue.deque.top, load_relaxed(&self->queue.deque.bottom));
}
