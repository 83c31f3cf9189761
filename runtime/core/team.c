// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Making, growing and destroying teams, and the life of a worker thread.
#include "core/hooks.h"
#include "core/pool.h"
#include "core/wait.h"

struct member *member_create(struct team *team, unsigned index) {
  struct member *member = allocate_zeroed(sizeof *member, CACHE_LINE, "a team member");
  member->team = team;
  member->index = index;
  member->task = &member->implicit;
  return member;
}

void member_destroy(struct member *member) {
  dependences_free(&member->implicit);
  job_free_slabs(member);
  free(member->queue.deque.slots);
  if (member->pool_deque)
    free(member->pool_deque->slots);
  free(member->pool_deque);
  buffer_free(&member->reducer.posted);
  buffer_free(&member->reducer.gathered);
  buffer_free(&member->thief.neighbours.order);
  buffer_free(&member->thief.neighbours.positions);
  scratch_free_all(member);
  free(member);
}

NOINLINE struct team *team_create(struct thread *owner, unsigned max_size) {
  // `members` never moves, so an idle worker may read it while the team grows.
  size_t members_end =
      align_up(sizeof(struct team) + max_size * sizeof(struct member *), CACHE_LINE);
  size_t sleepers_size =
      align_up(divide_up(max_size, SLEEPERS_PER_WORD) * sizeof(struct sleepers), CACHE_LINE);
  size_t gathered_size = (max_size + 1) * sizeof(void *);
  struct team *team = allocate(members_end + sleepers_size + gathered_size, CACHE_LINE, "a team");
  memset(team, 0, sizeof *team);
  team->sleepers = memset((char *)team + members_end, 0, sleepers_size);
  team->gathered = (void **)((char *)team->sleepers + sleepers_size) + 1;
  team->gathered[-1] = NULL;
  team->stripe_count = MIN(max_size, STRIPES);
  team->stripes = allocate_zeroed(team->stripe_count * sizeof *team->stripes, CACHE_LINE, "a team");
  team->capacity = 1;
  team->members[0] = member_create(team, 0);
  team->members[0]->thread = owner;
  return team;
}

void worker_end(struct thread *thread, struct os_thread *worker, enum stop_mode stop_mode) {
  if (watched(WATCH_ANY))
    tool_hooks->end_thread(thread, stop_mode);
  set_current_member(NULL);
  thread_release_teams(thread, stop_mode);
  os_thread_retire(worker);
  // The program's static objects are gone by now, and its thread-local destructors may need them.
  if (stop_mode == PROCESS_ENDING)
    os_thread_vanish();
}

void worker_await_end(struct os_thread *worker, enum stop_mode stop_mode) {
  os_thread_await_retirement(worker);
  // At exit its stack stays, as its thread-local variables are in it. Valgrind calls that a leak.
  if (stop_mode == JOINED || under_valgrind())
    os_thread_join(worker);
  else if (stop_mode == DETACHED)
    pthread_detach(worker->handle);
}

static void on_worker_pthread_exit(void *member) {
  struct member *self = member;
  region_abandon(self);
  worker_end(self->thread, &self->worker, DETACHED);
}

static void worker_main(void *member) {
  struct member *self = set_current_member(member);
  struct thread thread;
  thread_init(&thread);
  self->thread = &thread;
  if (watched(WATCH_ANY))
    tool_hooks->begin_worker();
  struct _pthread_cleanup_buffer cleanup;
  _pthread_cleanup_push(&cleanup, on_worker_pthread_exit, self);
  while (region_serve(self)) {
  }
  _pthread_cleanup_pop(&cleanup, false);
  bool is_alone = load_relaxed(&self->team->state) & TEAM_FORKED;
  worker_end(&thread, &self->worker, is_alone ? DETACHED : self->team->stop_mode);
}

static void warn_of_smaller_team(unsigned wanted, unsigned got, int error) {
  static atomic_bool warned;
  if (atomic_exchange(&warned, true))
    return;
  if (error)
    warn("running with %u of %u threads, as no more could be created (%s); check `ulimit -u`, "
         "`ulimit -v` and OMP_STACKSIZE, which is %zuK",
         got, wanted, strerror(error), settings.stack_size >> 10);
  else
    warn("running with %u of %u threads, which is the most that a team can have", got, wanted);
}

NOINLINE unsigned team_grow(struct team *team, unsigned size) {
  enum { RETRY_NS = 100 * MILLISECOND };
  if (rough_ns() < team->retry_after)
    return team->capacity;
  int error = 0;
  while (!error && team->capacity < MIN(size, MAX_TEAM_SIZE)) {
    struct member *member = member_create(team, team->capacity);
    team->members[team->capacity] = member;
    error = os_thread_start(&member->worker, settings.stack_size, worker_main, member);
    if (error) {
      member_destroy(member);
      team->retry_after = rough_ns() + RETRY_NS;
    } else {
      team->capacity++;
    }
  }
  if (team->capacity < size)
    warn_of_smaller_team(size, team->capacity, error);
  return team->capacity;
}

static void stop_workers(struct team *team) {
  for (unsigned i = 1; i < team->capacity; i++) {
    team->members[i]->mailbox.fn = NULL;
    atomic_store(&team->members[i]->mailbox.state, 1);
    wake(team->members[i]);
  }
  for (unsigned i = 1; i < team->capacity; i++)
    worker_await_end(&team->members[i]->worker, team->stop_mode);
  while (load_acquire(&team->visitors))
    nap();
}

// The workers that nested teams keep. In a recursion, different threads start nested teams each
// time, so their number needs a bound.
static atomic_uint nested_workers;

NOINLINE void team_keep_or_dismiss(struct team *team) {
  ASSERT(*team->members[0]->thread->next_team == team);
  enum { WORKERS_PER_CPU = 4, LEAST_BOUND = 64 };
  unsigned bound =
      MIN(MAX(WORKERS_PER_CPU * settings.usable_cpus, LEAST_BOUND), team->shape.icvs.thread_limit);
  unsigned added = team->capacity - 1 - team->kept;
  team->kept += added;
  if (atomic_fetch_add(&nested_workers, added) + added > bound)
    thread_release_workers(team->members[0]->thread, DETACHED);
}

NOINLINE void team_destroy(struct team *team) {
  atomic_fetch_sub(&nested_workers, team->kept);
  if (load_relaxed(&team->state) & TEAM_FORKED) {
    for (unsigned i = 1; i < team->capacity; i++)
      os_thread_forget(&team->members[i]->worker);
    if (team->members[0]->in_region)
      return; // The other members' state was copied at an arbitrary moment.
  } else {
    stop_workers(team);
  }
  struct team_pool *pool = load_acquire(&team->pool);
  if (pool) {
    pool_close(pool, NULL);
    pool_destroy(pool);
  }
  workshare_free_all(team);
  for (unsigned i = 0; i < team->capacity; i++)
    member_destroy(team->members[i]);
  free(team->stripes);
  free(team);
}

void team_set_state(struct team *team, unsigned state) {
  atomic_fetch_or(&team->state, state);
  wake_all(team, team->shape.size);
  struct team_pool *pool = load_acquire(&team->pool);
  if (pool && state & TEAM_BROKEN)
    pool_wake_guests(pool);
}
