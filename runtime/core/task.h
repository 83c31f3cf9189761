// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Tasks. A `task` is the frame of one that is running, which most never need. A `job` is a task's
// descriptor, and exists only if the task is deferred or one of its descendants is.
//
// Jobs form a tree that counts what is unfinished. Each job is a child of its `parent` until its
// body completes, which is what taskwait waits for, and holds the job above it, `up`, until its
// whole subtree has, which is what taskgroups and barriers wait for. The thread that runs a task
// keeps its own additions and removals in a private `credit`, so only thefts need atomics.
#ifndef OMP_LITE_CORE_TASK_H
#define OMP_LITE_CORE_TASK_H

#include "core/settings.h"
#include "task_flags.h"

struct member;

// The fields of a job's count, which is the sum of `count` and its scope's `credit`.
#define ONE_CHILD UINT64_C(1)
#define ONE_HOLD (UINT64_C(1) << 31)
#define UNFINISHED (UINT64_C(1) << 62)

// A running task or an open taskgroup, as the owner of jobs.
struct scope {
  struct job *job; // NULL until something is deferred under it.
  uint64_t credit;
};

struct task {
  struct icvs icvs;
  struct task *outer; // The task that this one interrupted.
  struct taskgroup *group;
  struct scope scope;
  unsigned depth; // Of tasks run as plain calls: 0 for an implicit task, 1 for a deferred one.
  bool final;
  bool is_producer; // It has deferred a child.
  // These two are set when `scope.job` is.
  int64_t mark; // All that is in its thread's deque from here on descends from this task.
  struct dependences *dependences;
};

struct taskgroup {
  struct taskgroup *outer;
  struct task *owner;
  struct scope scope;
  uintptr_t *reductions;
  bool implicit;         // Made for a task reduction on another construct; `cancel` looks past it.
  bool has_guest_copies; // Its reductions have a block for each free agent too.
  atomic_bool cancelled;
};

// "This job waits for the one in whose list I am."
struct edge {
  struct edge *next;
  struct job *waiting;
};

enum { JOB_PAYLOAD = 128, JOB_EDGES = 6 };

// Jobs are recycled but stay jobs while their team exists, so a thief may read the atomic fields
// of one that it does not own yet.
struct job {
  _Alignas(64) atomic_u64 count;
  _Atomic(struct job *) parent, up;
  atomic_u64 epoch;  // Its creator's. Only members in the same epoch may steal it.
  atomic_uint level; // Its distance from the root.
  bool anchor;       // A root or a taskgroup.
  bool final, has_dependences, detached;
  struct member *home;             // Whose slab it belongs to.
  _Atomic(struct member *) runner; // Who may be waiting for its count to fall.
  struct job *next; // In a free list, in the team's shared queue, or among `edge_blocks`.

  struct icvs icvs;
  void (*fn)(void *); // NULL for an undeferred wait on dependences, as in `taskwait depend`.
  void *arguments;
  struct taskgroup *group;
  int priority;
  bool must_run; // Even if cancelled: it has destructors to run, or an event to arrange.
  bool heap_arguments;
  bool in_pool; // A free agent may run it.
  _Atomic uint8_t detach_state;

  union {
    _Alignas(64) char payload[JOB_PAYLOAD];
    struct taskgroup taskgroup;
    struct task frame;
    struct edge extra_edges[JOB_PAYLOAD / sizeof(struct edge)];
  };

  _Atomic(struct edge *) successors;
  atomic_uint blockers;
  unsigned serial;         // Tells its uses apart, for its creator's dependence table.
  struct job *edge_blocks; // Jobs used only for their `extra_edges`.
  struct exclusion *exclusion;
  struct edge edges[JOB_EDGES];
};

// A taskgroup lives inside the job that stands for it in the tree.
static inline struct job *taskgroup_job(struct taskgroup *group) {
  return CONTAINER_OF(group, struct job, taskgroup);
}

struct task_request {
  void (*fn)(void *);
  void *data;
  void (*copy)(void *to, void *from); // NULL for a plain copy.
  size_t size, alignment;
  bool deferrable;
  unsigned flags;
  int priority;
  void **depend;
  uintptr_t *event;
  const uint64_t *bounds; // Of a taskloop's task: two words to put at the start of its data.
};

// An external task has no body: something other than the team carries it out, and then fulfils its
// event. That also keeps it in order with other external tasks, which it knows by this name.
struct external_name {
  void *owner;
  uint64_t number;
};

// Returns false to give up.
typedef bool external_visitor(struct external_name name, void *context);

// ---- task.c ----

void task_create(struct member *self, const struct task_request *request);
// Queues a task that has no clauses, however many are queued already.
void task_defer(struct member *self, const struct task_request *request);
// A child that does nothing, and whose dependences are for the caller to attach.
struct job *task_make_empty_job(struct member *self);
// Outside any parallel region, runs the deferred tasks that are ready, as no barrier is coming.
void task_run_leftovers(struct member *self);
// Completes a task that ran as a plain call but came to need a job.
void task_retire(struct member *self, struct task *task);
// Runs a job to completion. Returns one of the jobs that this made ready, or NULL.
struct job *job_run(struct member *self, struct job *job);
// The same, for a guest that is in no task.
struct job *job_run_outermost(struct member *self, struct job *job);
void task_do_nothing(void *data);
// Shows `visit` the unfinished siblings that a new task would wait for. Returns false unless they
// are all external, and the new one could be so too.
bool task_may_be_external(struct member *self, void **depend, external_visitor *visit,
                          void *context);
// Returns where to write its name, before its event is fulfilled. task_run_leftovers must follow.
struct external_name *task_create_external(struct member *self, void **depend, uintptr_t *event);
void task_fulfill(uintptr_t event);
void task_wait_for_children(struct member *self);
void task_yield(struct member *self);
void task_wait_for_dependences(struct member *self, void **depend);
// Waits for all that descends from the current, implicit, task, running any task meanwhile.
void task_wait_for_descendants(struct member *self);
// Whether a new child could have to wait for an earlier one.
bool task_has_dependent_children(const struct task *task);
bool task_cancelled(const struct member *self, const struct taskgroup *group);

struct taskgroup *taskgroup_begin(struct member *self);
void taskgroup_end(struct member *self);

// ---- job.c ----

struct slab {
  struct job *free, *blocks;
  struct job *outgoing, *outgoing_last; // Another member's jobs, to be returned together.
  unsigned outgoing_count;
  OWN_LINE _Atomic(struct job *) returned;
};

struct job *job_allocate(struct member *self);
// `self` is NULL on a thread outside the job's team.
void job_free(struct member *self, struct job *job);
void job_free_slabs(struct member *member);
// Gives the current task a job, as its first deferred child would.
void job_prepare_parent(struct member *self);
// Makes `job` a child of the current task.
void job_adopt(struct member *self, struct job *job);
// Records that a job's own task is complete, with the credit that its scope had.
void job_finish(struct member *self, struct job *job, uint64_t credit);
// In the child of a fork, has the member's running tasks and taskgroups wait for nothing so far.
void job_forget_unfinished(struct member *self);

// ---- depend.c ----

// Whether every earlier sibling that `depend` conflicts with is complete.
bool dependences_met(const struct task *parent, void **depend);
// As task_may_be_external. `parent` is NULL if it has no frame.
bool dependences_are_external(const struct task *parent, void **depend, external_visitor *visit,
                              void *context);
// The `fn` of an external task's job. It is never called.
void external_task(void *data);
// Where many tasks are about to wait for many others, puts an empty task between them.
void dependences_separate(struct member *self, void **depend);
// Makes `job` wait for those siblings and, unless it has no `flags` as it only stands for a wait,
// later ones wait for it. Returns whether it is ready already.
bool dependences_attach(struct member *self, struct job *job, void **depend, unsigned flags);
// Lets go of the jobs that waited for `job`, and returns those now ready as a list.
struct job *dependences_release(struct member *self, struct job *job);
void dependences_free_edges(struct member *self, struct job *job);
// How many children `task` has recorded. It has recorded at least one.
uint64_t dependences_counted(const struct task *task);
// The same, but only since the last call of dependences_end_graph.
uint64_t dependences_in_graph(const struct task *task);
void dependences_end_graph(const struct task *task);
void dependences_free(struct task *task);

// ---- grain.c ----

enum { GRAIN_SLOTS = 8 };

// How many samples in a row have found a task's function to be short.
struct streak {
  void (*fn)(void *);
  unsigned length;
};

struct grain {
  unsigned runs;
  uint64_t last_call; // When a tiny task was last called, or 0.
  struct streak streaks[GRAIN_SLOTS];
  OWN_LINE _Atomic(void (*)(void *)) quick_functions[GRAIN_SLOTS];
};

// Calls the function of a job that has dependences.
void grain_run(struct member *self, const struct job *job);
// Whether a new task with dependences should be a plain call if it is ready.
bool grain_is_tiny(const struct member *self, void (*fn)(void *));
// Called before and after that call. If the first returns false, the task is deferred after all.
bool grain_begin_call(struct member *self);
void grain_end_call(struct member *self, void (*fn)(void *));

// ---- exclusion.c ----

// Gives a job one of its mutexinoutset addresses, of which it has no more than `most`.
void exclusion_add(struct job *job, void *address, size_t most);
// Returns false if the job cannot run now. exclusion_end of another will then return it.
bool exclusion_begin(struct job *job);
struct job *exclusion_end(struct job *job);

// ---- task_reduction.c ----

// `reductions` is the compiler's array that describes a construct's task reductions.
size_t reductions_size(const uintptr_t *reductions, unsigned team_size);
size_t reductions_alignment(const uintptr_t *reductions);
void reductions_use(uintptr_t *reductions, void *zeroed_memory, unsigned team_size);
void reductions_allocate(uintptr_t *reductions, unsigned team_size);
void reductions_free(const uintptr_t *reductions);
// Gives them to the innermost taskgroup. Returns how many blocks they have.
unsigned reductions_register(struct member *self, uintptr_t *reductions, bool for_pool);
// Opens an implicit taskgroup whose tasks can take part in them.
void reductions_begin_group(struct member *self, uintptr_t *reductions);
void reductions_remap(struct member *self, size_t count, size_t originals, void **pointers);

#endif
