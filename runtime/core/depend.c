// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Dependences between sibling tasks.
//
// The parent keeps a table from each address to its last writer and the set of tasks since, all
// `in`, all `inoutset` or all `mutexinoutset`, which need not wait for each other. Only the
// parent's thread uses it, so it needs no lock, and completing tasks do not update it: an entry
// names a job and that job's serial number, and is simply stale once the job is complete.
// A waiting job hangs an edge on each job that it waits for, and counts them in `blockers`.
// A writer of omp_all_memory waits for all that is in the table, and then stands in for it.
#include "core/family.h"
#include "core/wait.h"

// ---- The table ----

#define COMPLETE ((struct edge *)1) // In place of a job's successors.

struct use {
  struct job *job;
  unsigned serial;
};

static bool is_pending(struct use use) {
  return use.job && use.job->serial == use.serial && load_acquire(&use.job->successors) != COMPLETE;
}

struct entry {
  void *address;
  struct use writer;
  enum access shared_access;
  unsigned sharer_count, sharer_capacity; // The entry is vacant if its capacity is 0.
  union {
    struct use few[2];
    struct use *many;
  };
};

struct dependences {
  size_t mask, used;
  uint64_t recorded, in_earlier_graphs;
  bool has_sets;         // Some sharers have been other than readers.
  struct use all_memory; // Its last writer.
  struct household *household;
  struct entry entries[];
};

static struct use *sharers(struct entry *entry) {
  return entry->sharer_capacity > COUNT_OF(entry->few) ? entry->many : entry->few;
}

static void free_sharers(struct entry *entry) {
  if (entry->sharer_capacity > COUNT_OF(entry->few))
    free(entry->many);
}

static void drop_finished_sharers(struct entry *entry) {
  struct use *list = sharers(entry);
  unsigned kept = 0;
  for (unsigned i = 0; i < entry->sharer_count; i++)
    if (is_pending(list[i]))
      list[kept++] = list[i];
  entry->sharer_count = kept;
}

static bool has_pending_sharer(struct entry *entry) {
  while (entry->sharer_count && !is_pending(sharers(entry)[entry->sharer_count - 1]))
    entry->sharer_count--;
  return entry->sharer_count;
}

static void add_sharer(struct entry *entry, struct use use) {
  ASSERT(entry->sharer_count <= entry->sharer_capacity);
  if (entry->sharer_count == entry->sharer_capacity) {
    drop_finished_sharers(entry);
    if (entry->sharer_count > entry->sharer_capacity / 2) {
      struct use *more =
          resize(NULL, 4 * (size_t)entry->sharer_capacity, sizeof use, "dependences");
      memcpy(more, sharers(entry), entry->sharer_count * sizeof use);
      free_sharers(entry);
      entry->many = more;
      entry->sharer_capacity *= 4;
    }
  }
  sharers(entry)[entry->sharer_count++] = use;
}

// The address's entry, or the vacant one where it belongs.
static struct entry *find(struct dependences *table, const void *address) {
  ASSERT(table->used <= table->mask);
  size_t slot = (uintptr_t)address * UINT64_C(0x9e3779b97f4a7c15) >> 32;
  for (;; slot++) {
    struct entry *entry = &table->entries[slot & table->mask];
    if (!entry->sharer_capacity || entry->address == address)
      return entry;
  }
}

// Stale entries are left behind, so the table's size follows the number of pending tasks.
static NOINLINE struct dependences *rebuild(struct dependences *old, size_t extra) {
  size_t live = 0, slots = 16, old_slots = old ? old->mask + 1 : 0;
  for (size_t i = 0; i < old_slots; i++) {
    struct entry *entry = &old->entries[i];
    if (entry->sharer_capacity && (is_pending(entry->writer) || has_pending_sharer(entry))) {
      old->entries[live++] = *entry;
    } else {
      free_sharers(entry);
    }
  }
  while (slots < 4 * (live + extra) || slots < MIN(2 * old_slots, 1024))
    slots *= 2;
  struct dependences *table =
      allocate_zeroed(sizeof *table + slots * sizeof *table->entries, 1, "dependences");
  table->mask = slots - 1;
  table->used = live;
  table->recorded = old ? old->recorded : 0;
  table->in_earlier_graphs = old ? old->in_earlier_graphs : 0;
  table->has_sets = old && old->has_sets;
  table->all_memory = old ? old->all_memory : (struct use){0};
  table->household = old ? old->household : NULL;
  for (size_t i = 0; i < live; i++)
    *find(table, old->entries[i].address) = old->entries[i];
  free(old);
  return table;
}

static NOINLINE void free_table(struct dependences *table) {
  for (size_t i = 0; i <= table->mask; i++)
    free_sharers(&table->entries[i]);
  household_let_go(table->household);
  free(table);
}

void dependences_free(struct task *task) {
  if (unlikely(task->dependences))
    free_table(task->dependences);
  task->dependences = NULL;
}

uint64_t dependences_counted(const struct task *task) {
  return task->dependences->recorded;
}

uint64_t dependences_in_graph(const struct task *task) {
  return task->dependences->recorded - task->dependences->in_earlier_graphs;
}

void dependences_end_graph(const struct task *task) {
  if (task->scope.job && task->dependences)
    task->dependences->in_earlier_graphs = task->dependences->recorded;
}

// Only the same dependence type can run beside pending sharers, and mutexinoutset needs its lock.
static bool excludes_sharers(const struct entry *entry, enum access access) {
  return access != entry->shared_access || access == ACCESS_MUTEX;
}

bool dependences_met(const struct task *parent, void **depend) {
  if (!parent->scope.job || !parent->dependences)
    return true;
  if (unlikely(parent->dependences->household))
    return false;
  struct depend_list list = read_list(depend);
  if (list.count && is_pending(parent->dependences->all_memory))
    return false;
  for (size_t i = 0; i < list.count; i++) {
    enum access access;
    void *address = list_item(&list, i, &access);
    if (is_all_memory(address, access))
      return !parent->dependences->used; // dependences_attach scans the table, and empties it.
    struct entry *entry = find(parent->dependences, address);
    if (is_pending(entry->writer) || (excludes_sharers(entry, access) && has_pending_sharer(entry)))
      return false;
  }
  return true;
}

void external_task(void *data) {
  ASSERT(!data);
}

static bool is_external_or_done(struct use use, external_visitor *visit, void *context) {
  return !is_pending(use) || (use.job->fn == external_task &&
                              visit(*(const struct external_name *)use.job->payload, context));
}

bool dependences_are_external(const struct task *parent, void **depend, external_visitor *visit,
                              void *context) {
  struct dependences *table = parent && parent->scope.job ? parent->dependences : NULL;
  struct depend_list list = read_list(depend);
  if (table && list.count &&
      (table->household || !is_external_or_done(table->all_memory, visit, context)))
    return false;
  for (size_t i = 0; i < list.count; i++) {
    enum access access;
    void *address = list_item(&list, i, &access);
    if (access == ACCESS_MUTEX || is_all_memory(address, access))
      return false;
    struct entry *entry = table ? find(table, address) : NULL;
    if (entry && !is_external_or_done(entry->writer, visit, context))
      return false;
    for (unsigned s = 0; entry && excludes_sharers(entry, access) && s < entry->sharer_count; s++)
      if (!is_external_or_done(sharers(entry)[s], visit, context))
        return false;
  }
  return true;
}

void dependences_separate(struct member *self, void **depend) {
  const struct task *parent = self->task;
  struct depend_list list = read_list(depend);
  if (!parent->scope.job || !parent->dependences ||
      (!parent->dependences->has_sets && list.out_end == list.mutex_end &&
       list.in_end == list.count))
    return;
  for (size_t i = 0; i < list.count; i++) {
    enum access access;
    void *address = list_item(&list, i, &access);
    struct entry *entry = find(parent->dependences, address);
    if (access != ACCESS_OUT && access != entry->shared_access && has_pending_sharer(entry))
      task_create(self,
                  &(struct task_request){.fn = task_do_nothing,
                                         .deferrable = true,
                                         .flags = TASK_DEPEND,
                                         .depend = (void *[]){(void *)1, (void *)1, address}});
  }
}

// ---- Edges ----

struct attachment {
  struct member *self;
  struct job *job;
  struct edge *spare, *spare_end;
  unsigned edges;
  const struct job *last; // Several addresses often lead to the same job.
};

static void wait_for(struct attachment *to, struct use earlier) {
  if (earlier.job == to->job || earlier.job == to->last || !is_pending(earlier))
    return;
  if (unlikely(to->job->fn == external_task)) // It is kept in order by other means.
    return;
  to->last = earlier.job;
  if (to->spare == to->spare_end) {
    struct job *block = job_allocate(to->self);
    block->next = to->job->edge_blocks;
    to->job->edge_blocks = block;
    to->spare = block->extra_edges;
    to->spare_end = to->spare + COUNT_OF(block->extra_edges);
  }
  struct edge *head = load_acquire(&earlier.job->successors);
  do {
    if (head == COMPLETE)
      return;
    *to->spare = (struct edge){head, to->job};
  } while (!atomic_compare_exchange_weak(&earlier.job->successors, &head, to->spare));
  to->spare++;
  to->edges++;
}

static void record_use(struct dependences *table, struct entry *entry, void *address,
                       struct job *job, enum access access) {
  if (!entry->sharer_capacity) {
    entry->address = address;
    entry->sharer_capacity = COUNT_OF(entry->few);
    table->used++;
  }
  struct use use = {job, job->serial};
  if (access == ACCESS_OUT) {
    entry->writer = use;
    entry->sharer_count = 0;
  } else {
    entry->shared_access = access;
    table->has_sets |= access != ACCESS_IN;
    add_sharer(entry, use);
  }
}

// The table can be emptied even for a job that is not recorded, as its creator is about to wait.
static NOINLINE void wait_for_all(struct attachment *to, bool record) {
  struct dependences *old = to->self->task->dependences, *table = rebuild(NULL, 0);
  for (struct entry *entry = old->entries; entry <= old->entries + old->mask; entry++) {
    wait_for(to, entry->writer);
    for (unsigned r = 0; r < entry->sharer_count; r++)
      wait_for(to, sharers(entry)[r]);
  }
  table->recorded = old->recorded;
  table->in_earlier_graphs = old->in_earlier_graphs;
  table->household = old->household;
  old->household = NULL;
  if (record)
    table->all_memory = (struct use){to->job, to->job->serial};
  to->self->task->dependences = table;
  free_table(old);
}

enum { ATTACHING = INT_MAX }; // Keeps a job blocked until its edges are counted.

static inline struct attachment begin_attaching(struct member *self, struct job *job) {
  store_relaxed(&job->blockers, ATTACHING);
  job->edge_blocks = NULL;
  job->exclusion = NULL;
  return (struct attachment){self, job, job->edges, job->edges + JOB_EDGES, 0, NULL};
}

// Returns whether the job is ready.
static inline bool end_attaching(const struct attachment *to) {
  if (!to->edges) {
    store_relaxed(&to->job->blockers, 0);
    return true;
  }
  return atomic_fetch_sub(&to->job->blockers, ATTACHING - to->edges) == ATTACHING - to->edges;
}

static NOINLINE void add_to_household(struct member *self, struct job *job, void **depend,
                                      unsigned flags) {
  struct depend_list list = read_list(depend);
  relative_add(household_of(self->task), job, &list, flags);
}

bool dependences_attach(struct member *self, struct job *job, void **depend, unsigned flags) {
  bool record = flags;
  struct depend_list list = read_list(depend);
  struct dependences *table = self->task->dependences;
  if (record) {
    if (!table || 2 * (table->used + list.count) > table->mask)
      table = self->task->dependences = rebuild(table, list.count);
    table->recorded++;
    job->serial++;
    store_relaxed(&job->successors, NULL);
  }
  struct attachment to = begin_attaching(self, job);
  if (unlikely(table->all_memory.job) && list.count)
    wait_for(&to, table->all_memory);
  for (size_t i = 0; i < list.count; i++) {
    enum access access;
    void *address = list_item(&list, i, &access);
    if (is_all_memory(address, access)) {
      wait_for_all(&to, record);
      break;
    }
    struct entry *entry = find(table, address);
    // Waiting for all that came before is always right. It is needed by a task that names an
    // address in two ways, and by one that runs unrecorded and so cannot be kept apart.
    if (access == ACCESS_MUTEX && !record)
      access = ACCESS_OUT;
    if (access != entry->shared_access && has_pending_sharer(entry))
      access = ACCESS_OUT;
    if (access == ACCESS_MUTEX)
      exclusion_add(job, address, list.count);
    wait_for(&to, entry->writer);
    for (unsigned r = 0; access == ACCESS_OUT && r < entry->sharer_count; r++)
      wait_for(&to, sharers(entry)[r]);
    if (record)
      record_use(table, entry, address, job, access);
  }
  if (unlikely(self->task->dependences->household) && record)
    add_to_household(self, job, depend, flags);
  return end_attaching(&to);
}

void dependences_free_edges(struct member *self, struct job *job) {
  for (struct job *block = job->edge_blocks, *next; block; block = next) {
    next = block->next;
    job_free(self, block);
  }
}

struct job *dependences_release(struct member *self, struct job *job) {
  dependences_free_edges(self, job);
  // The edges are newest first, so this list is oldest first.
  struct job *ready = unlikely(job->exclusion) ? exclusion_end(job) : NULL;
  if (ready)
    ready->next = NULL;
  for (struct edge *edge = atomic_exchange(&job->successors, COMPLETE), *next; edge; edge = next) {
    next = edge->next;
    struct job *waiting = edge->waiting;
    ASSERT(load_relaxed(&waiting->blockers) > 0);
    struct member *waiter = waiting->fn ? NULL : waiting->home;
    if (atomic_fetch_sub(&waiting->blockers, 1) != 1)
      continue;
    if (waiter) {
      wake(waiter);
    } else {
      waiting->next = ready;
      ready = waiting;
    }
  }
  return ready;
}

// ---- Families ----

struct household *household_of(const struct task *task) {
  return task->scope.job && task->dependences ? task->dependences->household : NULL;
}

// A child from before the family is listed by way of an empty one that follows it.
static void list_if_pending(struct member *self, struct use use, void *address,
                            enum access access) {
  if (!is_pending(use))
    return;
  struct job *job = task_make_empty_job(self);
  job->serial++;
  store_relaxed(&job->successors, NULL);
  struct attachment to = begin_attaching(self, job);
  wait_for(&to, use);
  void *object[] = {address, (void *)access}, *items[] = {object};
  relative_add(household_of(self->task), job, &(struct depend_list){items, .count = 1}, 0);
  relative_clear(relative_of(job));
  if (end_attaching(&to))
    schedule(self, job);
}

NOINLINE void dependences_join_family(struct member *self, struct household *household) {
  job_prepare_parent(self);
  struct task *task = self->task;
  if (household_of(task))
    return;
  if (!task->dependences)
    task->dependences = rebuild(NULL, 0);
  struct dependences *table = task->dependences;
  table->household = household ? household : household_found(task->scope.job);
  struct taskgroup *group = task->group;
  task->group = NULL; // It must not come to wait for children from before it began.
  list_if_pending(self, table->all_memory, NULL, ACCESS_OUT);
  for (struct entry *entry = table->entries; entry <= table->entries + table->mask; entry++) {
    list_if_pending(self, entry->writer, entry->address, ACCESS_OUT);
    for (unsigned i = 0; i < entry->sharer_count; i++)
      list_if_pending(self, sharers(entry)[i], entry->address, entry->shared_access);
  }
  task->group = group;
}
