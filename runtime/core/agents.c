// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The threads of the pool: starting them, sending them to teams, and ending them. pool.h explains
// the parts.
//
// Whoever offers a job fences, and then summons an agent unless some guest is searching or there is
// no room. A guest that stops searching, or leaves, fences and then looks for jobs that were left
// to it. So one of them sees the other. Only coming and going take the lock.
#include "core/hooks.h"
#include "core/pool.h"
#include "core/wait.h"

enum agent_state { IDLE, SEARCHING, WORKING, DISMISSED };

struct agent {
  OWN_LINE atomic_uint state; // Its futex. Only the agent itself moves to and from WORKING.
  struct member *guest;       // NULL between visits.
  bool is_counted;            // Among its pool's `searching`.
  enum stop_mode stop_mode;
  struct agent *next;
  struct thread thread;
  struct os_thread os_thread;
};

static struct {
  OWN_LINE struct mutex lock;
  struct agent *first;
  unsigned count;
  uint64_t retry_after; // When to try again to create a thread.
  struct team_pool *pools;
  OWN_LINE atomic_uint unserved; // How many pools are.
} agents;

// ---- Coming and going. The lock is held. ----

static void set_unserved(struct team_pool *pool, bool value) {
  if (atomic_exchange(&pool->is_unserved, value) != value)
    atomic_fetch_add(&agents.unserved, value ? 1 : -1);
}

static bool has_room(const struct team_pool *pool) {
  return atomic_load(&pool->present) < load_relaxed(&pool->room) &&
         !load_relaxed(&pool->is_closing);
}

static struct member *vacant_guest(struct team_pool *pool) {
  for (unsigned i = 0; i < pool->guest_count; i++)
    if (!pool->guests[i]->thread)
      return pool->guests[i];
  ASSERT(pool->guest_count < most_agents());
  struct member *guest = member_create(pool->team, UNASSIGNED_THREAD);
  guest->guest.number = pool->guest_count;
  guest->pool_victim = pool->guest_count; // So they do not all rob the same one.
  guest->seat.depth = -1;                 // Generated code would call the team's tasks on it.
  guest->queue.max = DEQUE_CAPACITY;
  return pool->guests[pool->guest_count++] = guest;
}

static void set_searching(struct agent *agent, bool value) {
  if (agent->is_counted != value)
    atomic_fetch_add(&load_relaxed(&agent->guest->team->pool)->searching, value ? 1 : -1);
  agent->is_counted = value;
}

static void come(struct agent *agent, struct team_pool *pool) {
  agent->guest = vacant_guest(pool);
  agent->guest->thread = &agent->thread;
  atomic_fetch_add(&pool->present, 1);
  set_searching(agent, true);
  atomic_store(&agent->state, SEARCHING);
}

static void go(struct agent *agent, struct team_pool *pool) {
  set_searching(agent, false);
  agent->guest->thread = NULL;
  agent->guest = NULL;
  atomic_fetch_sub(&pool->present, 1);
}

static void agent_main(void *argument);

static void start_agent(struct team_pool *pool) {
  enum { RETRY_NS = 100 * MILLISECOND };
  if (rough_ns() < agents.retry_after)
    return;
  struct agent *agent = allocate_zeroed(sizeof *agent, CACHE_LINE, "a thread's state");
  come(agent, pool);
  int error = os_thread_start(&agent->os_thread, settings.stack_size, agent_main, agent);
  if (!error) {
    agent->next = agents.first;
    agents.first = agent;
    agents.count++;
    return;
  }
  if (!agents.retry_after)
    warn("running with %u free-agent threads, as no more could be created (%s)", agents.count,
         strerror(error));
  agents.retry_after = rough_ns() + RETRY_NS;
  go(agent, pool);
  free(agent);
}

static void send_agent(struct team_pool *pool) {
  if (!has_room(pool))
    return;
  struct agent *agent = agents.first;
  while (agent && agent->guest)
    agent = agent->next;
  if (agent) {
    come(agent, pool);
    futex_wake_one(&agent->state);
  } else if (agents.count < most_agents()) {
    start_agent(pool);
  } else {
    set_unserved(pool, true);
  }
}

static void serve_the_unserved(void) {
  for (struct team_pool *pool = agents.pools; pool && load_relaxed(&agents.unserved);
       pool = pool->next)
    if (load_relaxed(&pool->is_unserved)) {
      set_unserved(pool, false);
      if (pool_has_jobs(pool))
        send_agent(pool);
    }
}

void pool_summon(struct team_pool *pool, int64_t jobs) {
  if (!has_room(pool) || atomic_load(&pool->is_unserved) || atomic_load(&pool->searching) >= jobs)
    return;
  mutex_lock(&agents.lock);
  send_agent(pool);
  mutex_unlock(&agents.lock);
}

// ---- An agent's life ----

static bool change_state(struct agent *agent, unsigned from, unsigned to) {
  return atomic_compare_exchange_strong(&agent->state, &from, to);
}

// Returns NULL when it is time to leave. It gives its CPU away between polls, as a team may be
// starting on it.
static struct job *search(struct agent *agent, struct team_pool *pool) {
  struct wait wait = {.runnable = ANY_TASKS, .spin = {.idle = true, .cpu_sharers = 1}};
  struct job *job = NULL;
  while (load_relaxed(&agent->state) == SEARCHING && !(job = take_pool_job(agent->guest, &wait))) {
    set_searching(agent, true);
    if (load_relaxed(&pool->is_closing) || load_relaxed(&agents.unserved) ||
        !spin_again(&wait.spin))
      break;
  }
  if (job && agent->is_counted) {
    set_searching(agent, false);
    if (has_room(pool) && pool_has_jobs(pool))
      pool_summon(pool, 1);
  }
  return job;
}

void agent_end_work(struct member *self) {
  guest_cease_to_be_busy(self);
  atomic_store(&CONTAINER_OF(self->thread, struct agent, thread)->state, SEARCHING);
}

// Its next job may come from any region, so its teams' shapes must be made afresh. And as every
// agent may have started a full team, their workers count as those of nested ones.
static void review_teams(struct thread *thread) {
  for (struct team *team = thread->spare; team; team = team->deeper)
    team->request.outer = NULL;
  for (struct team *team = thread->teams; team; team = team->deeper)
    team->request.outer = NULL;
  if (thread->teams && thread->teams->kept != thread->teams->capacity - 1)
    team_keep_or_dismiss(thread->teams);
}

enum visit_end { NO_MORE_JOBS, OVER_LIMIT, FORKED };

static enum visit_end visit(struct agent *agent, struct team_pool *pool) {
  struct member *self = agent->guest;
  for (struct job *job; (job = search(agent, pool));) {
    guest_take_part(self, job);
    bool fits = guest_become_busy(self);
    if (!fits || !change_state(agent, SEARCHING, WORKING)) {
      guest_cease_to_be_busy(self);
      share_job(job, true);
      return fits ? NO_MORE_JOBS : OVER_LIMIT;
    }
    job = watched(WATCH_ANY) ? tool_hooks->run_outermost_job(self, job)
                             : job_run_outermost(self, job);
    if (!is_guest(self))
      return FORKED;
    if (job)
      schedule(self, job);
    review_teams(&agent->thread);
  }
  return NO_MORE_JOBS;
}

// Returns false once the agent is to end.
static bool serve(struct agent *agent) {
  struct member *self = set_current_member(agent->guest);
  struct team_pool *pool = load_relaxed(&self->team->pool);
  enum visit_end end = visit(agent, pool);
  if (end != FORKED)
    share_pool_deque(self);
  set_current_member(NULL);
  if (end == FORKED)
    return false;
  mutex_lock(&agents.lock);
  go(agent, pool);
  bool stays = change_state(agent, SEARCHING, IDLE);
  serve_the_unserved();
  if (end != OVER_LIMIT && pool_has_jobs(pool))
    send_agent(pool);
  mutex_unlock(&agents.lock);
  while (load_acquire(&agent->state) == IDLE)
    futex_wait(&agent->state, IDLE);
  return stays && agent->guest;
}

static void on_agent_pthread_exit(void *unused) {
  (void)unused;
  fatal("a task with threadset(omp_pool) has ended the free-agent thread that was running it");
}

static void agent_main(void *argument) {
  struct agent *agent = argument;
  set_current_member(agent->guest);
  thread_init(&agent->thread);
  if (watched(WATCH_ANY))
    tool_hooks->begin_worker();
  struct _pthread_cleanup_buffer cleanup;
  _pthread_cleanup_push(&cleanup, on_agent_pthread_exit, NULL);
  while (serve(agent)) {
  }
  _pthread_cleanup_pop(&cleanup, false);
  worker_end(&agent->thread, &agent->os_thread, agent->stop_mode);
}

void agents_dismiss(enum stop_mode stop_mode) {
  struct agent *dismissed = NULL;
  mutex_lock(&agents.lock);
  for (struct agent **link = &agents.first, *agent; (agent = *link);) {
    agent->stop_mode = stop_mode;
    if (change_state(agent, IDLE, DISMISSED) || change_state(agent, SEARCHING, DISMISSED)) {
      futex_wake_one(&agent->state);
      *link = agent->next;
      agent->next = dismissed;
      dismissed = agent;
      agents.count--;
    } else {
      link = &agent->next;
    }
  }
  mutex_unlock(&agents.lock);
  for (struct agent *agent; (agent = dismissed); free(agent)) {
    dismissed = agent->next;
    worker_await_end(&agent->os_thread, stop_mode);
  }
}

// ---- fork ----

static void before_fork(void) {
  mutex_lock(&agents.lock);
}

static void in_parent_of_fork(void) {
  mutex_unlock(&agents.lock);
}

// The guests' state was copied at an arbitrary moment, so the team starts again without them.
static void abandon(struct team_pool *pool) {
  struct team *team = pool->team;
  store_relaxed(&team->pool, NULL);
  for (unsigned i = 0; i < team->capacity; i++)
    team->members[i]->pool_deque = NULL;
  team->lock = (struct mutex){0};
  team->first_job = NULL;
  store_relaxed(&team->shared_jobs, 0);
  memset(team->stripes, 0, team->stripe_count * sizeof *team->stripes);
}

// No agent exists in the child, unless it is the caller, which then finishes its task alone. A team
// of one goes on without its unfinished tasks, and any other has been broken already.
static void in_child_of_fork(void) {
  struct member *self = self_or_null();
  for (; self; self = self->index ? NULL : self->team->shape.outer) {
    struct team *team = self->team;
    const struct team_pool *pool = load_relaxed(&team->pool);
    atomic_fetch_and(&team->busy_threads, ONE_BUSY_AGENT - 1);
    if (is_guest(self)) {
      atomic_fetch_or(&team->state, TEAM_BROKEN | TEAM_FORKED);
      self->guest.counted_in = NULL;
      self->index = self->queue.max = 0;
      CONTAINER_OF(self->thread, struct agent, thread)->stop_mode = DETACHED;
      break;
    }
    if (self->size == 1 && pool && load_relaxed(&pool->present))
      job_forget_unfinished(self);
  }
  for (struct team_pool **link = &agents.pools, *pool; (pool = *link);) {
    set_unserved(pool, false);
    if (load_relaxed(&pool->present)) {
      *link = pool->next;
      abandon(pool);
    } else {
      link = &pool->next;
    }
  }
  agents.first = NULL;
  agents.count = 0;
  mutex_unlock(&agents.lock);
}

static void register_fork_handlers(void) {
  if (pthread_atfork(before_fork, in_parent_of_fork, in_child_of_fork) != 0)
    fatal("could not register the handlers for fork");
}

// ---- A team's pool ----

NOINLINE struct team_pool *pool_create(struct team *team) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, register_fork_handlers);
  mutex_lock(&agents.lock);
  struct team_pool *pool = load_relaxed(&team->pool);
  if (!pool) {
    size_t deques = (team->shape.size > 1 ? MAX_TEAM_SIZE : 1) + most_agents();
    pool = allocate_zeroed(sizeof *pool + deques * sizeof *pool->deques, CACHE_LINE, "a team");
    pool->team = team;
    pool->guests = resize(NULL, most_agents(), sizeof(struct member *), "a team");
    pool->next = agents.pools;
    agents.pools = pool;
    store_release(&team->pool, pool);
  }
  mutex_unlock(&agents.lock);
  return pool;
}

void pool_wake_guests(struct team_pool *pool) {
  mutex_lock(&agents.lock);
  for (unsigned i = 0; i < pool->guest_count; i++)
    wake(pool->guests[i]);
  mutex_unlock(&agents.lock);
}

void pool_close(struct team_pool *pool, struct member *helper) {
  store_relaxed(&pool->is_closing, true);
  for (;;) {
    mutex_lock(&agents.lock); // A guest uses the pool until it lets go of this.
    bool is_empty = !load_relaxed(&pool->present);
    mutex_unlock(&agents.lock);
    if (helper && run_a_descendant(helper))
      continue;
    if (is_empty)
      return;
    nap();
  }
}

void pool_destroy(struct team_pool *pool) {
  mutex_lock(&agents.lock);
  set_unserved(pool, false);
  struct team_pool **link = &agents.pools;
  while (*link != pool)
    link = &(*link)->next;
  *link = pool->next;
  mutex_unlock(&agents.lock);
  for (unsigned i = 0; i < pool->guest_count; i++)
    member_destroy(pool->guests[i]);
  free(pool->guests);
  free(pool);
}
