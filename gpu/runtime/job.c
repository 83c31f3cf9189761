// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Jobs: the tasks that may be incomplete when their creator goes on. They are those with an event,
// and those that depend on a job. A job's thread runs it when that thread next waits for tasks.
// Other threads only fulfil its event.
#include "state.h"

// The numbers are those in a depobj.
enum access { ACCESS_IN = 1, ACCESS_OUT, ACCESS_INOUT, ACCESS_MUTEX, ACCESS_SET };

struct dependence {
  const void *address;
  uintptr_t access;
};

struct job {
  struct job *next;
  unsigned family; // Its parent's.
  unsigned awaits_event;
  bool has_started;
  struct task task;
  struct icvs icvs;
  void (*fn)(void *);
  void *arguments;
  size_t dependence_count;
  struct dependence dependences[];
};

// ---- Dependences ----

static inline size_t count_dependences(void **depend) {
  return !depend ? 0 : (size_t)(depend[0] ?: depend[1]);
}

// The compiler lists the addresses of each kind in turn. Its newer form ends with depobjs.
static inline struct dependence read_dependence(void **depend, size_t i) {
  const uintptr_t *header = (const uintptr_t *)depend;
  if (header[0])
    return (struct dependence){depend[2 + i], i < header[1] ? ACCESS_OUT : ACCESS_IN};
  size_t out_end = header[2], mutex_end = out_end + header[3], in_end = mutex_end + header[4];
  if (i >= in_end)
    return *(const struct dependence *)depend[5 + i];
  return (struct dependence){depend[5 + i], i < out_end     ? ACCESS_OUT
                                            : i < mutex_end ? ACCESS_MUTEX
                                                            : ACCESS_IN};
}

static inline bool writes(const struct dependence *dependence) {
  return dependence->access == ACCESS_OUT || dependence->access == ACCESS_INOUT;
}

static inline bool is_all_memory(const struct dependence *dependence) {
  return !dependence->address && writes(dependence);
}

// Tasks of a mutexinoutset may run in any order, but not while another is under way.
static NOINLINE bool holds_up(const struct job *other, bool is_earlier, const struct job *job) {
  for (size_t i = 0; i < other->dependence_count; i++)
    for (size_t j = 0; j < job->dependence_count; j++) {
      const struct dependence *a = &other->dependences[i], *b = &job->dependences[j];
      if (a->address != b->address && !is_all_memory(a) && !is_all_memory(b))
        continue;
      if (a->access != b->access || writes(a) ? is_earlier
                                              : a->access == ACCESS_MUTEX && other->has_started)
        return true;
    }
  return false;
}

// `job` need not be among the task's yet.
static NOINLINE bool is_ready(const struct task *task, const struct job *job) {
  bool is_earlier = true;
  for (const struct job *other = task->jobs; other; other = other->next)
    if (other == job)
      is_earlier = false;
    else if (other->family == job->family && holds_up(other, is_earlier, job))
      return false;
  return true;
}

// ---- Running ----

static NOINLINE void adopt_jobs(struct task *task, struct job *jobs) {
  struct job **end = &task->jobs;
  while (*end)
    end = &(*end)->next;
  *end = jobs;
}

static NOINLINE void run_job(struct member *self, struct job *job) {
  struct icvs *current = icvs(), outer_icvs;
  COPY(&outer_icvs, current);
  COPY(current, &job->icvs);
  job->has_started = true;
  if (job->fn)
    run_task(self, &job->task, job->fn, job->arguments);
  COPY(current, &outer_icvs);
}

// Runs or frees one of the current task's jobs, if it can.
static NOINLINE bool advance_a_job(struct member *self) {
  for (struct job **link = &self->task->jobs, *job; (job = *link); link = &job->next)
    if (job->has_started && !LOAD(acquire, gpu, &job->awaits_event)) {
      *link = job->next;
      __builtin_free(job);
      return true;
    } else if (!job->has_started && is_ready(self->task, job)) {
      run_job(self, job);
      return true;
    }
  return false;
}

#define ADVANCE_JOBS_UNTIL(self, condition)                                                        \
  while (!(condition))                                                                             \
  WAIT_UNTIL(DEVICE, advance_a_job(self))

static inline bool has_job(const struct task *task, unsigned family, unsigned groups) {
  for (const struct job *job = task->jobs; job; job = job->next)
    if ((!family || job->family == family) && job->task.groups >= groups)
      return true;
  return false;
}

static NOINLINE void wait_for_jobs(unsigned family, unsigned groups) {
  struct member *self = this_member();
  ADVANCE_JOBS_UNTIL(self, !has_job(self->task, family, groups));
}

NAMED void omp_lite_gpu_finish_tasks(void) {
  wait_for_jobs(0, 0);
}

NOINLINE void GOMP_taskyield(void) {
  struct member *self = this_member();
  while (advance_a_job(self)) {
  }
}

// ---- Creating ----

static inline struct job *new_job(struct member *self, const struct task_request *request,
                                  void **depend) {
  size_t count = count_dependences(depend);
  struct job *job =
      allocate(sizeof *job + count * sizeof *job->dependences + request->alignment + request->size);
  if (!self->task->family)
    self->task->family = ++self->families;
  job->family = self->task->family;
  job->task = child_of(self->task, request->flags);
  COPY(&job->icvs, icvs());
  job->fn = request->fn;
  job->arguments = (void *)align_up((uintptr_t)&job->dependences[count], request->alignment);
  job->dependence_count = count;
  for (size_t i = 0; i < count; i++)
    job->dependences[i] = read_dependence(depend, i);
  return job;
}

// The task's own copy of the event comes first in its data.
static inline void attach_event(struct job *job, void *event, size_t size) {
  job->awaits_event = true;
  __builtin_memcpy(event, &job, sizeof job);
  if (size >= sizeof job)
    __builtin_memcpy(job->arguments, &job, sizeof job);
}

// Only a mark, by which the linker knows that a kernel may end with jobs.
SHARED bool omp_lite_shared_tasks;

static NOINLINE bool make_job(const struct task_request *request, bool may_defer, void **depend,
                              void *event) {
  struct member *self = this_member();
  omp_lite_shared_tasks = true;
  GOMP_taskyield();
  struct job *job = new_job(self, request, depend);
  if (!may_defer)
    ADVANCE_JOBS_UNTIL(self, is_ready(self->task, job));
  bool may_run = is_ready(self->task, job);
  if (may_run && !event) {
    __builtin_free(job);
    return false;
  }
  copy_arguments(job->arguments, request);
  if (event)
    attach_event(job, event, request->size);
  adopt_jobs(self->task, job);
  if (may_run)
    run_job(self, job);
  return true;
}

// It is an empty task with these dependences.
static NOINLINE void wait_for_dependences(void **depend, bool may_defer) {
  if (this_member()->task->jobs)
    make_job(&(struct task_request){.alignment = 1}, may_defer, depend, NULL);
}

void GOMP_taskwait_depend(void **depend) {
  wait_for_dependences(depend, false);
}

void GOMP_taskwait_depend_nowait(void **depend) {
  wait_for_dependences(depend, !omp_in_final());
}

// A program that cannot get here can finish no job, and the linker spares its barriers the search.
void omp_fulfill_event(uintptr_t event) {
  __asm__ volatile("/* omp-lite: events */");
  if (!event)
    stop("omp_fulfill_event: the event is not that of a task");
  STORE(release, gpu, &((struct job *)event)->awaits_event, false);
}
