// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Creating tasks, running them, and waiting for them.
#include "base/sanitizer.h"
#include "core/family.h"
#include "core/graph.h"
#include "core/hooks.h"
#include "core/inline_task.h"
#include "core/pool.h"
#include "core/wait.h"

bool task_cancelled(const struct member *self, const struct taskgroup *group) {
  if (likely(!settings.cancellation))
    return false;
  for (; group; group = group->outer)
    if (load_relaxed(&group->cancelled))
      return true;
  return load_relaxed(&self->team->state) & TEAM_CANCELLED;
}

static uint64_t outstanding(const struct scope *scope) {
  return scope->job ? load_acquire(&scope->job->count) + scope->credit - UNFINISHED : 0;
}

static uint64_t children(const struct task *task) {
  return outstanding(&task->scope) % ONE_HOLD;
}

bool task_has_dependent_children(const struct task *task) {
  return (children(task) && task->dependences) || household_of(task);
}

// Lets nested plain calls have a small share of the stack that is left.
static void set_stack_floor(struct member *self) {
  enum { SHARE = 16, UNKNOWN_STACK_ROOM = 128 << 10 };
  struct stack *stack = &self->thread->stack;
  if (unlikely(!stack->end))
    *stack = this_stack();
  uintptr_t here = (uintptr_t)__builtin_dwarf_cfa(), room = here - stack->end;
  self->seat.stack_floor = here - (room <= stack->size ? room : UNKNOWN_STACK_ROOM) / SHARE;
}

// ---- Running ----

// `detach_state` of a job with an event.
enum { BODY_DONE = 1, FULFILLED = 2 };

// `self` is NULL on a thread that fulfils an event, whatever team that thread is in.
static inline struct job *complete(struct member *self, struct job *job, uint64_t credit) {
  struct job *kept = NULL;
  if (job->has_dependences)
    for (struct job *ready = dependences_release(self, job), *next; ready; ready = next) {
      next = ready->next;
      if (self && !kept && !ready->priority && (!is_guest(self) || ready->in_pool))
        kept = ready;
      else
        schedule(self, ready);
    }
  job_finish(self, job, credit);
  return kept;
}

void task_do_nothing(void *data) {
  (void)data;
}

// Returns false if it has parked the job.
static NOINLINE bool may_start(struct member *self, struct job *job) {
  struct relative *relative = relative_of(job);
  return (!relative || relative_may_start(self, relative)) && exclusion_begin(job);
}

ALWAYS_INLINE struct job *run(struct member *self, struct job *job, bool is_outermost) {
  ASSERT(self->seat.depth <= 0);
  if (job->has_dependences && unlikely(job->exclusion) && !may_start(self, job)) {
    if (is_outermost)
      agent_end_work(self);
    return NULL;
  }
  struct task task = {.icvs = job->icvs,
                      .outer = self->task,
                      .group = job->group,
                      .scope.job = job,
                      .depth = 1,
                      .final = job->final,
                      .mark = load_relaxed(&self->queue.deque.bottom)};
  store_relaxed(&job->runner, self);
  if (self->task == &self->implicit)
    set_stack_floor(self);
  self->task = &task;
  stop_plain_calls(self);
  bool runs = !task_cancelled(self, task.group) || job->must_run;
  if (runs && job->has_dependences) {
    if (unlikely(job->exclusion) && relative_of(job))
      relative_begin(self, relative_of(job));
    grain_run(self, job);
  } else if (runs) {
    job->fn(job->arguments);
  }
  ASSERT(self->task == &task && self->seat.depth <= 0);
  stop_plain_calls(self);
  self->task = task.outer;
  dependences_free(&task);
  if (unlikely(job->heap_arguments))
    free(job->arguments);
  if (is_outermost)
    agent_end_work(self);
  if (likely(!job->detached))
    return complete(self, job, task.scope.credit);
  atomic_fetch_add(&job->count, task.scope.credit);
  return atomic_fetch_or(&job->detach_state, BODY_DONE) ? complete(self, job, 0) : NULL;
}

struct job *job_run(struct member *self, struct job *job) {
  return run(self, job, false);
}

struct job *job_run_outermost(struct member *self, struct job *job) {
  return run(self, job, true);
}

void task_fulfill(uintptr_t event) {
  struct job *job = (struct job *)event;
  if (!job || !job->detached || load_relaxed(&job->detach_state) & FULFILLED)
    fatal("omp_fulfill_event: the event is not that of a task, or is already fulfilled");
  struct team *team = job->home->team;
  atomic_fetch_add(&team->visitors, 1); // The region, and the team, may end at any time now.
  if (atomic_fetch_or(&job->detach_state, FULFILLED))
    complete(NULL, job, 0);
  atomic_fetch_sub(&team->detached, 1);
  atomic_fetch_sub(&team->visitors, 1);
}

void task_run_leftovers(struct member *self) {
  if (self->queue.max || self->task != &self->implicit)
    return;
  while (!self->locks_held && run_a_leftover(self)) {
  }
  if (outstanding(&self->implicit.scope))
    complete_tasks_at_exit();
}

NOINLINE void task_retire(struct member *self, struct task *task) {
  dependences_free(task);
  job_finish(self, task->scope.job, task->scope.credit);
  task_run_leftovers(self);
}

// ---- Creating ----

ALWAYS_INLINE void copy_arguments(void *to, const struct task_request *request) {
  if (request->copy)
    request->copy(to, request->data);
  else if (request->size <= JOB_PAYLOAD)
    copy_small(to, request->data, request->size);
  else
    memcpy(to, request->data, request->size);
  if (request->bounds)
    memcpy(to, request->bounds, 2 * sizeof *request->bounds);
}

static NOINLINE void call_now(struct member *self, const struct task_request *request) {
  _Alignas(64) char small[256];
  void *data = request->data, *large = NULL;
  if (request->copy || request->bounds) {
    if (request->size > sizeof small || request->alignment > 64)
      large = allocate(request->size, request->alignment, "a task's variables");
    data = large ? large : small;
    copy_arguments(data, request);
  }
  task_call(self, request->fn, data, request->flags & TASK_FINAL);
  if (large)
    free(large);
}

ALWAYS_INLINE struct job *make_job(struct member *self, const struct task_request *request,
                                   int priority) {
  struct task *parent = current_task(self);
  struct job *job = job_allocate(self);
  job->heap_arguments = request->size > JOB_PAYLOAD || request->alignment > 64;
  job->arguments = unlikely(job->heap_arguments)
                       ? allocate(request->size, request->alignment, "a task's variables")
                       : job->payload;
  copy_arguments(job->arguments, request);
  store_relaxed(&job->epoch, self->epoch);
  job->final = parent->final || request->flags & TASK_FINAL;
  OMP_LITE_STORE(job->has_dependences, (request->flags & TASK_DEPEND) != 0);
  job->detached = request->flags & TASK_DETACH;
  job->icvs = parent->icvs;
  job->fn = request->fn;
  job->group = parent->group;
  job->priority = priority;
  job->in_pool = request->flags & OMP_LITE_TASK_IN_POOL;
  if (unlikely(job->in_pool))
    pool_note_float_mode(self);
  job->must_run = request->copy || job->detached;
  if (unlikely(job->detached)) {
    store_relaxed(&job->detach_state, 0);
    atomic_fetch_add(&self->team->detached, 1);
    *request->event = (uintptr_t)job;
    if (request->size >= sizeof *request->event) // The task's own copy comes first in its data.
      memcpy(job->arguments, request->event, sizeof *request->event);
  }
  job_adopt(self, job);
  parent->is_producer = true;
  if (!parent->depth)
    set_queue_limit(&self->queue, self->queue.max); // Nothing is known of this new tree.
  return job;
}

void task_defer(struct member *self, const struct task_request *request) {
  schedule(self, make_job(self, request, 0));
}

struct job *task_make_empty_job(struct member *self) {
  unsigned flags = TASK_DEPEND | (is_guest(self) ? OMP_LITE_TASK_IN_POOL : 0);
  return make_job(self, &(struct task_request){task_do_nothing, .flags = flags}, 0);
}

enum { WINDOW_CHECK_INTERVAL = 256 };

// How many jobs may be pending outside the deque, where they wait for others or for a lock.
static uint64_t window_for(const struct member *self, size_t data_size) {
  enum { WINDOW = 1 << 14, WINDOW_BYTES = 16 << 20, UNDER_LOCK = 4 };
  uint64_t window = MAX(MIN(WINDOW_BYTES / (data_size + 1), WINDOW), 4 * self->size);
  if (self->locks_held)
    return UNDER_LOCK * window;
  // A team of one gains nothing by looking far ahead.
  bool is_alone = self->size == 1 && !load_relaxed(&self->team->pool);
  return is_alone && self->queue.max ? MIN(window, (uint64_t)self->queue.max) : window;
}

// The waiting jobs may all need an event that this very task is going to fulfil. So it waits only
// while they make progress.
static void help_while_falling(struct member *self, uint64_t count(const struct task *),
                               uint64_t enough) {
  enum { PATIENCE_NS = MILLISECOND };
  uint64_t left = count(self->task);
  for (uint64_t deadline = rough_ns() + PATIENCE_NS; left > enough && rough_ns() < deadline;) {
    if (!run_a_descendant(self))
      nap();
    if (count(self->task) < left)
      deadline = rough_ns() + PATIENCE_NS;
    left = count(self->task);
  }
}

// It waits only when the number of children has doubled.
static void throttle_cautiously(struct member *self) {
  uint64_t left = children(self->task), window = UINT64_C(1) << (63 - __builtin_clzl(left | 1));
  if (left - window < 2 * WINDOW_CHECK_INTERVAL)
    help_while_falling(self, children, window / 2);
}

static NOINLINE void throttle(struct member *self, size_t data_size) {
  // Each relative looks past all the others that name its address, so they are kept few.
  if (household_of(self->task) && !self->locks_held)
    help_while_falling(self, family_size, MAX(WINDOW_CHECK_INTERVAL, 4 * self->size));
  uint64_t window = window_for(self, data_size);
  if (children(self->task) < window)
    return;
  const atomic_uint *detached = &self->team->detached;
  uint64_t enough = self->size == 1 ? 0 : window * 3 / 4; // Then the next may be plain calls.
  WAIT_UNTIL(self, children(self->task) <= enough || load_relaxed(detached), DESCENDANT_TASKS);
  if (children(self->task) >= window)
    throttle_cautiously(self);
}

static inline bool is_nested_deeply(struct member *self) {
  unsigned depth = self->task->depth + MAX(self->seat.depth, 0);
  if (!depth || self->seat.stack_floor == UNMEASURED_STACK)
    set_stack_floor(self);
  return depth >= MAX_INLINE_DEPTH || (uintptr_t)__builtin_dwarf_cfa() <= self->seat.stack_floor;
}

static NOINLINE void create_dependent(struct member *self, const struct task_request *request,
                                      int priority) {
  if (!priority && !(request->flags & (TASK_DETACH | OMP_LITE_TASK_IN_POOL)) &&
      grain_is_tiny(self, request->fn) && !is_guest(self) && !self->locks_held &&
      !is_nested_deeply(self) && dependences_met(self->task, request->depend) &&
      grain_begin_call(self)) {
    call_now(self, request);
    grain_end_call(self, request->fn);
    return;
  }
  current_task(self);
  dependences_separate(self, request->depend);
  struct job *job = make_job(self, request, priority);
  if (dependences_attach(self, job, request->depend, request->flags))
    schedule(self, job);
  else if (unlikely(!self->queue.max))
    self->queue.has_blocked = true;
  if (unlikely(dependences_counted(self->task) % WINDOW_CHECK_INTERVAL == 0))
    throttle(self, request->size);
}

static void run_for_guest(void *data) {
  struct job *job = *(struct job **)data;
  struct member *guest = job->home;
  job_run(current_member(), job); // It has no successors, as its creator is waiting.
  ORDER_RELEASE(&guest->guest.is_answered);
  atomic_store(&guest->guest.is_answered, true);
  wake(guest);
}

// Even an undeferred task is for the team's threads, unless it says otherwise.
static NOINLINE void have_team_run(struct member *self, struct job *job) {
  struct task_request request = {.fn = run_for_guest, .data = &job, .size = sizeof job};
  struct job *errand = make_job(self, &request, 0);
  errand->must_run = true;
  store_relaxed(&self->guest.is_answered, false);
  schedule(self, errand);
  share_pool_deque(self); // It may hide a job that the team must finish first.
  WAIT_UNTIL(self, load_acquire(&self->guest.is_answered), NO_TASKS);
  ORDER_ACQUIRE(&self->guest.is_answered);
}

// A detached task needs a job however it runs, as it may complete after its body, and a transparent
// one as its children may.
static NOINLINE void run_as_job_now(struct member *self, const struct task_request *request) {
  struct job *job = make_job(self, request, 0);
  if (job->has_dependences)
    dependences_attach(self, job, request->depend, request->flags);
  if (job->has_dependences && relative_of(job))
    relative_clear(relative_of(job));
  if (is_guest(self) && !job->in_pool)
    have_team_run(self, job);
  else
    job_run(self, job);
}

static inline bool allow_plain_calls(struct member *self) {
  if (!has_enough_queued(self))
    return false;
  if (OMP_LITE_LOAD(self->seat.limit) || self->seat.depth < 0 || watched(WATCH_TASKS))
    return true;
  OMP_LITE_STORE(self->seat.limit, MAX_INLINE_DEPTH);
  if (self->size > 1) {
    full_fence(); // Either a thief clears the limit after this, or we see its theft.
    if (!has_enough_queued(self))
      stop_plain_calls(self);
  }
  return true;
}

// Keeps a flood of tasks that may not be plain calls from filling memory.
static NOINLINE void catch_up(struct member *self, struct deque *deque) {
  if (self->queue.catching_up || deque_size(deque) < DEQUE_CAPACITY * 7 / 8)
    return;
  self->queue.catching_up = true;
  run_a_descendant(self);
  self->queue.catching_up = false;
}

static inline bool should_defer(struct member *self, int priority, size_t data_size) {
  if (self->task->final) {
    OMP_LITE_STORE(self->seat.limit, watched(WATCH_TASKS) ? 0 : OMP_LITE_IN_FINAL);
    return false;
  }
  if (unlikely(self->locks_held) &&
      (uint64_t)load_relaxed(&self->team->shared_jobs) < window_for(self, data_size))
    return true;
  if (unlikely(is_nested_deeply(self))) {
    catch_up(self, &self->queue.deque);
    return true;
  }
  if (unlikely(priority))
    return load_relaxed(&self->team->shared_jobs) < self->queue.max;
  return !allow_plain_calls(self);
}

// For a pool task, or any that a guest makes.
static bool should_defer_beside_pool(struct member *self, const struct task_request *request,
                                     int priority) {
  enum { ENOUGH_OF_A_TREE = 4, ENOUGH_OF_A_FLOOD = DEQUE_CAPACITY * 3 / 4 };
  if (self->task->final)
    return false;
  uint64_t shared = load_relaxed(&self->team->shared_jobs);
  if (!(request->flags & OMP_LITE_TASK_IN_POOL) || self->locks_held)
    return shared < window_for(self, request->size);
  struct deque *deque = pool_own_deque(self);
  if (unlikely(is_nested_deeply(self))) {
    catch_up(self, deque);
    return true;
  }
  if (unlikely(priority))
    return shared < ENOUGH_OF_A_FLOOD;
  return deque_size(deque) < (is_producing(self) ? ENOUGH_OF_A_FLOOD : ENOUGH_OF_A_TREE);
}

// A task with no frame has no children.
static inline bool has_nothing_to_wait_for(const struct member *self, void **depend) {
  return self->seat.depth > 0 || dependences_met(self->task, depend);
}

ALWAYS_INLINE void create(struct member *self, const struct task_request *request,
                          bool is_beside_pool) {
  unsigned flags = request->flags;
  if (task_cancelled(self, self->task->group) && !(flags & TASK_DETACH))
    return;
  int priority = 0;
  if (flags & TASK_PRIORITY && request->priority > 0)
    priority = MIN((unsigned)request->priority, settings.max_task_priority);

  bool defer =
      request->deferrable && (is_beside_pool ? should_defer_beside_pool(self, request, priority)
                                             : should_defer(self, priority, request->size));
  if (flags & TASK_DEPEND) {
    bool deferrable = request->deferrable && !self->task->final;
    if (defer || (deferrable && !has_nothing_to_wait_for(self, request->depend))) {
      create_dependent(self, request, priority);
      task_run_leftovers(self);
      return;
    }
    if (!deferrable)
      task_wait_for_dependences(self, request->depend);
  }
  bool may_run_here = !is_beside_pool || flags & OMP_LITE_TASK_IN_POOL;
  if (!defer && likely(!(flags & (TASK_DETACH | OMP_LITE_TASK_TRANSPARENT))) && may_run_here) {
    call_now(self, request);
    return;
  }
  if (defer)
    schedule(self, make_job(self, request, priority));
  else
    run_as_job_now(self, request);
  task_run_leftovers(self);
}

static NOINLINE void create_in_team(struct member *self, const struct task_request *request) {
  create(self, request, false);
}

// For any task, though the usual ones do not come this way.
static NOINLINE void create_beside_pool(struct member *self, const struct task_request *request) {
  struct task_request amended;
  bool is_admitted = pool_admits(self, request);
  if (!is_admitted && request->flags == OMP_LITE_TASK_IN_POOL &&
      omp_lite_may_call(&self->seat, request->deferrable, __builtin_dwarf_cfa())) {
    call_now(self, request); // As generated code would have done without the clause.
    return;
  }
  if (is_admitted != !!(request->flags & OMP_LITE_TASK_IN_POOL)) {
    amended = *request;
    amended.flags ^= OMP_LITE_TASK_IN_POOL;
    request = &amended;
  }
  if (is_admitted || is_guest(self))
    create(self, request, true);
  else
    create_in_team(self, request);
}

// Its list loses the omp_all_memory that is there for other runtimes. If it imports, it follows the
// siblings that it excludes, as its children may wait for them.
static NOINLINE void create_transparent(struct member *self, const struct task_request *request) {
  enum { HEADER = 5, WORDS_IN_OBJECT = 2 };
  struct depend_list list = read_list(request->depend);
  void **depend = allocate_zeroed((HEADER + (1 + WORDS_IN_OBJECT) * list.count) * sizeof *depend, 1,
                                  "dependences");
  void **object = depend + HEADER + list.count;
  size_t count = 0;
  for (size_t i = 0; i < list.count; i++) {
    enum access access;
    void *address = list_item(&list, i, &access);
    if (count == i && is_all_memory(address, access))
      continue;
    object[0] = address;
    object[1] = (void *)(uintptr_t)(access == ACCESS_MUTEX && request->flags & OMP_LITE_TASK_IMPORTS
                                        ? ACCESS_OUT
                                        : access);
    depend[HEADER + count++] = object;
    object += WORDS_IN_OBJECT;
  }
  depend[1] = (void *)count;
  struct task_request exact = *request;
  exact.depend = depend;
  dependences_join_family(self, NULL);
  create_beside_pool(self, &exact);
  free(depend);
}

void task_create(struct member *self, const struct task_request *request) {
  if (likely(!(request->flags & (OMP_LITE_TASK_IN_POOL | OMP_LITE_TASK_TRANSPARENT)) &&
             !is_guest(self)))
    create_in_team(self, request);
  else if (request->flags & OMP_LITE_TASK_TRANSPARENT)
    create_transparent(self, request);
  else
    create_beside_pool(self, request);
}

// ---- External tasks ----

bool task_may_be_external(struct member *self, void **depend, external_visitor *visit,
                          void *context) {
  return !depend ||
         dependences_are_external(self->seat.depth > 0 ? NULL : self->task, depend, visit, context);
}

struct external_name *task_create_external(struct member *self, void **depend, uintptr_t *event) {
  unsigned flags = TASK_DETACH | (depend ? TASK_DEPEND : 0);
  struct job *job =
      make_job(self, &(struct task_request){external_task, .flags = flags, .event = event}, 0);
  store_relaxed(&job->detach_state, BODY_DONE);
  if (depend)
    dependences_attach(self, job, depend, flags);
  self->queue.has_blocked |= !self->queue.max; // So the thread will not end before it.
  return (struct external_name *)job->payload;
}

// ---- Waiting ----

static enum needed under_lock(const struct member *self, enum needed needed) {
  return unlikely(self->locks_held) ? needed : ALL_DESCENDANTS;
}

void task_wait_for_children(struct member *self) {
  const struct task *task = current_task(self);
  WAIT_UNTIL(self, !children(task), DESCENDANT_TASKS, .needed = under_lock(self, CHILDREN));
  dependences_end_graph(task);
}

// The task that it would run may need a lock that it holds.
void task_yield(struct member *self) {
  if (!self->locks_held)
    run_a_descendant(self);
}

void task_wait_for_dependences(struct member *self, void **depend) {
  if (has_nothing_to_wait_for(self, depend))
    return;
  struct job *marker = job_allocate(self);
  marker->fn = NULL;
  dependences_attach(self, marker, depend, 0);
  struct household *household = household_of(self->task);
  struct depend_list list = read_list(depend);
  do
    WAIT_UNTIL(self, !load_acquire(&marker->blockers), DESCENDANT_TASKS,
               .needed = under_lock(self, PREDECESSORS));
  while (unlikely(household) && !load_relaxed(&marker->blockers) &&
         household_block(household, marker, &list));
  dependences_free_edges(self, marker);
  job_free(self, marker);
  dependences_end_graph(self->task);
}

NOINLINE void task_wait_for_descendants(struct member *self) {
  ASSERT(self->task == &self->implicit);
  const struct task *task = &self->implicit;
  for (const struct taskgroup *group = task->group; group; group = group->outer)
    WAIT_UNTIL(self, !outstanding(&group->scope), ANY_TASKS);
  WAIT_UNTIL(self, !outstanding(&task->scope), ANY_TASKS);
  dependences_end_graph(task);
  self->queue.has_deferred = false;
}

struct taskgroup *taskgroup_begin(struct member *self) {
  forgo_recording(self);
  struct task *task = current_task(self);
  struct taskgroup *group = &job_allocate(self)->taskgroup;
  *group = (struct taskgroup){.outer = task->group, .owner = task};
  return task->group = group;
}

void taskgroup_end(struct member *self) {
  struct taskgroup *group = self->task->group;
  ASSERT(group && group->owner == self->task);
  WAIT_UNTIL(self, !outstanding(&group->scope), DESCENDANT_TASKS,
             .needed = under_lock(self, TASKGROUP_MEMBERS));
  dependences_end_graph(self->task);
  self->task->group = group->outer;
  if (likely(!outstanding(&group->scope))) // In a broken team, some tasks never end.
    job_free(self, taskgroup_job(group));
}
