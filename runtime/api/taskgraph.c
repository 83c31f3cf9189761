// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// `taskgraph`: chooses between replaying a graph, recording one, and just running the statement.
#include "api/forward.h"
#include "core/graph.h"

// A list of dependences that are all depobjs has this header.
enum { LIST_HEADER = 5, LIST_TOTAL = 1 };

static void *make_room(struct byte_list *room, size_t size) {
  if (!room->start || size > room->capacity)
    room->start = resize(room->start, room->capacity = size, 1, "a task graph");
  return room->start;
}

static void **list_dependences(struct byte_list *room, const struct graph *graph,
                               const struct graph_task *task) {
  void **list = make_room(room, (LIST_HEADER + task->dependence_count) * sizeof *list);
  memset(list, 0, LIST_HEADER * sizeof *list);
  list[LIST_TOTAL] = (void *)(uintptr_t)task->dependence_count;
  for (unsigned i = 0; i < task->dependence_count; i++)
    list[LIST_HEADER + i] = &graph_dependences(graph, task)[i];
  return list;
}

static void create_each(struct member *self, const struct graph *graph, const void *head,
                        void *frame) {
  struct byte_list data = {0}, depend = {0};
  for (unsigned number = 0; number < graph->count; number++) {
    const struct graph_task *task = graph_task(graph, number);
    struct task_request request = {.fn = task->fn,
                                   .data = graph->data.start + task->data,
                                   .size = task->size,
                                   .alignment = GRAPH_ALIGNMENT,
                                   .deferrable = true,
                                   .flags = task->flags,
                                   .priority = task->priority};
    if (head && task->has_head)
      graph_refresh(request.data = make_room(&data, task->size), graph, task, head);
    if (task->flags & TASK_DEPEND)
      request.depend = list_dependences(&depend, graph, task);
    sanitizer_reveal();
    task_create_as(self, &request, ompt_task_explicit, (struct call_site){task->code, frame});
    sanitizer_hide();
  }
  free(data.start);
  free(depend.start);
}

static void replay(struct member *self, struct graph *graph, unsigned flags, struct bytes head,
                   void *frame) {
  const void *new_head = holds_bytes(&graph->head, head) ? NULL : head.start;
  if (flags & OMP_LITE_GRAPH_AWAITED && graph_can_run_along_edges(self, graph))
    graph_run_along_edges(self, graph, new_head);
  else
    create_each(self, graph, new_head, frame);
}

int omp_lite_graph_begin(void **site, long id, unsigned flags, const void *guards,
                         size_t guard_size, const void *head, size_t head_size) {
  if (unlikely(other_runtime(__builtin_return_address(0))))
    return OMP_LITE_GRAPH_RUN;
  struct member *self = this_member();
  graph_site_word *word = (graph_site_word *)site;
  struct bytes guarded = {guards, guard_size}, fresh = {head, head_size};
  int outcome = OMP_LITE_GRAPH_RUN;
  forgo_recording(self); // Of a construct around this one.
  sanitizer_hide();
  if (flags & OMP_LITE_GRAPH_RESET)
    graph_discard(word, id);
  if (!(flags & OMP_LITE_GRAPH_UNRECORDED)) {
    struct graph *graph = graph_find(word, id, guarded);
    outcome = graph ? OMP_LITE_GRAPH_REPLAYED : OMP_LITE_GRAPH_RECORD;
    if (graph) {
      replay(self, graph, flags, fresh, __builtin_dwarf_cfa());
      graph_let_go(graph);
    } else {
      graph_begin_recording(self, word, id, guarded, fresh);
    }
  }
  sanitizer_reveal();
  return outcome;
}

void omp_lite_graph_end(int is_complete) {
  sanitizer_hide();
  graph_end_recording(this_member(), is_complete);
  sanitizer_reveal();
}
