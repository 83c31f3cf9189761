// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Records the tasks that the statement of a `taskgraph` creates. Meanwhile the seat allows no
// direct calls, so that a task which cannot be recorded is at least seen, and the graph then given
// up.
#include "base/sanitizer.h"
#include "core/depend_list.h"
#include "core/graph.h"
#include "core/inline_task.h"

struct recording {
  struct recording *outer; // Of a task that this one interrupted.
  const struct task *task;
  graph_site_word *site;
  struct graph *graph; // NULL once it has been given up.
  int seat_depth;
};

// Returns room for `size` more bytes.
static void *extend(struct byte_list *list, size_t size) {
  if (unlikely(list->size + size > list->capacity)) {
    list->capacity = 2 * (list->size + size);
    list->start = resize(list->start, list->capacity, 1, "a task graph");
  }
  list->size += size;
  return list->start + list->size - size;
}

static void keep_bytes(struct byte_list *list, struct bytes bytes) {
  if (bytes.size)
    memcpy(extend(list, bytes.size), bytes.start, bytes.size);
}

void graph_begin_recording(struct member *self, graph_site_word *site, long id, struct bytes guards,
                           struct bytes head) {
  struct graph *graph = allocate_zeroed(sizeof *graph, CACHE_LINE, "a task graph");
  graph->id = id;
  store_relaxed(&graph->holds, 1);
  keep_bytes(&graph->guards, guards);
  keep_bytes(&graph->head, head);
  const struct task *task = current_task(self);
  struct recording *recording = allocate(sizeof *recording, 1, "a task graph");
  *recording = (struct recording){self->recording, task, site, graph, self->seat.depth};
  self->recording = recording;
  self->seat.depth = -1;
  stop_plain_calls(self);
}

// Returns the graph, and the hold on it.
static struct graph *stop(struct member *self) {
  struct graph *graph = self->recording->graph;
  self->recording->graph = NULL;
  if (!load_relaxed(&other_runtime_in_use)) // That may have forbidden direct calls meanwhile.
    self->seat.depth = self->recording->seat_depth;
  return graph;
}

static bool is_recording_current_task(const struct member *self) {
  return self->recording->graph && self->recording->task == self->task;
}

NOINLINE void graph_give_up(struct member *self) {
  if (!is_recording_current_task(self))
    return;
  bool was_hidden = sanitizer.present && sanitizer_set_hidden(true);
  graph_let_go(stop(self));
  if (!was_hidden)
    sanitizer_reveal();
}

void graph_end_recording(struct member *self, bool is_complete) {
  struct recording *recording = self->recording;
  ASSERT(recording);
  if (!is_complete || task_cancelled(self, self->task->group) ||
      (recording->graph && !graph_fits(recording->graph)))
    graph_give_up(self);
  if (recording->graph)
    graph_publish(recording->site, stop(self));
  self->recording = recording->outer;
  free(recording);
}

static void record_data(struct graph *graph, struct graph_task *task,
                        const struct task_request *request) {
  task->data = graph->data.size;
  task->size = request->size;
  char *data = extend(&graph->data, align_up(MAX(request->size, 1), GRAPH_ALIGNMENT));
  copy_small(data, request->data, request->size);
  if (request->bounds) {
    task->head_offset = 2 * sizeof *request->bounds;
    memcpy(data, request->bounds, task->head_offset);
  }
  task->has_head = request->flags & OMP_LITE_TASK_HAS_HEAD;
  if (task->has_head)
    copy_small(data + task->head_offset, graph->head.start, graph->head.size);
}

// A depobj counts as what it holds now.
static void record_dependences(struct graph *graph, struct graph_task *task, void **depend) {
  struct depend_list list = read_list(depend);
  task->first_dependence = graph->dependences.size / sizeof(struct graph_dependence);
  task->dependence_count = list.count;
  for (size_t i = 0; i < list.count; i++) {
    enum access access;
    void *address = list_item(&list, i, &access);
    struct graph_dependence *dependence = extend(&graph->dependences, sizeof *dependence);
    *dependence = (struct graph_dependence){address, access};
    graph->needs_creating |=
        (access != ACCESS_IN && access != ACCESS_OUT) || is_all_memory(address, access);
  }
}

static bool can_be_replayed(const struct task_request *request) {
  return request->flags & OMP_LITE_TASK_REPLAYABLE && request->deferrable && !request->copy &&
         !(request->flags & TASK_DETACH) && request->alignment <= GRAPH_ALIGNMENT;
}

NOINLINE void graph_record_task(struct member *self, const struct task_request *request,
                                const void *code) {
  if (!is_recording_current_task(self))
    return;
  struct graph *graph = self->recording->graph;
  if (!can_be_replayed(request) || !graph_fits(graph)) {
    graph_give_up(self);
    return;
  }
  bool was_hidden = sanitizer.present && sanitizer_set_hidden(true);
  struct graph_task *task = extend(&graph->tasks, sizeof *task);
  *task = (struct graph_task){.fn = request->fn,
                              .code = code,
                              .priority = request->flags & TASK_PRIORITY ? request->priority : 0,
                              .flags = request->flags & ~OMP_LITE_TASK_GRAPH_FLAGS};
  graph->count++;
  graph->needs_creating |=
      (task->priority > 0 && settings.max_task_priority) || task->flags & OMP_LITE_TASK_IN_POOL;
  record_data(graph, task, request);
  if (request->flags & TASK_DEPEND)
    record_dependences(graph, task, request->depend);
  if (!was_hidden)
    sanitizer_reveal();
}
