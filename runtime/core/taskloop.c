// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Taskloops. The range of tasks is halved again and again, and a half is put on offer whenever the
// thread has too little queued, so a loop of a million tasks makes only a few jobs. While its tasks
// are tiny, one half on offer is enough.
#include "base/spin.h"
#include "core/inline_task.h"
#include "tool/tool.h"

enum { LARGEST_SPLIT_DATA = 512, TIMED_EVERY = 16 };

struct taskloop {
  struct task_request request;
  struct iterations iterations;
  uint64_t length, longer; // Each task has `length` iterations; the first `longer` have one more.
  atomic_bool tiny;        // The last task to be timed was.
};

struct piece {
  struct taskloop *loop;
  uint64_t first, end; // Task numbers.
};

static void find_bounds(const struct taskloop *loop, uint64_t number, uint64_t bounds[2]) {
  uint64_t low = number * loop->length + MIN(number, loop->longer);
  uint64_t length = MIN(loop->length + (number < loop->longer), loop->iterations.count - low);
  bounds[0] = iteration_value(&loop->iterations, low);
  bounds[1] = iteration_value(&loop->iterations, low + length);
}

static void run_piece(void *data);

static inline void offer_halves(struct member *self, struct piece *piece) {
  while (piece->end - piece->first > 1 &&
         !(load_relaxed(&piece->loop->tiny) ? deque_size(&self->deque) > 0
                                            : has_enough_queued(self))) {
    struct piece upper = *piece;
    piece->end = upper.first = piece->first + (piece->end - piece->first) / 2;
    task_create(self,
                &(struct task_request){
                    .fn = run_piece, .data = &upper, .size = sizeof upper, .deferrable = true});
  }
}

static void run_piece(void *data) {
  struct piece piece = *(struct piece *)data;
  const struct task_request *request = &piece.loop->request;
  struct member *self = this_member();
  _Alignas(64) uint64_t arguments[LARGEST_SPLIT_DATA / sizeof(uint64_t)];
  for (unsigned ran = 0; piece.first < piece.end && !task_cancelled(self, self->task->group);
       piece.first++) {
    if (self->size > 1)
      offer_halves(self, &piece);
    bool timed = ran++ % TIMED_EVERY == 0 && self->size > 1;
    uint64_t start = timed ? rough_ns() : 0;
    copy_small(arguments, request->data, request->size);
    find_bounds(piece.loop, piece.first, arguments);
    task_call(self, request->fn, arguments, request->flags & TASK_FINAL);
    bool tiny = timed && rough_ns() - start < MICROSECOND;
    if (timed && tiny != load_relaxed(&piece.loop->tiny))
      store_relaxed(&piece.loop->tiny, tiny);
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
         !(request->flags & TASKLOOP_NOGROUP) &&
         !(request->priority && settings.max_task_priority) &&
         request->size <= LARGEST_SPLIT_DATA && request->alignment <= 64;
}

void taskloop_run(struct member *self, const struct task_request *request,
                  struct iterations iterations, uint64_t amount, const struct site *site) {
  bool grouped = !(request->flags & TASKLOOP_NOGROUP);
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
  if (tasks > 1 && can_split(self, request)) {
    if (!self->task->depth) {
      set_queue_limit(self, self->queue_max);
      stop_plain_calls(self);
    }
    task_call(self, run_piece, &(struct piece){&loop, 0, tasks}, false);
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
}
