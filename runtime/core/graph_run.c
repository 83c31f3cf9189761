// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Replays a graph along its edges. Each task is a plain call. A thread goes on to a successor that
// its last task has made ready, and only the other ready ones become jobs for thieves.
//
// The recorded order keeps every dependence. So while the tasks prove too short to be worth handing
// over, the thread that met the construct simply calls them in that order.
#include "base/spin.h"
#include "core/graph.h"
#include "core/hooks.h"
#include "core/inline_task.h"

enum {
  TINY_TASK_NS = 200,         // On average. It is half of what the cheapest theft costs.
  GRACE_NS = 5 * MICROSECOND, // For cold caches.
  LONGEST_UNTIMED = 32,       // Tasks in a row.
  FEW_TASKS = 256,            // So few are always handed over, as they may be long this time.
  LONGEST_SPAN = 8,
};

struct replay {
  const struct graph *graph;
  const void *head;
  const struct graph_edges *edges;
  atomic_uint *blockers;
  OWN_LINE atomic_u64 slow_ns; // Spent in runs of tasks that were not tiny.
};

// Tasks that are each to lose one blocker.
struct span {
  struct replay *replay;
  const unsigned *first, *end;
  bool is_released; // They have lost their last already.
};

static NOINLINE void call_refreshed(struct member *self, const struct replay *replay,
                                    const struct graph_task *task) {
  _Alignas(GRAPH_ALIGNMENT) char data[task->size];
  graph_refresh(data, replay->graph, task, replay->head);
  task_call(self, task->fn, data, task->flags & TASK_FINAL);
}

// A task only reads its data.
ALWAYS_INLINE void call(struct member *self, const struct replay *replay, unsigned number) {
  const struct graph_task *task = graph_task(replay->graph, number);
  if (replay->head && task->has_head)
    call_refreshed(self, replay, task);
  else
    task_call(self, task->fn, replay->graph->data.start + task->data, task->flags & TASK_FINAL);
}

static bool may_be_tiny(const struct replay *replay) {
  uint64_t count = replay->graph->count;
  return count > FEW_TASKS && load_relaxed(&replay->slow_ns) <= count * TINY_TASK_NS;
}

static void note_time(struct replay *replay, uint64_t took, uint64_t tasks) {
  if (took > tasks * TINY_TASK_NS)
    atomic_fetch_add(&replay->slow_ns, took);
}

// ---- In order ----

// Returns how many it has called.
static unsigned call_while_tiny(struct member *self, struct replay *replay) {
  unsigned count = replay->graph->count, done = 0;
  uint64_t start = rough_ns(), took = 0;
  while (done < count && took <= (uint64_t)done * TINY_TASK_NS + GRACE_NS) {
    for (unsigned end = MIN(done + MIN(done + 1, LONGEST_UNTIMED), count); done < end; done++)
      call(self, replay, done);
    took = rough_ns() - start;
  }
  note_time(replay, took, done);
  return done;
}

// ---- By the whole team ----

static void run_span(void *data);

static void offer(struct member *self, struct span span) {
  task_defer(self, &(struct task_request){.fn = run_span, .data = &span, .size = sizeof span});
}

static bool release(const struct replay *replay, unsigned number) {
  atomic_uint *blockers = &replay->blockers[number];
  return load_acquire(blockers) == 1 || atomic_fetch_sub(blockers, 1) == 1;
}

// Returns one task that is now ready, if any is. The rest of the span is left on offer.
static const unsigned *release_span(struct member *self, struct span span) {
  while (span.end - span.first > (span.is_released ? 1 : LONGEST_SPAN)) {
    const unsigned *middle = span.first + (span.end - span.first) / 2;
    offer(self, (struct span){span.replay, middle, span.end, span.is_released});
    span.end = middle;
  }
  const unsigned *kept = NULL;
  for (const unsigned *task = span.first; task < span.end; task++) {
    if (!span.is_released && !release(span.replay, *task))
      continue;
    if (kept)
      offer(self, (struct span){span.replay, task, task + 1, true});
    else
      kept = task;
  }
  return kept;
}

static void run_span(void *data) {
  struct member *self = current_member();
  struct span span = *(struct span *)data;
  struct replay *replay = span.replay;
  const struct graph_edges *edges = replay->edges;
  bool is_timed = may_be_tiny(replay);
  uint64_t took = 0, tasks = 0;
  for (const unsigned *task; (task = release_span(self, span)); tasks++) {
    uint64_t start = is_timed ? rough_ns() : 0;
    call(self, replay, *task);
    took += is_timed ? rough_ns() - start : 0;
    span = (struct span){replay, edges->successors + edges->first[*task],
                         edges->successors + edges->first[*task + 1], false};
  }
  note_time(replay, took, tasks);
}

// Offers the tasks that follow the first `done`. Returns memory to free once they are complete.
static void *hand_over(struct member *self, struct replay *replay, unsigned done) {
  const struct graph_edges *edges = replay->edges;
  size_t count = replay->graph->count;
  unsigned *blockers = resize(NULL, 2 * count, sizeof *blockers, "a task graph");
  unsigned *ready = blockers + count, *end = ready;
  memcpy(blockers, edges->blockers, count * sizeof *blockers);
  for (unsigned edge = 0; edge < edges->first[done]; edge++)
    blockers[edges->successors[edge]]--;
  for (unsigned number = done; number < count; number++)
    if (!blockers[number])
      *end++ = number;
  replay->blockers = (atomic_uint *)blockers;
  offer(self, (struct span){replay, ready, end, true});
  return blockers;
}

// ---- Choosing ----

// Plain calls know nothing of tools, cancellation, locks or free agents, and edges nothing of
// earlier siblings. A team that is broken, as by a fork, does not wait for its jobs.
bool graph_can_run_along_edges(struct member *self, const struct graph *graph) {
  const struct task *task = current_task(self);
  return !graph->needs_creating && !watched(WATCH_ANY) && !settings.cancellation &&
         !self->locks_held && !task->final && !is_guest(self) &&
         !load_relaxed(&self->team->state) &&
         !(graph->dependences.size && task_has_dependent_children(task));
}

void graph_run_along_edges(struct member *self, struct graph *graph, const void *head) {
  struct replay replay = {.graph = graph, .head = head};
  bool was_tiny = load_relaxed(&graph->is_tiny);
  unsigned done = 0;
  void *memory = NULL;
  taskgroup_begin(self)->implicit = true;
  if (self->size == 1)
    for (; done < graph->count; done++)
      call(self, &replay, done);
  else if (was_tiny)
    done = call_while_tiny(self, &replay);
  if (done < graph->count) {
    replay.edges = graph_edges_of(graph);
    memory = hand_over(self, &replay, done);
  }
  taskgroup_end(self);
  if (self->size > 1 && may_be_tiny(&replay) != was_tiny)
    store_relaxed(&graph->is_tiny, !was_tiny);
  if (likely(!(load_relaxed(&self->team->state) & TEAM_BROKEN))) // Or some may still be running.
    free(memory);
  else
    atomic_fetch_add(&graph->holds, 1);
}
