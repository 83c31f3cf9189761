// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Parallel, teams and target regions, and their implicit and initial tasks.
//
// The closing barrier of a region is the core's join, after which a worker goes on running the
// region's tasks. So a worker's barrier and implicit task end only when it has other work.
#include "tool/records.h"

// ---- Records ----

static struct tool_region *region_take(struct tool_thread *thread, const void *code) {
  struct tool_region *region = thread->spare_regions;
  if (region)
    thread->spare_regions = region->next;
  else
    region = allocate_zeroed(sizeof *region, CACHE_LINE, "a region");
  __builtin_prefetch(region->copy, 1); // The workers have it, and the line before.
  region->data = (ompt_data_t)ompt_data_none;
  region->code = code;
  region->encountering = thread->task;
  region->serial++;
  region->in_parallel = thread->task && thread->task->implicit->in_parallel;
  region->target_id = thread->task ? thread->task->implicit->target_id : ompt_id_none;
  return region;
}

void region_put_away(struct tool_thread *thread, struct tool_region *region) {
  if (region->points)
    free(region->points);
  store_release(&region->last_ended, region->serial);
  region->next = thread->spare_regions;
  thread->spare_regions = region;
}

static struct team_points *make_points(unsigned size) {
  return sanitizer.wants_order ? allocate_zeroed(sizeof(struct team_points) + size,
                                                 _Alignof(struct team_points), "a region")
                               : NULL;
}

static void acquire_both_barriers(struct team_points *points) {
  ORDER_ACQUIRE(&points->barriers[0]); // After a cancellation, the threads may be at either.
  ORDER_ACQUIRE(&points->barriers[1]);
}

// ---- Implicit tasks ----

static void implicit_begin(struct tool_thread *thread, struct implicit_task *implicit,
                           struct tool_region *region, struct member *self,
                           struct team_points *points, unsigned flags, unsigned index) {
  *implicit = (struct implicit_task){.task = {.frame = RUNTIME_FRAME,
                                              .flags = flags,
                                              .code = region->code,
                                              .outer = region->encountering,
                                              .implicit = implicit,
                                              .barrier = points ? points->barriers : NULL,
                                              .knows_thread = true},
                                     .region = region,
                                     .serial = region->serial,
                                     .index = self->index,
                                     .in_parallel = region->in_parallel,
                                     .target_id = region->target_id,
                                     .member = self,
                                     .points = points,
                                     .loop_key = (uintptr_t)region + (region->serial << 48)};
  atomic_signal_fence(memory_order_release);
  thread->task = &implicit->task;
  watch_enter_member(thread, self);
  EMIT(implicit_task, ompt_scope_begin, &region->data, &implicit->task.data, region->size, index,
       flags);
}

// The user's code is over.
static void implicit_arrive(struct tool_thread *thread, ompt_sync_region_t barrier) {
  struct implicit_task *implicit = thread->task->implicit;
  work_end(thread);
  siblings_close(&implicit->task, false);
  sync_begin(thread, barrier, implicit->task.code, true);
  ORDER_RELEASE(implicit->task.barrier);
  implicit->last_parallel_data = implicit->region->data;
  thread->waiting.parallel_data = &implicit->last_parallel_data;
}

static void implicit_end(struct tool_thread *thread, struct implicit_task *implicit, unsigned index,
                         struct tool_task *resumed) {
  thread->task = &implicit->task; // pthread_exit may have left it in another.
  if (thread->waiting.kind) {
    thread->waiting.parallel_data = NULL;
    sync_end(thread);
  }
  // The specification has NULL here always, but tools made with LLVM's runtime rely on this one.
  bool owns_region =
      implicit == &implicit->region->primary && implicit->task.flags & ompt_task_initial;
  EMIT(implicit_task, ompt_scope_end, owns_region ? &implicit->region->data : NULL,
       &implicit->task.data, 0, index, implicit->task.flags);
  thread->task = resumed;
  if (resumed)
    watch_leave_member(thread, resumed->implicit->member);
}

void worker_task_end(struct tool_thread *thread) {
  if (thread->task)
    implicit_end(thread, &thread->base, thread->base.index, NULL);
}

// ---- Parallel regions ----

static struct tool_region *region_open(struct tool_thread *thread, unsigned flags,
                                       unsigned requested, const void *outlined, const void *code) {
  struct tool_region *region = region_take(thread, code);
  region->flags = flags;
  thread->outlined = outlined;
  EMIT(parallel_begin, &thread->task->data, &thread->task->frame, &region->data, requested, flags,
       code);
  fibers_review_program();
  return region;
}

static void region_close(struct tool_thread *thread, struct tool_region *region) {
  acquire_both_barriers(region->points);
  EMIT(parallel_end, &region->data, &thread->task->data, region->flags, region->code);
  region_put_away(thread, region);
}

static void run_implicit_task(void *message, unsigned index, unsigned size) {
  struct tool_region *region = *(struct tool_region **)message;
  struct tool_thread *thread = this_tool_thread();
  __builtin_prefetch(region);
  __builtin_prefetch(region->copy);
  if (index) {
    worker_task_end(thread);
    ORDER_ACQUIRE(&region->points->begun);
  }
  struct implicit_task *implicit = index ? &thread->base : &region->primary;
  implicit_begin(thread, implicit, region, current_member(), region->points, ompt_task_implicit,
                 index);
  call_user(&implicit->task, region->fn, region->argument, index, size);
  implicit_arrive(thread, ompt_sync_region_barrier_implicit_parallel);
}

static struct member *prepare(struct tool_thread *thread, struct member *outer,
                              const struct region_request *request, unsigned invoker,
                              const void *code, struct tool_region **opened) {
  struct tool_region *region = *opened =
      region_open(thread, ompt_parallel_team | invoker,
                  request->threads ? request->threads : outer->task->icvs.threads,
                  request->outlined ? request->outlined : (const void *)request->fn, code);
  struct member *self = region_prepare(outer, request->threads, request->binding);
  if (request->task_reductions)
    reductions_allocate(request->task_reductions, self->size);
  region->fn = request->fn;
  region->argument = request->size && request->size <= sizeof region->copy
                         ? memcpy(region->copy, request->data, request->size)
                         : request->data;
  region->size = self->size;
  region->in_parallel = true;
  region->points = make_points(self->size);
  ORDER_RELEASE(&region->points->begun);
  return self;
}

static void finish(struct tool_thread *thread, struct tool_region *region) {
  implicit_end(thread, &region->primary, 0, region->encountering);
  region_close(thread, region);
  leave_runtime(thread);
}

unsigned tool_parallel(struct member *outer, struct region_request request, struct call_site site) {
  struct tool_thread *thread = enter_runtime(&site);
  struct tool_region *region;
  struct member *self =
      prepare(thread, outer, &request, ompt_parallel_invoker_runtime, site.code, &region);
  unsigned size = self->size;
  region_run(self, run_implicit_task, &region, sizeof region);
  finish(thread, region);
  return size;
}

struct member *tool_parallel_start(struct member *outer, struct region_request request,
                                   struct call_site site) {
  struct tool_thread *thread = enter_runtime(&site);
  struct tool_region *region;
  struct member *self =
      prepare(thread, outer, &request, ompt_parallel_invoker_program, site.code, &region);
  region_fork(self, run_implicit_task, &region, sizeof region);
  implicit_begin(thread, &region->primary, region, self, region->points, ompt_task_implicit, 0);
  leave_runtime(thread);
  return self;
}

void tool_parallel_end(struct member *self, struct call_site site) {
  struct tool_thread *thread = enter_runtime(&site);
  struct tool_region *region = thread->task->implicit->region;
  implicit_arrive(thread, ompt_sync_region_barrier_implicit_parallel);
  region_end(self);
  finish(thread, region);
}

// ---- Teams. A thread may run several, one after another, so none waits at the barrier. ----

static void run_team_as_fiber(void *argument) {
  struct tool_region *league = argument;
  struct tool_thread *thread = this_tool_thread();
  struct tool_task *resumed = thread->task;
  struct member *self = current_member();
  struct implicit_task initial;
  ORDER_ACQUIRE(&league->points->begun);
  // Archer takes an initial task for the only one of its region, and would crash.
  unsigned flags = sanitizer.has_archer ? ompt_task_implicit : ompt_task_initial;
  implicit_begin(thread, &initial, league, self, make_points(1), flags, self->team->team_number);
  call_user(&initial.task, league->fn, league->argument, 0, 1);
  implicit_arrive(thread, ompt_sync_region_barrier_teams);
  team_barrier(self); // For its tasks.
  acquire_both_barriers(initial.points);
  ORDER_RELEASE(league->points->barriers);
  implicit_end(thread, &initial, self->team->team_number, resumed);
  if (!resumed)
    watch_leave_member(thread, NULL);
  free(initial.points);
}

static void run_team(void *league) {
  struct tool_thread *thread = this_tool_thread();
  if (thread->task != ((struct tool_region *)league)->encountering)
    worker_task_end(thread);
  fiber_call(&thread->fibers, run_team_as_fiber, league);
}

void tool_teams(struct member *self, void (*fn)(void *), void *data, unsigned teams,
                unsigned thread_limit, struct call_site site) {
  struct tool_thread *thread = enter_runtime(&site);
  struct tool_region *league = region_open(
      thread, ompt_parallel_league | ompt_parallel_invoker_runtime, teams, fn, site.code);
  league->fn = as_region_fn(fn);
  league->argument = data;
  league->size = teams;
  league->points = make_points(0);
  ORDER_RELEASE(&league->points->begun);
  league_run(self, run_team, league, teams, thread_limit);
  region_close(thread, league);
  leave_runtime(thread);
}

// ---- Initial tasks, of threads, free agents and target regions ----

// The specification gives them the index 1.
enum { INITIAL_INDEX = 1 };

struct tool_region *initial_task_begin(struct tool_thread *thread, struct member *self,
                                       ompt_id_t target_id) {
  struct tool_region *region = region_take(thread, thread->task ? thread->task->code : NULL);
  region->size = 1;
  region->in_parallel = false;
  region->target_id = target_id;
  region->points = make_points(1);
  implicit_begin(thread, &region->primary, region, self, region->points, ompt_task_initial,
                 INITIAL_INDEX);
  return region;
}

void initial_task_end(struct tool_thread *thread, struct tool_region *region) {
  thread->task = &region->primary.task;
  work_end(thread);
  siblings_close(thread->task, false);
  acquire_both_barriers(region->points);
  implicit_end(thread, &region->primary, INITIAL_INDEX,
               region->encountering ? region->encountering : thread->task);
}

// Tools for OpenMP 5 expect every task to interrupt another, so a free agent starts each from an
// initial task of its own.
struct job *tool_run_outermost_job(struct member *self, struct job *job) {
  struct tool_thread *thread = this_tool_thread();
  struct tool_region *region = initial_task_begin(thread, self, ompt_id_none);
  struct job *successor = job_run_outermost(self, job);
  initial_task_end(thread, region);
  thread->task = NULL;
  watch_leave_member(thread, NULL);
  region_put_away(thread, region);
  return successor;
}

struct target_event {
  ompt_target_t kind;
  ompt_data_t *task, *target_task, data;
  ompt_id_t id;
  const void *code;
};

static void report_target(struct target_event *event, ompt_scope_endpoint_t endpoint) {
  if (CALLBACK(target_emi))
    EMIT(target_emi, event->kind, endpoint, tool_count_devices(), event->task, event->target_task,
         &event->data, event->code);
  else
    EMIT(target, event->kind, endpoint, tool_count_devices(), event->task, event->id, event->code);
}

void tool_run_target(struct member *outer, const struct icvs *icvs,
                     const struct team_launch *launch, void (*fn)(void *), void *data,
                     bool nowait) {
  struct tool_thread *thread = this_tool_thread();
  struct tool_task *task = thread->task;
  // The task that met a nowait construct may be long gone.
  struct tool_task *encountering = task->flags & ompt_task_target && !nowait ? task->outer : task;
  struct target_event event = {nowait ? ompt_target_nowait : ompt_target, &encountering->data,
                               &task->data, .id = tool_unique_id(), .code = task->code};
  sanitizer_hide();
  report_target(&event, ompt_scope_begin);
  struct member *self = region_begin_initial(outer->thread, outer, icvs);
  self->team->launch = launch;
  struct tool_region *region = initial_task_begin(thread, self, event.id);
  call_user(thread->task, as_region_fn(fn), data, 0, 1);
  region_end(self);
  initial_task_end(thread, region);
  region_put_away(thread, region);
  report_target(&event, ompt_scope_end);
  sanitizer_reveal();
}

void tool_target_data(ompt_target_t kind, struct call_site site) {
  struct tool_thread *thread = enter_runtime(&site);
  struct target_event event = {kind, &thread->task->data, .id = tool_unique_id(),
                               .code = site.code};
  report_target(&event, ompt_scope_begin);
  report_target(&event, ompt_scope_end);
  leave_runtime(thread);
}
