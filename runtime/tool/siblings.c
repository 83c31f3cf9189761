// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// A task's children since it last waited for them, and their dependences on each other.
//
// The core forgets a dependence once it is met, but ThreadSanitizer must still hear of it. So each
// address has a point for each kind of access. A task releases to that of its own kind, and starts
// by acquiring those of the kinds that it excludes. They hold only its predecessors, as its
// successors are waiting for it.
//
// Every task with dependences also reads the null address, which one with omp_all_memory writes.
#include <search.h>

#include "core/depend_list.h"
#include "tool/records.h"

struct task_list {
  struct explicit_task **tasks;
  size_t count, capacity;
};

struct location {
  void *address;
  struct location *next;
  sync_point completed[ACCESS_SET + 1];
  // For the task_dependence event: the latest tasks, which may run together, and those before them.
  enum access latest_access;
  struct task_list latest, earlier;
};

struct use_of_address {
  struct location *location;
  enum access access;
};

// Only the parent's thread changes this, but for `holds`.
struct siblings {
  atomic_uint holds; // The parent's, and each incomplete child's.
  sync_point completed;
  uint64_t size;
  void *tree;
  struct location *locations;
};

static void siblings_let_go(struct siblings *siblings) {
  if (atomic_fetch_sub(&siblings->holds, 1) != 1)
    return;
  for (struct location *location = siblings->locations, *next; location; location = next) {
    next = location->next;
    free(location);
  }
  free(siblings);
}

// ---- Which task waits for which ----

static void drop_tasks(struct task_list *list, bool only_complete) {
  size_t kept = 0;
  for (size_t i = 0; i < list->count; i++)
    if (only_complete && !load_acquire(&list->tasks[i]->complete))
      list->tasks[kept++] = list->tasks[i];
    else
      explicit_task_let_go(list->tasks[i]);
  list->count = kept;
}

static void append_task(struct task_list *list, struct explicit_task *task) {
  if (list->count == list->capacity) {
    drop_tasks(list, true);
    if (2 * list->count >= list->capacity) {
      list->capacity = 2 * list->capacity + 1;
      list->tasks = resize(list->tasks, list->capacity, sizeof *list->tasks, "dependences");
    }
  }
  task->holds++;
  list->tasks[list->count++] = task;
}

static void report_predecessors(struct location *location, enum access access,
                                struct explicit_task *task, uint64_t number) {
  if (access == ACCESS_OUT || access != location->latest_access) {
    struct task_list spent = location->earlier;
    drop_tasks(&spent, false);
    location->earlier = location->latest;
    location->latest = spent;
    location->latest_access = access;
  }
  drop_tasks(&location->earlier, true);
  for (size_t i = 0; i < location->earlier.count; i++) {
    struct explicit_task *source = location->earlier.tasks[i];
    if (source != task && source->last_successor != number)
      EMIT(task_dependence, &source->task.data, &task->task.data);
    source->last_successor = number;
  }
  append_task(&location->latest, task);
}

static void forget_tasks(void *node) {
  struct location *location = node;
  drop_tasks(&location->latest, false);
  drop_tasks(&location->earlier, false);
  free(location->latest.tasks);
  free(location->earlier.tasks);
}

// ---- Joining ----

static void report_dependences(struct explicit_task *task, const struct depend_list *list) {
  static const ompt_dependence_type_t types[] = {
      [ACCESS_IN] = ompt_dependence_type_in,
      [ACCESS_OUT] = ompt_dependence_type_inout, // GCC passes `out` and `inout` alike.
      [ACCESS_MUTEX] = ompt_dependence_type_mutexinoutset,
      [ACCESS_SET] = ompt_dependence_type_inoutset};
  ompt_dependence_t *items = resize(NULL, list->count, sizeof *items, "dependences");
  for (size_t i = 0; i < list->count; i++) {
    enum access access;
    void *address = items[i].variable.ptr = list_item(list, i, &access);
    items[i].dependence_type =
        is_all_memory(address, access) ? ompt_dependence_type_inout_all_memory : types[access];
  }
  EMIT(dependences, &task->task.data, items, list->count);
  free(items);
}

static int compare_locations(const void *a, const void *b) {
  uintptr_t left = (uintptr_t) * (void *const *)a, right = (uintptr_t) * (void *const *)b;
  return (left > right) - (left < right);
}

static struct location *find_location(struct siblings *siblings, void *address) {
  struct location **found = tfind(&address, &siblings->tree, compare_locations);
  if (found)
    return *found;
  struct location *location = allocate_zeroed(sizeof *location, 1, "dependences");
  location->address = address;
  location->next = siblings->locations;
  if (!tsearch(location, &siblings->tree, compare_locations))
    fatal("out of memory: could not record a task's dependences");
  return siblings->locations = location;
}

static void record_uses(struct siblings *siblings, struct explicit_task *child,
                        const struct depend_list *list) {
  struct use_of_address *uses = child->uses =
      resize(NULL, list->count + 1, sizeof *uses, "dependences");
  enum access to_all_memory = ACCESS_IN;
  for (size_t i = 0; i < list->count; i++) {
    enum access access;
    void *address = list_item(list, i, &access);
    if (address)
      *uses++ = (struct use_of_address){find_location(siblings, address), access};
    else if (is_all_memory(address, access))
      to_all_memory = ACCESS_OUT;
  }
  *uses++ = (struct use_of_address){find_location(siblings, NULL), to_all_memory};
  child->use_count = uses - child->uses;
  siblings->size++;
  if (CALLBACK(task_dependence))
    for (const struct use_of_address *use = child->uses; use < uses; use++)
      report_predecessors(use->location, use->access, child, siblings->size);
}

void siblings_join(struct tool_task *parent, struct explicit_task *child, void **depend) {
  struct depend_list list = depend ? read_list(depend) : (struct depend_list){0};
  if (list.count && CALLBACK(dependences))
    report_dependences(child, &list);
  if (!sanitizer.wants_order && !(list.count && CALLBACK(task_dependence)))
    return;
  if (!parent->children) {
    parent->children = allocate_zeroed(sizeof *parent->children, 1, "tasks");
    parent->children->holds = 1;
  }
  child->siblings = parent->children;
  child->siblings->holds++;
  if (list.count)
    record_uses(child->siblings, child, &list);
}

// ---- Running, and leaving ----

void siblings_start(struct explicit_task *child) {
  for (size_t i = 0; sanitizer.wants_order && i < child->use_count; i++) {
    struct use_of_address use = child->uses[i];
    bool shares = use.access == ACCESS_IN || use.access == ACCESS_SET;
    for (enum access access = ACCESS_IN; access <= ACCESS_SET; access++)
      if (access != use.access || !shares)
        __tsan_acquire(&use.location->completed[access]);
  }
}

void siblings_complete(struct explicit_task *child) {
  for (size_t i = 0; i < child->use_count; i++)
    __tsan_release(&child->uses[i].location->completed[child->uses[i].access]);
  __tsan_release(&child->siblings->completed);
}

void siblings_leave(struct explicit_task *child) {
  if (!child->siblings)
    return;
  free(child->uses);
  siblings_let_go(child->siblings);
}

void siblings_close(struct tool_task *parent, bool waited) {
  struct siblings *siblings = parent->children;
  if (!siblings)
    return;
  if (waited)
    ORDER_ACQUIRE(&siblings->completed);
  tdestroy(siblings->tree, forget_tasks);
  siblings_let_go(siblings);
  parent->children = NULL;
}
