// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// A thread's life with OpenMP: its first call, its end, the end of the process, and fork.
#include <unistd.h>

#include "core/hooks.h"
#include "core/pool.h"
#include "core/small.h"

struct omp_lite_seat no_seat = {.depth = -1};
_Thread_local struct omp_lite_seat *current = &no_seat;
extern _Thread_local struct omp_lite_seat *omp_lite_seat
    __attribute__((alias("current"), visibility("default")));

_Thread_local unsigned locks_held_unadopted;

atomic_bool other_runtime_in_use;

atomic_uchar tool_watch = WATCH_ANY | WATCH_TASKS | WATCH_CHUNKS;
const struct tool_hooks *_Atomic tool_hooks;

static pthread_key_t thread_key;
static pid_t process; // Differs in a child that skipped the fork handlers, as that of vfork does.
static bool has_lost_events; // They were pending at a fork, and will be fulfilled in the parent.

void thread_init(struct thread *thread) {
  *thread = (struct thread){
      .next_team = &thread->teams, .bound_place = -1, .cpus = settings_cpus_for_thread()};
}

static void destroy_list(struct team **link, enum stop_mode stop_mode) {
  for (struct team *team; (team = *link);) {
    *link = team->deeper;
    team->stop_mode = stop_mode;
    team_destroy(team);
  }
}

void thread_release_workers(struct thread *thread, enum stop_mode stop_mode) {
  destroy_list(thread->next_team, stop_mode);
}

void thread_release_teams(struct thread *thread, enum stop_mode stop_mode) {
  thread_release_workers(thread, stop_mode);
  destroy_list(&thread->spare, stop_mode);
  small_regions_free(thread);
}

// A later destructor that uses OpenMP simply starts afresh.
static void release(struct member *initial, enum stop_mode stop_mode) {
  struct thread *thread = initial->thread;
  agents_dismiss(stop_mode); // Or they would keep the process alive.
  if (watched(WATCH_ANY))
    tool_hooks->end_thread(thread, stop_mode);
  set_current_member(NULL);
  thread_release_teams(thread, stop_mode);
  if (!load_relaxed(&initial->team->detached)) // Otherwise some thread may yet fulfil an event.
    team_destroy(initial->team);
  free(thread);
}

// Whether the thread is in no region and no explicit task.
static bool is_in_initial_task(const struct member *self) {
  return self && self == pthread_getspecific(thread_key) && self->task == &self->implicit &&
         self->seat.depth <= 0 && getpid() == process;
}

static void complete_tasks(struct member *self, bool awaits_events, bool awaits_pool) {
  self->locks_held = 0;
  if (awaits_events && !has_lost_events)
    task_wait_for_descendants(self);
  else
    task_run_leftovers(self);
  struct team_pool *pool = load_acquire(&self->team->pool);
  if (pool && awaits_pool)
    pool_close(pool, self);
}

// Whoever is to fulfil an event may join this thread first, so it stays only for tasks that have
// yet to run.
static void on_thread_end(void *initial) {
  struct member *self = initial;
  if (&self->seat == this_seat() && self->task == &self->implicit && self->queue.has_deferred)
    complete_tasks(self, self->queue.has_blocked, true);
  release(self, DETACHED);
}

// A program that is failing, or that has no other thread, will fulfil no more events. One that is
// failing does not wait for free agents either.
static void on_exit_with_tasks(int status, void *unused) {
  (void)unused;
  struct member *self = self_or_null();
  if (is_in_initial_task(self) && self->queue.has_deferred)
    complete_tasks(self, status == 0 && !is_single_threaded(), status == 0);
}

// It is registered late, to run before the handlers and destructors that the tasks may rely on.
NOINLINE void complete_tasks_at_exit(void) {
  static atomic_bool registered;
  if (!load_relaxed(&registered) && !atomic_exchange(&registered, true))
    on_exit(on_exit_with_tasks, NULL);
}

static void release_for_leak_check(int status, void *unused) {
  (void)status, (void)unused;
  struct member *self = self_or_null();
  if (!is_in_initial_task(self))
    return;
  pthread_setspecific(thread_key, NULL);
  release(self, PROCESS_ENDING);
}

// Workers normally outlive exit: destructors may read their thread-local variables, and a signal
// handler that calls it may have interrupted malloc. But Valgrind reports live threads as leaks. A
// handler that is registered by a destructor runs after all the others.
__attribute__((destructor)) static void on_process_end(void) {
  if (self_or_null() && under_valgrind())
    on_exit(release_for_leak_check, NULL);
}

// Only the calling thread exists in the child. Its teams are replaced when they are next needed.
static void in_child_of_fork(void) {
  process = getpid();
  struct member *self = self_or_null();
  if (!self)
    return;
  has_lost_events |= load_relaxed(&self->team->shape.initial->detached) != 0;
  for (struct team *team = self->thread->teams; team; team = team->deeper)
    atomic_fetch_or(&team->state, TEAM_BROKEN | TEAM_FORKED);
  for (; self; self = self->index ? NULL : self->team->shape.outer)
    if (self->size > 1) {
      atomic_fetch_or(&self->team->state, TEAM_BROKEN | TEAM_FORKED);
      self->queue.max = 0;
      set_queue_limit(&self->queue, 0);
    }
}

static void set_up_process(void) {
  settings_load();
  prepare_to_fence_all_threads();
  process = getpid();
  if (pthread_key_create(&thread_key, on_thread_end) != 0 ||
      pthread_atfork(NULL, NULL, in_child_of_fork) != 0)
    fatal("could not register the handlers for thread exit and fork");
}

// Returns the previous value.
static bool set_being_adopted(bool value) {
  static _Thread_local volatile bool is_being_adopted; // malloc's declaration denies any callback.
  guard_tls_access();
  bool was = is_being_adopted;
  is_being_adopted = value;
  guard_tls_access();
  return was;
}

struct member *thread_adopt(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  if (settings_are_being_read() || set_being_adopted(true))
    return NULL;
  pthread_once(&once, set_up_process);
  struct thread *thread = allocate(sizeof *thread, 1, "a thread's state");
  thread_init(thread);
  struct member *self = region_begin_initial(thread, NULL, &settings.initial);
  set_being_adopted(false);
  self->locks_held = locks_held_unadopted;
  locks_held_unadopted = 0;
  pthread_setspecific(thread_key, self);
  if (load_relaxed(&other_runtime_in_use)) // The thread may be in one of its teams.
    self->seat.depth = -1;
  return self;
}
