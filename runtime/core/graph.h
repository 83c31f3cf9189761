// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The records of `taskgraph` constructs. lite.h says what generated code promises.
//
// A graph is recorded while its statement runs in the ordinary way, and is then only read, so any
// number of threads can replay it at once, and so can its own tasks. There are two ways to replay
// it. Its tasks can be created one by one, which suits any clause, sibling or tool. Or they can be
// run along edges that are worked out once, with no table of addresses and hardly any jobs.
#ifndef OMP_LITE_CORE_GRAPH_H
#define OMP_LITE_CORE_GRAPH_H

#include "core/team.h"

// The most that a recorded task's data may ask for.
enum { GRAPH_ALIGNMENT = 16 };

struct bytes {
  const void *start;
  size_t size;
};

// One that only grows.
struct byte_list {
  char *start;
  size_t size, capacity;
};

struct graph_task {
  void (*fn)(void *);
  const void *code; // Where it was created, for a tool.
  unsigned data, size;
  unsigned first_dependence, dependence_count;
  int priority;
  unsigned flags : 24, head_offset : 7;
  bool has_head : 1;
};

// It has the layout of a depobj.
struct graph_dependence {
  void *address;
  intptr_t access;
};

struct graph_edges {
  unsigned *first;      // For each task, and then the end: where its successors start.
  unsigned *successors; // Each is later in the record than its predecessor.
  unsigned *blockers;   // For each task.
};

struct graph {
  struct graph *next; // In its bucket.
  long id;
  unsigned count;
  bool needs_creating; // Edges cannot express all that its tasks ask for.
  struct byte_list tasks, data, dependences, guards, head;
  _Atomic(struct graph_edges *) edges;
  atomic_bool is_tiny; // Its tasks were last too short to be worth handing over.
  OWN_LINE atomic_uint holds;
};

static inline const struct graph_task *graph_task(const struct graph *graph, unsigned number) {
  return (const struct graph_task *)graph->tasks.start + number;
}

static inline struct graph_dependence *graph_dependences(const struct graph *graph,
                                                         const struct graph_task *task) {
  return (struct graph_dependence *)graph->dependences.start + task->first_dependence;
}

static inline bool holds_bytes(const struct byte_list *list, struct bytes bytes) {
  return list->size == bytes.size && (!bytes.size || !memcmp(list->start, bytes.start, bytes.size));
}

// Writes a task's data, with `head` in the place of the head that was recorded.
static inline void graph_refresh(void *to, const struct graph *graph, const struct graph_task *task,
                                 const void *head) {
  copy_small(to, graph->data.start + task->data, task->size);
  copy_small((char *)to + task->head_offset, head, graph->head.size);
}

// ---- graph_store.c ----

struct graph_site;
typedef _Atomic(struct graph_site *) graph_site_word;

// The caller must let go of the result, if there is any.
struct graph *graph_find(graph_site_word *site, long id, struct bytes guards);
void graph_let_go(struct graph *graph);
void graph_discard(graph_site_word *site, long id);
// Takes over the caller's hold.
void graph_publish(graph_site_word *site, struct graph *graph);
// Whether the graph could be kept beside all the others.
bool graph_fits(const struct graph *graph);

// ---- graph_record.c ----

// Until the matching end, the current task's new children are added to a graph.
void graph_begin_recording(struct member *self, graph_site_word *site, long id, struct bytes guards,
                           struct bytes head);
void graph_end_recording(struct member *self, bool is_complete);
// These two are for a member that has a `recording`.
void graph_record_task(struct member *self, const struct task_request *request, const void *code);
void graph_give_up(struct member *self);

// The current task is doing something that a replay would leave out.
static inline void forgo_recording(struct member *self) {
  if (unlikely(self->recording))
    graph_give_up(self);
}

// ---- graph_edges.c ----

const struct graph_edges *graph_edges_of(struct graph *graph);

// ---- graph_run.c ----

bool graph_can_run_along_edges(struct member *self, const struct graph *graph);
// Returns when its tasks and their descendants are complete. `head` is NULL for the recorded one.
void graph_run_along_edges(struct member *self, struct graph *graph, const void *head);

#endif
