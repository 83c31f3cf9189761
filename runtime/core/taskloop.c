// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Taskloops. A thread claims tasks one by one from a range, and keeps a job on offer that takes
// half of whatever is then left of it. So a loop of a million tasks makes only a few jobs, and no
// task has to wait behind a long one.
#include "core/inline_task.h"
#include "tool/tool.h"

enum { LARGEST_SPLIT_DATA = 512, MOST_UNITS = INT32_MAX };

struct taskloop {
  struct task_request request;
  struct iterations iterations;
  uint64_t length, longer;      // Each task has `length` iterations; the first `longer` one more.
  uint64_t tasks, unit;         // Ranges count in units of several tasks if there are very many.
  _Atomic(struct job *) halves; // The jobs whose payloads hold ranges, until the loop ends.
};

struct range {
  atomic_u64 units; // The end << 32 | the next.
  struct taskloop *loop;
};

static void find_bounds(const struct taskloop *loop, uint64_t number, uint64_t bounds[2]) {
  uint64_t low = number * loop->length + MIN(number, loop->longer);
  uint64_t length = MIN(loop->length + (number < loop->longer), loop->iterations.count - low);
  bounds[0] = iteration_value(&loop->iterations, low);
  bounds[1] = iteration_value(&loop->iterations, low + length);
}

static uint64_t make_units(uint64_t next, uint64_t end) {
  ASSERT(next <= end && end <= MOST_UNITS);
  return end << 32 | next;
}

static int64_t units_left(uint64_t units) {
  return (int64_t)(units >> 32) - (uint32_t)units;
}

static void take_half(void *data);

static void offer(struct member *self, struct range *range) {
  task_defer(self, &(struct task_request){.fn = take_half, .data = &range, .size = sizeof range});
}

static inline void run_unit(struct member *self, const struct taskloop *loop, uint64_t unit,
                            uint64_t *arguments) {
  const struct task_request *request = &loop->request;
  uint64_t first = unit * loop->unit, end = first + MIN(loop->unit, loop->tasks - first);
  for (uint64_t number = first; number < end && !task_cancelled(self, self->task->group);
       number++) {
    copy_small(arguments, request->data, request->size);
    find_bounds(loop, number, arguments);
    task_call(self, request->fn, arguments, request->flags & TASK_FINAL);
  }
}

// The first unit is the caller's without a claim.
static void run_range(struct member *self, struct taskloop *loop, struct range *range,
                      uint64_t first, uint64_t end) {
  // No larger than need be, as the tasks may recurse.
  char room[loop->request.size + MAX(loop->request.alignment, 1)];
  void *arguments = (void *)align_up((uintptr_t)room, MAX(loop->request.alignment, 1));
  uint64_t units = make_units(first, end);
  range->loop = loop;
  store_relaxed(&range->units, units + 1);
  bool is_shared = self->size > 1 && end - first > 1;
  if (is_shared)
    offer(self, range);
  for (; units_left(units) > 0 && !task_cancelled(self, self->task->group);
       units = is_shared ? atomic_fetch_add(&range->units, 1) : units + 1)
    run_unit(self, loop, (uint32_t)units, arguments);
}

static struct range *new_range(struct member *self, struct taskloop *loop) {
  struct job *holder = job_allocate(self);
  holder->next = atomic_exchange(&loop->halves, holder);
  return (struct range *)holder->payload;
}

static void take_half(void *data) {
  struct range *whole = *(struct range **)data;
  uint64_t units = load_relaxed(&whole->units), middle;
  do {
    if (units_left(units) <= 0)
      return;
    middle = (uint32_t)units + units_left(units) / 2;
  } while (
      !atomic_compare_exchange_weak(&whole->units, &units, make_units((uint32_t)units, middle)));
  struct member *self = this_member();
  if (units_left(units) > 1)
    offer(self, whole);
  run_range(self, whole->loop, new_range(self, whole->loop), middle, units >> 32);
}

static void free_ranges(struct member *self, struct taskloop *loop) {
  for (struct job *holder = load_relaxed(&loop->halves), *next; holder; holder = next) {
    next = holder->next;
    job_free(self, holder);
  }
}

// Returns the number of tasks.
static uint64_t divide(struct taskloop *loop, uint64_t amount, unsigned team_size) {
  enum { TASKS_PER_THREAD = 4 };
  uint64_t count = loop->iterations.count, tasks;
  if (loop->request.flags & TASKLOOP_GRAINSIZE) {
    loop->length = MAX(amount, 1);
    if (loop->request.flags & TASKLOOP_STRICT)
      return divide_up(count, loop->length);
    tasks = MAX(count / loop->length, 1);
  } else {
    tasks = amount ? amount : team_size > 1 ? TASKS_PER_THREAD * team_size : 1;
    tasks = MIN(tasks, count);
  }
  loop->length = count / tasks;
  loop->longer = count % tasks;
  return tasks;
}

// Splitting makes tasks later and on other threads. That needs the data to outlast them and to be
// plain bytes, and nobody to ask whose children they are or in what order they run.
static bool can_split(const struct member *self, const struct task_request *request) {
  return request->deferrable && !self->task->final && !request->copy && !watched(WATCH_TASKS) &&
         !(request->priority && settings.max_task_priority) &&
         request->size <= LARGEST_SPLIT_DATA && request->alignment <= 64;
}

void taskloop_run(struct member *self, const struct task_request *request,
                  struct iterations iterations, uint64_t amount, const struct call_site *site) {
  bool grouped = !(request->flags & TASKLOOP_NOGROUP) ||
                 (request->flags & OMP_LITE_TASKLOOP_AWAITED && !watched(WATCH_ANY));
  if (watched(WATCH_ANY))
    tool_taskloop_begin(iterations.count, grouped, *site);
  if (grouped) {
    struct taskgroup *group = taskgroup_begin(self);
    if (request->flags & TASKLOOP_REDUCTION) { // Their description follows the two bounds.
      group->reductions = ((uintptr_t **)request->data)[2];
      reductions_allocate(group->reductions, self->size);
    }
  }
  struct taskloop loop = {.request = *request, .iterations = iterations};
  uint64_t tasks = iterations.count ? divide(&loop, amount, self->size) : 0;
  _Alignas(64) struct range whole;
  if (tasks > 1 && grouped && can_split(self, request)) {
    if (!self->task->depth) {
      set_queue_limit(&self->queue, self->queue.max);
      stop_plain_calls(self);
    }
    loop.tasks = tasks;
    loop.unit = divide_up(tasks, MOST_UNITS);
    run_range(self, &loop, &whole, 0, loop.unit == 1 ? tasks : divide_up(tasks, loop.unit));
  } else {
    uint64_t bounds[2];
    loop.request.bounds = bounds;
    loop.request.flags = (request->flags & TASK_FINAL) | TASK_PRIORITY;
    for (uint64_t i = 0; i < tasks && !task_cancelled(self, self->task->group); i++) {
      find_bounds(&loop, i, bounds);
      task_create_as(self, &loop.request, ompt_task_explicit, *site);
    }
  }
  if (watched(WATCH_ANY))
    tool_taskloop_end(self, iterations.count, grouped, *site);
  else if (grouped)
    taskgroup_end(self);
  if (likely(!(load_relaxed(&self->team->state) & TEAM_BROKEN))) // Its tasks may still be running.
    free_ranges(self, &loop);
}
