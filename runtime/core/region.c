// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Parallel regions: choosing the team, fork and join.
//
// Each member starts its children in the tree through their mailboxes, and at the end waits for its
// own tasks and for those mailboxes to be cleared before it clears its own. A worker is then idle,
// but goes on stealing the region's tasks until its next message.
#include "core/affinity.h"
#include "core/inline_task.h"
#include "core/pool.h"
#include "core/wait.h"

enum { SIZE_BITS = 8 };

// libgomp defers 64 tasks for each thread, and a program may count on that without knowing it.
enum { BASE_QUEUE = 256, QUEUE_PER_MEMBER = 65, LONGEST_QUEUE = DEQUE_CAPACITY * 3 / 4 };

static inline void inherit(struct shape *shape, const struct member *outer, unsigned size,
                           enum proc_bind clause) {
  const struct shape *around = &outer->team->shape;
  shape->icvs = outer->task->icvs;
  shape->outer = (struct member *)outer;
  shape->initial = around->initial;
  shape->size = size;
  shape->width = MIN(around->width * size, MAX_TEAM_SIZE);
  shape->level = around->level + 1;
  shape->active_level = around->active_level + (size > 1);
  shape->placement = outer->placement;
  if (unlikely(clause) && shape->icvs.binding) // As in libgomp, it holds for inner regions too.
    shape->icvs.binding = clause;
  shape->binding = shape->icvs.binding;
  if (unlikely(settings.varies_by_level)) {
    if (shape->level < settings.threads.count)
      shape->icvs.threads = settings.threads.values[shape->level];
    if (shape->level < settings.binding.count)
      shape->icvs.binding = settings.binding.values[shape->level];
  }
}

static void remember_request(struct team *team, const struct member *outer, unsigned threads,
                             enum proc_bind binding) {
  team->request = (__typeof__(team->request)){outer, outer->team->shape_serial, threads, binding,
                                              outer->task->icvs};
}

static inline bool repeats_request(const struct team *team, const struct member *outer,
                                   unsigned threads, enum proc_bind binding) {
  return team->request.threads == threads && team->request.outer == outer &&
         team->request.outer_serial == outer->team->shape_serial &&
         team->request.binding == binding &&
         memcmp(&team->request.icvs, &outer->task->icvs, sizeof(struct icvs)) == 0;
}

// ---- Serial teams ----

static inline struct team *take_serial_team(struct thread *thread) {
  struct team *team = thread->spare;
  if (unlikely(!team)) {
    team = team_create(thread, 1);
    team->members[0]->size = 1;
  }
  thread->spare = team->deeper;
  return team;
}

static NOINLINE void shape_serial_team(struct member *self, struct member *outer,
                                       enum proc_bind binding) {
  inherit(&self->team->shape, outer, 1, binding);
  self->team->shape_serial = ++outer->thread->shapes;
  remember_request(self->team, outer, 1, binding);
  self->placement = outer->placement;
  // A task may wait for what its creator does next, even in a team of one.
  self->queue.max = BASE_QUEUE;
  set_queue_limit(&self->queue, BASE_QUEUE);
}

static inline struct member *enter_serial(struct member *outer, enum proc_bind binding) {
  struct team *team = take_serial_team(outer->thread);
  struct member *self = team->members[0];
  if (unlikely(!repeats_request(team, outer, 1, binding)))
    shape_serial_team(self, outer, binding);
  self->implicit.icvs = team->shape.icvs;
  reset_seat(self);
  if (unlikely(settings.places_threads))
    affinity_apply(self);
  return set_current_member(self);
}

struct member *region_begin_initial(struct thread *thread, struct member *outer,
                                    const struct icvs *icvs) {
  struct team *team = take_serial_team(thread);
  struct member *self = team->members[0];
  team->shape = (struct shape){.outer = outer, .initial = team, .size = 1};
  team->shape.width = outer ? outer->team->shape.width : 1;
  team->shape_serial = ++thread->shapes;
  team->request.outer = NULL;
  team->team_number = 0;
  team->team_count = 1;
  team->league = NULL;
  team->launch = outer ? outer->team->shape.initial->launch : NULL;
  self->implicit.icvs = *icvs;
  self->placement =
      (struct placement){outer ? outer->placement.place : 0, 0, settings.places.count};
  self->queue.max = 0;
  set_queue_limit(&self->queue, 0);
  reset_seat(self);
  return set_current_member(self);
}

// ---- Teams with workers ----

static struct team *next_team(struct thread *thread) {
  struct team *team = *thread->next_team;
  if (likely(team && !load_relaxed(&team->state)))
    return team;
  struct team *fresh = *thread->next_team = team_create(thread, MAX_TEAM_SIZE);
  if (team) {
    fresh->deeper = team->deeper;
    team_destroy(team);
  }
  return fresh;
}

static inline bool same_shape(const struct shape *a, const struct shape *b) {
  return memcmp(&a->icvs, &b->icvs, sizeof a->icvs) == 0 && a->outer == b->outer &&
         a->initial == b->initial && a->float_mode == b->float_mode && a->size == b->size &&
         a->width == b->width && a->level == b->level && a->active_level == b->active_level &&
         a->binding == b->binding && a->placement.place == b->placement.place &&
         a->placement.first == b->placement.first && a->placement.count == b->placement.count;
}

static inline struct member *enter_team(struct thread *thread, struct team *team) {
  ASSERT(*thread->next_team == team && team->shape.size <= team->capacity);
  team->link = thread->next_team;
  thread->next_team = &team->deeper;
  return set_current_member(team->members[0]);
}

struct member *region_prepare_exactly(struct member *outer, unsigned size, enum proc_bind binding) {
  if (size == 1)
    return enter_serial(outer, binding);
  struct thread *thread = outer->thread;
  struct team *team = next_team(thread);
  if (unlikely(size > team->capacity) && (size = team_grow(team, size)) == 1)
    return enter_serial(outer, binding);
  struct shape shape = {.float_mode = float_mode()};
  inherit(&shape, outer, size, binding);
  if (unlikely(!same_shape(&shape, &team->shape))) {
    if (size != team->shape.size)
      loops_reset(team);
    team->shape = shape;
    team->shape_serial = ++thread->shapes;
  }
  team->request.outer = NULL;
  team->members[0]->size = size;
  return enter_team(thread, team);
}

// Takes up to `wanted` - 1 workers from what the contention group's thread limit leaves.
static NOINLINE struct member *prepare_under_limit(struct member *outer, unsigned wanted,
                                                   enum proc_bind binding) {
  const struct icvs *icvs = &outer->task->icvs;
  atomic_u64 *busy = &outer->team->shape.initial->busy_threads;
  uint64_t before = load_relaxed(busy);
  unsigned workers;
  do {
    unsigned agents = MIN(before / ONE_BUSY_AGENT, icvs->thread_limit - 1);
    unsigned most = MIN(structured_thread_limit(icvs), icvs->thread_limit - agents) - 1;
    workers = MIN(wanted - 1, most - MIN((unsigned)before, most));
  } while (!atomic_compare_exchange_weak(busy, &before, before + workers));
  struct member *self = region_prepare_exactly(outer, workers + 1, binding);
  self->team->reserved = self->size - 1;
  atomic_fetch_sub(busy, workers - self->team->reserved);
  return self;
}

static NOINLINE struct member *prepare_afresh(struct member *outer, unsigned threads,
                                              enum proc_bind binding) {
  const struct icvs *icvs = &outer->task->icvs;
  unsigned size = region_size(outer, threads);
  if (unlikely(icvs->dynamic))
    size = MIN(size, MAX(outer->thread->cpus / outer->team->shape.width, 1));
  if (unlikely(structured_thread_limit(icvs) != INT_MAX))
    return prepare_under_limit(outer, size, binding);
  struct member *self = region_prepare_exactly(outer, size, binding);
  if (self->size == size && size > 1)
    remember_request(self->team, outer, threads, binding);
  return self;
}

struct member *region_prepare(struct member *outer, unsigned threads, enum proc_bind binding) {
  struct team *team = *outer->thread->next_team;
  if (likely(team && repeats_request(team, outer, threads, binding) &&
             team->shape.float_mode == float_mode() && !load_relaxed(&team->state)))
    return enter_team(outer->thread, team);
  return region_size(outer, threads) == 1 ? enter_serial(outer, binding)
                                          : prepare_afresh(outer, threads, binding);
}

// The children with the largest subtrees go first, as they have the most to pass on.
ALWAYS_INLINE void start_children(struct member *self, region_fn *fn, void *data, size_t size) {
  struct member **members = self->team->members + self->index;
  unsigned end = subtree_end(self) - self->index;
  if (end == 1)
    return;
  for (unsigned offset = end; --offset;) {
    offset &= -(1U << ((31 - __builtin_clz(offset)) / RADIX_BITS * RADIX_BITS));
    struct mailbox *mailbox = &members[offset]->mailbox;
    ASSERT(!load_relaxed(&mailbox->state) && size <= MAILBOX_DATA);
    mailbox->fn = fn;
    if (size)
      copy_small(mailbox->data, data, size);
    else
      memcpy(mailbox->data, &data, sizeof data);
    store_release(&mailbox->state, self->region << SIZE_BITS | size); // Pairs with region_serve.
  }
  full_fence();
  FOR_EACH_CHILD (child, self)
    wake(self->team->members[child]);
}

static NOINLINE void adopt_shape(struct member *self) {
  const struct shape *shape = &self->team->shape;
  self->shape_serial = self->team->shape_serial;
  self->size = shape->size;
  // All members must agree on this, as it decides who fences in a doacross loop.
  self->cpu_sharers = (shape->width - 1) / self->team->members[0]->thread->cpus;
  self->queue.max = MIN(MAX(BASE_QUEUE, QUEUE_PER_MEMBER * shape->size), LONGEST_QUEUE);
  self->placement = settings.places_threads
                        ? place_member(shape->placement, shape->binding, self->index, self->size)
                        : shape->placement;
  self->thief.victim = NULL;
}

ALWAYS_INLINE void take_part(struct member *self, uint64_t ticket, region_fn *fn, void *data,
                             size_t size) {
  if (unlikely(self->shape_serial != self->team->shape_serial))
    adopt_shape(self);
  ASSERT(self->index < self->size && ticket > self->epoch && self->task == &self->implicit);
  self->clock = self->region = self->epoch = ticket;
  start_children(self, fn, data, size);
  self->in_region = true;
  self->implicit.icvs = self->team->shape.icvs;
  self->reducer.unread = false;
  set_queue_limit(&self->queue, self->queue.max);
  reset_seat(self);
  if (unlikely(settings.places_threads))
    affinity_apply(self);
}

void region_fork(struct member *self, region_fn *fn, void *data, size_t size) {
  if (self->size > 1)
    take_part(self, self->clock + 1, fn, data, size <= MAILBOX_DATA ? size : 0);
}

static inline void finish_implicit_task(struct member *self) {
  if (unlikely(self->queue.has_deferred)) {
    task_wait_for_descendants(self);
    dependences_free(&self->implicit);
  }
  if (unlikely(self->block))
    workshare_release(self);
}

ALWAYS_INLINE void join(struct member *self) {
  if (unlikely(load_relaxed(&self->team->state)))
    reduce_quit(self, true);
  finish_implicit_task(self);
  FOR_EACH_CHILD (child, self) {
    struct mailbox *mailbox = &self->team->members[child]->mailbox;
    if (child == self->index + 1 && self->reducer.ticket != self->region)
      DELAY_FIRST_POLL(self->join_delay, !load_relaxed(&mailbox->state));
    WAIT_UNTIL(self, !load_acquire(&mailbox->state), ANY_TASKS, .outlasts_broken_team = true);
  }
  if (self->index) {
    self->in_region = false;
    store_release(&self->mailbox.state, 0);
    full_fence();
    wake(tree_parent(self));
  }
}

// After a cancellation the members may have stopped at different constructs.
static NOINLINE void recover(struct member *self) {
  struct team *team = self->team;
  if (load_relaxed(&team->state) & TEAM_BROKEN)
    return;
  for (unsigned i = 0; i < self->size; i++) {
    self->clock = MAX(self->clock, team->members[i]->clock);
    store_relaxed(&team->members[i]->gate.count, 0);
    store_relaxed(&team->members[i]->gate.opened, 0);
  }
  store_relaxed(&team->gate, 0);
  store_relaxed(&team->gate_opened, 0);
  loops_reset(team);
  workshare_free_all(team);
  store_relaxed(&team->state, 0);
}

void region_end(struct member *self) {
  ASSERT(self == self_or_null() && self->index == 0);
  struct team *team = self->team;
  struct thread *thread = self->thread;
  struct member *outer = team->shape.outer;
  if (self->size == 1) {
    finish_implicit_task(self);
    if (unlikely(load_relaxed(&team->variables)))
      team_free_variables(team);
    team->deeper = thread->spare;
    thread->spare = team;
  } else {
    join(self);
    unsigned state = load_relaxed(&team->state);
    if (unlikely(state))
      recover(self);
    self->in_region = state & TEAM_FORKED;
    if (unlikely(team->reserved))
      atomic_fetch_sub(&team->shape.initial->busy_threads, team->reserved);
    team->reserved = 0;
    thread->next_team = team->link;
    if (team->shape.level == 1) // The region may have released the locks that serial code took.
      outer->locks_held = 0;
    if (unlikely(team->shape.active_level > 1 && team->kept != team->capacity - 1))
      team_keep_or_dismiss(team);
  }
  set_current_member(outer);
}

// pthread_exit has unwound the member's tasks, so its team cannot wait for them or meet again.
static void break_team(struct member *self) {
  self->task = &self->implicit;
  self->implicit.group = NULL;
  self->seat.depth = MIN(self->seat.depth, 0);
  self->queue.catching_up = false;
  set_current_member(self);
  team_set_state(self->team, TEAM_BROKEN);
}

// This runs while the caller's variables, which the workers share, still exist.
static void on_primary_pthread_exit(void *self) {
  break_team(self);
  region_end(self);
}

void region_abandon(struct member *self) {
  break_team(self);
  if (self->in_region)
    join(self);
}

// A recursion may pass through many of these, so the frame is small and the call is a tail call.
static NOINLINE void run_alone(struct member *self, region_fn *fn, void *data) {
  fn(data, 0, 1);
  region_end(self);
}

void region_run(struct member *self, region_fn *fn, void *data, size_t size) {
  if (self->size == 1) {
    run_alone(self, fn, data);
    return;
  }
  region_fork(self, fn, data, size);
  struct _pthread_cleanup_buffer cleanup;
  _pthread_cleanup_push(&cleanup, on_primary_pthread_exit, self);
  fn(data, 0, self->size);
  _pthread_cleanup_pop(&cleanup, false);
  region_end(self);
}

bool region_serve(struct member *self) {
  struct mailbox *mailbox = &self->mailbox;
  uint64_t state, mode = float_mode(); // Slow to read, so read while there is time.
  DELAY_FIRST_POLL(self->start_delay, load_relaxed(&mailbox->state));
  WAIT_UNTIL(self, state = load_acquire(&mailbox->state), ANY_TASKS, .outlasts_broken_team = true,
             .spin.idle = true);
  region_fn *fn = state ? mailbox->fn : NULL;
  if (unlikely(!fn))
    return false;
  if (unlikely(expects_tasks(self))) // A task that it stole meanwhile may have changed the mode.
    mode = float_mode();

  // The data moves out of the mailbox, which a reduction will reuse.
  enum { FIRST_LINE = 64 - offsetof(struct mailbox, data) };
  _Alignas(16) char copy[MAILBOX_DATA];
  size_t size = state & ((1 << SIZE_BITS) - 1);
  void *data = memcpy(copy, mailbox->data, FIRST_LINE);
  if (size > FIRST_LINE)
    memcpy(copy + FIRST_LINE, mailbox->data + FIRST_LINE, MAILBOX_DATA - FIRST_LINE);
  else if (!size)
    memcpy(&data, copy, sizeof data);

  take_part(self, state >> SIZE_BITS, fn, data, size);
  if (unlikely(mode != self->team->shape.float_mode))
    set_float_mode(self->team->shape.float_mode);
  fn(data, self->index, self->size);
  join(self);
  return likely(!(load_relaxed(&self->team->state) & TEAM_FORKED));
}
