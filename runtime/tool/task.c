// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Explicit tasks. Each gets a record with a copy of its variables, and the core gets a handle for
// it. So the task is seen whether the core defers it, calls it at once or discards it.
#include "core/inline_task.h"
#include "tool/records.h"

enum { TASK_UNTIED = 1, TASK_MERGEABLE = 4 };

struct handle {
  uintptr_t event; // Where the core puts it.
  struct explicit_task *task;
  bool fulfilled;
};

struct creation {
  struct explicit_task *task;
  const struct task_request *request;
  bool copied, made;
};

// ---- Records ----

struct explicit_task *explicit_task_create(const struct tool_task *parent, unsigned flags,
                                           const struct task_request *request, const void *code) {
  size_t offset = align_up(sizeof(struct explicit_task), MAX(request->alignment, 1));
  bool is_spare = fits_spare(offset + request->size, request->alignment);
  struct explicit_task *task = is_spare
                                   ? spare_take(&this_tool_thread()->spares)
                                   : allocate(offset + request->size, request->alignment, "a task");
  bool has_event = request->flags & TASK_DETACH;
  *task = (struct explicit_task){.task = {.frame = RUNTIME_FRAME,
                                          .flags = flags,
                                          .code = code,
                                          .memory = (char *)task + offset,
                                          .size = request->size,
                                          .group = parent->group,
                                          .barrier = parent->barrier},
                                 .fn = request->fn,
                                 .has_event = has_event,
                                 .is_spare = is_spare,
                                 .must_run = request->copy || has_event,
                                 .holds = 1 + has_event};
  return task;
}

void explicit_task_report(struct tool_thread *thread, struct explicit_task *task, void **depend) {
  struct tool_task *parent = thread->task;
  thread->outlined = task->task.flags & ompt_task_explicit ? task->fn : NULL;
  EMIT(task_create, &parent->data, &parent->frame, &task->task.data, task->task.flags,
       depend != NULL, task->task.code);
  siblings_join(parent, task, depend);
}

void explicit_task_let_go(struct explicit_task *task) {
  if (load_acquire(&task->holds) != 1 && atomic_fetch_sub(&task->holds, 1) != 1)
    return;
  struct tool_thread *thread = this_tool_thread();
  if (task->is_spare)
    spare_give(thread ? &thread->spares : NULL, task);
  else
    free(task);
}

// ---- Completing ----

// All that waits for a task waits both for its body and for its event, so each is released apart.
static void release_to_waiters(struct explicit_task *task) {
  if (!sanitizer.wants_order)
    return;
  siblings_complete(task);
  if (task->task.group)
    __tsan_release(&task->task.group->completed);
  __tsan_release(task->task.barrier);
}

static void set_complete(struct explicit_task *task) {
  store_release(&task->complete, true);
  siblings_leave(task);
}

static void end_body(struct explicit_task *task, ompt_task_status_t status,
                     struct tool_task *resumed) {
  if (task->has_event) {
    mutex_lock(&task->event_lock);
    task->body_done = true;
    status = task->fulfilled ? status : ompt_task_detach;
  }
  if (status != ompt_task_detach)
    set_complete(task);
  EMIT(task_schedule, &task->task.data, status, &resumed->data);
  if (task->has_event)
    mutex_unlock(&task->event_lock);
}

static void run_handle(void *data);

// The caller need not be one of our threads.
void tool_fulfill(uintptr_t event) {
  struct job *job = (struct job *)event;
  struct handle *handle = job && job->detached && job->fn == run_handle ? job->arguments : NULL;
  bool was_hidden = sanitizer.present && sanitizer_set_hidden(true);
  if (handle && !handle->fulfilled) {
    struct explicit_task *task = handle->task;
    handle->fulfilled = true;
    mutex_lock(&task->event_lock);
    task->fulfilled = true;
    release_to_waiters(task);
    if (task->body_done)
      set_complete(task);
    EMIT(task_schedule, &task->task.data,
         task->body_done ? ompt_task_late_fulfill : ompt_task_early_fulfill, NULL);
    mutex_unlock(&task->event_lock);
    explicit_task_let_go(task);
  }
  task_fulfill(event);
  if (!was_hidden)
    sanitizer_reveal();
}

// ---- Running ----

// Tasks that have asked for their thread number may share its data, as only one of them runs at a
// time.
static sync_point *thread_point(const struct tool_task *task) {
  if (task->implicit->index == UNASSIGNED_THREAD) // Its copies outlast its initial tasks.
    return (sync_point *)&task->implicit->member->guest;
  return &task->implicit->points->threads[task->implicit->index];
}

void tool_task_knows_its_thread(void) {
  struct tool_thread *thread = this_tool_thread();
  if (!thread || !thread->task || thread->task->knows_thread)
    return;
  thread->task->knows_thread = true;
  ORDER_ACQUIRE(thread_point(thread->task));
}

// A discarded task has no function, but still stands between the tasks before and after it.
static void run_body(void *argument) {
  struct explicit_task *task = argument;
  ORDER_ACQUIRE(&task->created);
  siblings_start(task);
  if (task->fn)
    call_user(&task->task, as_region_fn(task->fn), task->task.memory, 0, 0);
  if (task->task.knows_thread)
    ORDER_RELEASE(thread_point(&task->task));
  release_to_waiters(task);
}

static void run(struct tool_thread *thread, struct explicit_task *task, bool discarded) {
  struct tool_task *prior = task->task.outer = thread->task;
  ompt_state_t state = thread->state;
  task->task.implicit = prior->implicit;
  if (discarded) {
    bool whole_region = load_relaxed(&prior->implicit->member->team->state) & TEAM_CANCELLED;
    task->fn = NULL;
    EMIT(cancel, &task->task.data,
         ompt_cancel_discarded_task | (whole_region ? ompt_cancel_parallel : ompt_cancel_taskgroup),
         NULL);
  }
  atomic_signal_fence(memory_order_release);
  thread->task = &task->task;
  thread->state = 0;
  EMIT(task_schedule, &prior->data, prior->yielding ? ompt_task_yield : ompt_task_switch,
       &task->task.data);

  if (prior->knows_thread)
    ORDER_RELEASE(thread_point(prior));
  if (task->task.flags & ompt_task_undeferred)
    run_body(task);
  else
    fiber_call(&thread->fibers, run_body, task);
  if (prior->knows_thread)
    ORDER_ACQUIRE(thread_point(prior));

  siblings_close(&task->task, false);
  end_body(task, discarded ? ompt_task_cancel : ompt_task_complete, prior);
  thread->task = prior;
  thread->state = state;
  explicit_task_let_go(task);
}

static void run_handle(void *data) {
  const struct handle *handle = data;
  struct explicit_task *task = handle->task;
  spare_prefetch(task);
  const struct member *self = current_member();
  bool was_hidden = sanitizer.present && sanitizer_set_hidden(true);
  if (task->has_event && task->task.size >= sizeof handle->event)
    memcpy(task->task.memory, &handle->event, sizeof handle->event);
  run(this_tool_thread(), task, !task->must_run && task_cancelled(self, self->task->group));
  if (!was_hidden)
    sanitizer_reveal();
}

// ---- Creating ----

static void copy_variables(struct creation *creation) {
  const struct task_request *request = creation->request;
  struct explicit_task *task = creation->task;
  if (request->copy) {
    sanitizer_reveal();
    request->copy(task->task.memory, request->data);
    sanitizer_hide();
  } else if (request->size) {
    memcpy(task->task.memory, request->data, request->size);
  }
  if (request->bounds)
    memcpy(task->task.memory, request->bounds, 2 * sizeof *request->bounds);
  creation->copied = true;
}

// The core calls this once it is sure to call run_handle.
static void make_handle(void *to, void *from) {
  struct creation *creation = from;
  if (!creation->copied)
    copy_variables(creation);
  ORDER_RELEASE(&creation->task->created);
  *(struct handle *)to = (struct handle){.task = creation->task};
  creation->made = true;
}

static unsigned flags_of(const struct member *self, const struct task_request *request) {
  bool included = self->task->final;
  return (included || !request->deferrable ? ompt_task_undeferred : 0) |
         (included || request->flags & TASK_FINAL ? ompt_task_final : 0) |
         (request->flags & TASK_UNTIED ? ompt_task_untied : 0) |
         (request->flags & TASK_MERGEABLE ? ompt_task_mergeable : 0);
}

void tool_task_create(struct member *self, const struct task_request *request,
                      ompt_task_flag_t kind, struct call_site site) {
  struct tool_thread *thread = enter_runtime(&site);
  void **depend = request->flags & TASK_DEPEND ? request->depend : NULL;
  unsigned flags = kind | flags_of(self, request);
  struct creation creation = {.task = explicit_task_create(thread->task, flags, request, site.code),
                              .request = request};
  // A tool may take the event for the start of the task, so the variables must be ready by then.
  // But those of an undeferred task are copied only once its dependences are met.
  if (!(flags & ompt_task_undeferred) && !task_cancelled(self, self->task->group))
    copy_variables(&creation);
  explicit_task_report(thread, creation.task, depend);
  struct task_request wrapped = *request;
  wrapped.fn = run_handle;
  wrapped.data = &creation;
  wrapped.copy = make_handle;
  wrapped.bounds = NULL;
  if (sanitizer.present) // It is told only of siblings' dependences.
    wrapped.flags &= ~OMP_LITE_TASK_TRANSPARENT;
  // The core bounds the memory of waiting tasks by their size.
  wrapped.size = sizeof(struct handle) + (depend ? request->size : 0);
  wrapped.alignment = _Alignof(struct handle);
  task_create(self, &wrapped);
  if (!creation.made) { // It has been cancelled, perhaps after its copy constructors ran.
    bool must_run = creation.copied && request->copy;
    if (must_run && depend)
      task_wait_for_dependences(self, depend);
    ORDER_RELEASE(&creation.task->created);
    if (must_run)
      task_call(self, run_handle, &(struct handle){.task = creation.task}, false);
    else
      run(thread, creation.task, true);
  }
  leave_runtime(thread);
}
