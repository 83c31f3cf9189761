// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Taskloops. A thread claims tasks one by one from a range, and keeps a job on offer that takes
// half of whatever is then left of it. So a loop of a million tasks makes only a few jobs, and no
// task has to wait behind a long one.
#include "core/taskloop.h"

#include "core/hooks.h"
#include "core/inline_task.h"

enum { LARGEST_SPLIT_DATA = 512, MOST_UNITS = INT32_MAX };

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

static void offer(struct member *self, struct task_range *range) {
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
static void run_range(struct member *self, struct taskloop *loop, struct task_range *range,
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

static struct task_range *new_range(struct member *self, struct taskloop *loop) {
  struct job *holder = job_allocate(self);
  holder->next = atomic_exchange(&loop->halves, holder);
  return (struct task_range *)holder->payload;
}

static void take_half(void *data) {
  struct task_range *whole = *(struct task_range **)data;
  uint64_t units = load_relaxed(&whole->units), middle;
  do {
    if (units_left(units) <= 0)
      return;
    middle = (uint32_t)units + units_left(units) / 2;
  } while (
      !atomic_compare_exchange_weak(&whole->units, &units, make_units((uint32_t)units, middle)));
  struct member *self = current_member();
  if (units_left(units) > 1)
    offer(self, whole);
  run_range(self, whole->loop, new_range(self, whole->loop), middle, units >> 32);
}

inline void taskloop_free(struct member *self, struct taskloop *loop) {
  if (unlikely(load_relaxed(&self->team->state) & TEAM_BROKEN)) // Its tasks may still be running.
    return;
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

inline void taskloop_divide(struct taskloop *loop, uint64_t amount, unsigned team_size) {
  loop->tasks = loop->iterations.count ? divide(loop, amount, team_size) : 0;
  loop->request.bounds = loop->bounds;
  loop->request.flags =
      (loop->request.flags & (TASK_FINAL | OMP_LITE_TASK_GRAPH_FLAGS | OMP_LITE_TASK_IN_POOL)) |
      TASK_PRIORITY;
}

// Splitting makes tasks later and on other threads. That needs the data to outlast them and to be
// plain bytes, and nobody to ask whose children they are or in what order they run. Its jobs are
// the team's.
static bool can_split(const struct member *self, const struct task_request *request) {
  return request->deferrable && !self->task->final && !request->copy && !watched(WATCH_TASKS) &&
         !(request->priority && settings.max_task_priority) &&
         !(request->flags & OMP_LITE_TASK_IN_POOL) && !is_guest(self) &&
         request->size <= LARGEST_SPLIT_DATA && request->alignment <= 64;
}

inline bool taskloop_split(struct member *self, struct taskloop *loop, struct task_range *whole) {
  if (loop->tasks <= 1 || !can_split(self, &loop->request))
    return false;
  if (!self->task->depth) {
    set_queue_limit(&self->queue, self->queue.max);
    stop_plain_calls(self);
  }
  loop->unit = divide_up(loop->tasks, MOST_UNITS);
  run_range(self, loop, whole, 0,
            loop->unit == 1 ? loop->tasks : divide_up(loop->tasks, loop->unit));
  return true;
}

inline const struct task_request *taskloop_task(struct taskloop *loop, uint64_t number) {
  find_bounds(loop, number, loop->bounds);
  return &loop->request;
}

inline void taskloop_begin_group(struct member *self, const struct task_request *request) {
  taskgroup_begin(self);
  if (request->flags & TASKLOOP_REDUCTION) // Their description follows the two bounds.
    reductions_register(self, ((uintptr_t **)request->data)[2], false);
}
