// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Dependences between sibling tasks.
//
// The parent keeps a table from each address to its last writer and the readers since. Only the
// parent's thread uses it, so it needs no lock, and completing tasks do not update it: an entry
// names a job and that job's serial number, and is simply stale once the job is complete.
// A waiting job hangs an edge on each job that it waits for, and counts them in `blockers`.
#include "core/wait.h"

// ---- The compiler's list of dependences ----

enum { DEPEND_IN = 1 };

struct depend_list {
  void **items;
  size_t writers, addresses, count; // First addresses written, then those read, then depobjs.
};

// mutexinoutset is treated as inout: running those tasks in order is one way to keep them apart.
static struct depend_list read_list(void **depend) {
  const uintptr_t *header = (const uintptr_t *)depend;
  if (header[0])
    return (struct depend_list){depend + 2, header[1], header[0], header[0]};
  if (!header[1]) // An iterator with an empty range.
    return (struct depend_list){0};
  size_t writers = header[2] + header[3];
  return (struct depend_list){depend + 5, writers, writers + header[4], header[1]};
}

static void *list_item(const struct depend_list *list, size_t i, bool *writes) {
  *writes = i < list->writers;
  if (i < list->addresses)
    return list->items[i];
  void **object = list->items[i];
  if ((intptr_t)object[1] < DEPEND_IN)
    fatal("a depend clause names a depobj that is destroyed or was never set");
  *writes = (intptr_t)object[1] != DEPEND_IN;
  return object[0];
}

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
  unsigned reader_count, reader_capacity; // The entry is vacant if its capacity is 0.
  union {
    struct use few[2];
    struct use *many;
  };
};

struct dependences {
  size_t mask, used;
  uint64_t recorded;
  struct entry entries[];
};

static struct use *readers(struct entry *entry) {
  return entry->reader_capacity > COUNT_OF(entry->few) ? entry->many : entry->few;
}

static void free_readers(struct entry *entry) {
  if (entry->reader_capacity > COUNT_OF(entry->few))
    free(entry->many);
}

static void drop_finished_readers(struct entry *entry) {
  struct use *list = readers(entry);
  unsigned kept = 0;
  for (unsigned i = 0; i < entry->reader_count; i++)
    if (is_pending(list[i]))
      list[kept++] = list[i];
  entry->reader_count = kept;
}

static bool has_pending_reader(struct entry *entry) {
  while (entry->reader_count && !is_pending(readers(entry)[entry->reader_count - 1]))
    entry->reader_count--;
  return entry->reader_count;
}

static void add_reader(struct entry *entry, struct use use) {
  if (entry->reader_count == entry->reader_capacity) {
    drop_finished_readers(entry);
    if (entry->reader_count > entry->reader_capacity / 2) {
      struct use *more =
          resize(NULL, 4 * (size_t)entry->reader_capacity, sizeof use, "dependences");
      memcpy(more, readers(entry), entry->reader_count * sizeof use);
      free_readers(entry);
      entry->many = more;
      entry->reader_capacity *= 4;
    }
  }
  readers(entry)[entry->reader_count++] = use;
}

// The address's entry, or the vacant one where it belongs.
static struct entry *find(struct dependences *table, const void *address) {
  size_t slot = (uintptr_t)address * UINT64_C(0x9e3779b97f4a7c15) >> 32;
  for (;; slot++) {
    struct entry *entry = &table->entries[slot & table->mask];
    if (!entry->reader_capacity || entry->address == address)
      return entry;
  }
}

// Stale entries are left behind, so the table's size follows the number of pending tasks.
static NOINLINE struct dependences *rebuild(struct dependences *old, size_t extra) {
  size_t live = 0, slots = 16, old_slots = old ? old->mask + 1 : 0;
  for (size_t i = 0; i < old_slots; i++) {
    struct entry *entry = &old->entries[i];
    if (entry->reader_capacity && (is_pending(entry->writer) || has_pending_reader(entry))) {
      old->entries[live++] = *entry;
    } else {
      free_readers(entry);
    }
  }
  while (slots < 4 * (live + extra) || slots < MIN(2 * old_slots, 1024))
    slots *= 2;
  struct dependences *table =
      allocate_zeroed(sizeof *table + slots * sizeof *table->entries, 1, "dependences");
  table->mask = slots - 1;
  table->used = live;
  table->recorded = old ? old->recorded : 0;
  for (size_t i = 0; i < live; i++)
    *find(table, old->entries[i].address) = old->entries[i];
  free(old);
  return table;
}

static NOINLINE void free_table(struct dependences *table) {
  for (size_t i = 0; i <= table->mask; i++)
    free_readers(&table->entries[i]);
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

bool dependences_met(const struct task *parent, void **depend) {
  if (!parent->scope.job || !parent->dependences)
    return true;
  struct depend_list list = read_list(depend);
  for (size_t i = 0; i < list.count; i++) {
    bool writes;
    struct entry *entry = find(parent->dependences, list_item(&list, i, &writes));
    if (is_pending(entry->writer) || (writes && has_pending_reader(entry)))
      return false;
  }
  return true;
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
                       struct job *job, bool writes) {
  if (!entry->reader_capacity) {
    entry->address = address;
    entry->reader_capacity = COUNT_OF(entry->few);
    table->used++;
  }
  struct use use = {job, job->serial};
  if (writes) {
    entry->writer = use;
    entry->reader_count = 0;
  } else {
    add_reader(entry, use);
  }
}

bool dependences_attach(struct member *self, struct job *job, void **depend, bool record) {
  enum { ATTACHING = INT_MAX }; // Keeps the job blocked until its edges are counted.
  struct depend_list list = read_list(depend);
  struct dependences *table = self->task->dependences;
  if (record) {
    if (!table || 2 * (table->used + list.count) > table->mask)
      table = self->task->dependences = rebuild(table, list.count);
    table->recorded++;
    job->serial++;
    store_relaxed(&job->successors, NULL);
  }
  store_relaxed(&job->blockers, ATTACHING);
  job->edge_blocks = NULL;

  struct attachment to = {self, job, job->edges, job->edges + JOB_EDGES, 0, NULL};
  for (size_t i = 0; i < list.count; i++) {
    bool writes;
    void *address = list_item(&list, i, &writes);
    struct entry *entry = find(table, address);
    wait_for(&to, entry->writer);
    for (unsigned r = 0; writes && r < entry->reader_count; r++)
      wait_for(&to, readers(entry)[r]);
    if (record)
      record_use(table, entry, address, job, writes);
  }
  if (!to.edges) {
    store_relaxed(&job->blockers, 0);
    return true;
  }
  return atomic_fetch_sub(&job->blockers, ATTACHING - to.edges) == ATTACHING - to.edges;
}

void dependences_free_edges(struct member *self, struct job *job) {
  for (struct job *block = job->edge_blocks, *next; block; block = next) {
    next = block->next;
    job_free(self, block);
  }
}

struct job *dependences_release(struct member *self, struct job *job) {
  dependences_free_edges(self, job);
  struct job *ready = NULL; // The edges are newest first, so this list is oldest first.
  for (struct edge *edge = atomic_exchange(&job->successors, COMPLETE), *next; edge; edge = next) {
    next = edge->next;
    struct job *waiting = edge->waiting;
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
