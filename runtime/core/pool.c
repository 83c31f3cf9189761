// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Which tasks go to the pool, how many free agents there may be, and what a guest takes from its
// team. pool.h explains the parts.
#include "core/pool.h"

#include "core/affinity.h"

// ---- Limits. OpenMP sets only upper ones, so within them agents fill the CPUs that are left. ----

static unsigned reserved_agents(void) {
  return settings.reserve.free_agent == RESERVE_ALL ? 0 : settings.reserve.free_agent;
}

unsigned most_agents(void) {
  unsigned threads = MAX(settings.usable_cpus, settings.initial.threads);
  return MIN(MAX(threads - 1, reserved_agents()), MAX_TEAM_SIZE);
}

// free-agent-thread-limit-var.
static unsigned free_agent_limit(const struct icvs *icvs) {
  return icvs->thread_limit - MIN(MAX(settings.reserve.structured, 1), icvs->thread_limit);
}

// OMP_NUM_THREADS is the budget, unless a limit or a reserve shows that more are expected.
unsigned pool_room(const struct member *self) {
  const struct team *team = self->team, *initial = team->shape.initial;
  const struct team_pool *pool = load_acquire(&team->pool);
  if (is_guest(self))
    return load_relaxed(&pool->room);
  const struct icvs *icvs = &self->task->icvs;
  if (icvs->on_device || load_relaxed(&team->state) || (pool && load_relaxed(&pool->is_closing)))
    return 0;
  bool expects_more = icvs->thread_limit != INT_MAX || settings.reserve.free_agent == RESERVE_ALL;
  unsigned budget = expects_more ? MAX(icvs->threads, settings.usable_cpus) : icvs->threads;
  unsigned taken = team->shape.width / initial->shape.width;
  unsigned wanted = MAX(budget - MIN(taken, budget), reserved_agents());
  if (!wanted)
    return 0;
  unsigned structured = (unsigned)load_relaxed(&initial->busy_threads) + 1;
  unsigned left = icvs->thread_limit - MIN(structured, icvs->thread_limit);
  return MIN(MIN(wanted, most_agents()), MIN(left, free_agent_limit(icvs)));
}

bool guest_become_busy(struct member *self) {
  const struct icvs *icvs = &self->implicit.icvs;
  if (icvs->thread_limit == INT_MAX)
    return true;
  atomic_u64 *busy = &self->team->shape.initial->busy_threads;
  uint64_t before = load_relaxed(busy);
  do {
    unsigned agents = before / ONE_BUSY_AGENT, workers = before;
    if (agents >= free_agent_limit(icvs) || 1 + workers + agents >= icvs->thread_limit)
      return false;
  } while (!atomic_compare_exchange_weak(busy, &before, before + ONE_BUSY_AGENT));
  self->guest.counted_in = busy;
  return true;
}

void guest_cease_to_be_busy(struct member *self) {
  if (self->guest.counted_in)
    atomic_fetch_sub(self->guest.counted_in, ONE_BUSY_AGENT);
  self->guest.counted_in = NULL;
}

// ---- Tasks ----

// Nothing says whether a task takes part in a reduction, so each one around it must have copies for
// the guests.
static bool guests_can_reduce(const struct taskgroup *group) {
  for (; group; group = group->outer)
    if (group->reductions && !group->has_guest_copies)
      return false;
  return true;
}

bool pool_admits(struct member *self, const struct task_request *request) {
  bool is_asked = request->flags & OMP_LITE_TASK_IN_POOL;
  if (is_guest(self)) // An included task stays with its creator, and an empty one may.
    return (is_asked || self->task->final || request->fn == task_do_nothing) &&
           guests_can_reduce(self->task->group);
  unsigned room = is_asked && request->deferrable && !self->task->final ? pool_room(self) : 0;
  if (!room || !guests_can_reduce(self->task->group))
    return false;
  struct team_pool *pool = load_acquire(&self->team->pool);
  if (unlikely(!pool))
    pool = pool_create(self->team);
  if (load_relaxed(&pool->room) != room)
    store_relaxed(&pool->room, room);
  return true;
}

NOINLINE void pool_note_float_mode(const struct member *self) {
  struct team_pool *pool = load_relaxed(&self->team->pool);
  uint64_t mode = float_mode();
  if (!is_guest(self) && load_relaxed(&pool->float_mode) != mode)
    store_relaxed(&pool->float_mode, mode);
}

struct deque *pool_own_deque(struct member *self) {
  if (unlikely(!self->pool_deque)) {
    struct team_pool *pool = load_acquire(&self->team->pool);
    self->pool_deque = allocate_zeroed(sizeof *self->pool_deque, CACHE_LINE, "a task queue");
    atomic_store(&pool->deques[atomic_fetch_add(&pool->deque_count, 1)], self->pool_deque);
  }
  return self->pool_deque;
}

bool pool_has_jobs(const struct team_pool *pool) {
  for (unsigned i = atomic_load(&pool->deque_count); i--;) {
    struct deque *deque = atomic_load(&pool->deques[i]);
    if (deque && deque_size(deque) > 0)
      return true;
  }
  return atomic_load(&pool->shared);
}

// ---- Guests ----

// The place that the policy would give a further thread, with the partition that the team was
// given.
static struct placement place_guest(const struct member *self) {
  const struct shape *shape = &self->team->shape;
  struct placement given = shape->level ? shape->placement : self->team->members[0]->placement;
  if (!self->implicit.icvs.binding || shape->binding == BIND_PRIMARY)
    return given;
  unsigned number = self->guest.number, size = shape->size;
  unsigned place =
      shape->binding == BIND_SPREAD
          ? place_member(given, BIND_SPREAD, number % size, size).place + 1 + number / size
          : given.place + size + number;
  given.place = given.first + (place - given.first) % given.count;
  return given;
}

void guest_take_part(struct member *self, const struct job *job) {
  const struct team *team = self->team;
  const struct team_pool *pool = load_acquire(&team->pool);
  self->epoch = load_relaxed(&job->epoch);
  self->size = team->shape.size;
  self->cpu_sharers = (team->shape.width + load_relaxed(&pool->room) - 1) / settings.usable_cpus;
  self->implicit.icvs = job->icvs;
  self->locks_held = 0;
  self->placement = place_guest(self);
  affinity_bind(self);
  uint64_t mode = load_relaxed(&pool->float_mode);
  if (mode != float_mode())
    set_float_mode(mode);
}

// It stays one as the primary thread of a region, but not as the initial thread of a target region.
bool is_free_agent(const struct member *self) {
  while (!self->index && self->team->shape.level)
    self = self->team->shape.outer;
  return is_guest(self);
}
