// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Threads, teams and members.
//
// A `member` is one thread number of one team: its implicit task and all its other state. A thread
// owns the teams that it starts and keeps them, with their workers, for its next region at that
// depth. A region with one thread, a target region and a thread outside any region get a serial
// team.
//
// All members of a team meet the same barriers and worksharing constructs in the same order, and
// each counts them on its own `clock`. The clock's value is thus a ticket that names a construct
// across the team, with no communication and no state to reset.
#ifndef OMP_LITE_CORE_TEAM_H
#define OMP_LITE_CORE_TEAM_H

#include "base/mutex.h"
#include "core/loop.h"
#include "core/places.h"
#include "core/reduce.h"
#include "core/scheduler.h"
#include "core/sleeper.h"
#include "core/task.h"

// A region's outlined function. It gets its data, thread number and team size. One that takes only
// the first is cast to this.
typedef void region_fn(void *data, unsigned index, unsigned size);

// Passing a function arguments that it does not take is harmless in both supported ABIs.
static inline region_fn *as_region_fn(void (*fn)(void *)) {
  return (region_fn *)(void (*)(void))fn;
}

struct thread {
  struct team *teams;                  // Its teams with workers, outermost first, through `deeper`.
  struct team **next_team;             // The first link of that list whose team is not in use.
  struct team *spare;                  // Serial teams not in use, also through `deeper`.
  int bound_place;                     // Or -1.
  unsigned cpus;                       // How many its teams have.
  uint64_t displayed;                  // A digest of the affinity that it last displayed.
  uint64_t shapes;                     // The last `shape_serial` that it gave to a team.
  struct stack stack;                  // Looked up when it is first needed.
  struct small_regions *small_regions; // Likewise made then.
};

enum { MAILBOX_DATA = 104, MAILBOX_RECORD = 112 };

// One cache line goes out to start a worker and comes back when it has finished. The second is
// touched only by large data.
struct mailbox {
  atomic_u64 state;  // 0 when idle; otherwise the region's ticket << 8 | the size of `data`.
  atomic_u64 posted; // The ticket of the reduction whose record is here.
  union {
    struct {
      region_fn *fn; // NULL tells the worker to stop.
      char data[MAILBOX_DATA];
    };
    _Alignas(16) char record[MAILBOX_RECORD];
  };
};

// GOMP_cancel's constructs.
enum { CANCEL_PARALLEL = 1, CANCEL_LOOP = 2, CANCEL_SECTIONS = 4, CANCEL_TASKGROUP = 8 };

// A counter of the barrier, and the copy of it that those who wait there poll.
struct gate {
  OWN_LINE atomic_u64 count;
  OWN_LINE atomic_u64 opened;
};

// omp_unassigned_thread, which is the `index` of a free-agent thread's member. See pool.h.
#define UNASSIGNED_THREAD ((unsigned)-42)

struct guest_state {
  unsigned number;         // Among its team's.
  atomic_u64 *counted_in;  // The `busy_threads` to which it has added itself.
  atomic_bool is_answered; // The team has run the undeferred task that it waits for.
};

struct member {
  struct omp_lite_seat seat; // What generated code uses; see lite.h. It must come first.
  unsigned locks_held;       // Counting critical sections, and only those taken in this region.

  // Set once, and read by all.
  OWN_LINE struct team *team;
  unsigned index;
  struct os_thread worker;

  // Private.
  OWN_LINE struct task *task;
  struct thread *thread;
  struct recording *recording; // Of the innermost `taskgraph` that one of its tasks is recording.
  unsigned size;               // The team's, in the last region that this member took part in.
  unsigned cpu_sharers;        // Other threads on its CPU, if the team oversubscribes.
  bool in_region;
  uint64_t shape_serial; // The team's, when this member last read its shape.
  uint64_t clock;
  uint64_t region;                  // The ticket of the region's start.
  uint64_t epoch;                   // The ticket of that or of the last barrier.
  unsigned start_delay, join_delay; // For DELAY_FIRST_POLL.
  struct placement placement;
  struct task implicit;
  struct loop loop;
  struct shared_block *block;
  struct turn *turn; // While it stands in for a thread of a larger team.

  // Each part's own state. What other members use has cache lines to itself.
  OWN_LINE struct mailbox mailbox;
  struct gate gate; // An inner node of the barrier.
  struct sleeper sleeper;
  struct reducer reducer;
  struct runs runs;
  struct queue queue;
  struct thief thief;
  struct slab slab;
  struct grain grain;
  struct deque *pool_deque; // From its first pool job on.
  unsigned pool_victim;     // Which of the pool's deques it last took from.
  struct guest_state guest;
};

static inline bool is_guest(const struct member *member) {
  return member->index == UNASSIGNED_THREAD;
}

// A team's size, nesting level and inherited ICVs. They seldom change from one region to the next,
// so stay in the members' caches.
struct shape {
  struct icvs icvs;
  struct member *outer; // The encountering thread's member of the enclosing team.
  struct team *initial; // The serial team at level 0 that this one descends from.
  uint64_t float_mode;
  unsigned size, level, active_level;
  unsigned width; // The product of its size and those of the enclosing teams.
  enum proc_bind binding;
  struct placement placement;
};

enum {
  TEAM_CANCELLED = 1,
  TEAM_BROKEN = 2, // A member called pthread_exit, or fork. The team will not be used again.
  TEAM_FORKED = 4, // This is the child of a fork, where the other members do not exist.
};

// How a team's workers end. Their thread-local destructors may need a lock that its owner holds, so
// it waits for those only when it is asked to.
enum stop_mode { DETACHED, JOINED, PROCESS_ENDING };

// For exclusion.c. A serial team has one.
enum { STRIPES = 64 };

struct stripe {
  OWN_LINE struct mutex lock;
  struct claim *claims;
};

// What a target region on the host asks of each of its teams. Zero for what it does not.
struct team_launch {
  size_t team_memory;
  unsigned most_threads;
};

struct team {
  // Read by all, and seldom written.
  struct shape shape;
  uint64_t shape_serial; // Changes whenever `shape` does.
  atomic_uint state;
  atomic_u64 tasks_until;    // No task has been deferred in a later epoch.
  atomic_u64 cancelled_loop; // The epoch in which a loop was last cancelled.
  struct sleepers *sleepers;
  void **gathered; // A record for each member, after a null pointer.
  struct stripe *stripes;
  unsigned stripe_count;
  atomic_bool has_had_family; // Of transparent tasks.
  _Atomic(struct team_pool *) pool;

  // Used only by the thread that owns the team.
  OWN_LINE struct team *deeper;
  struct team **link;
  enum stop_mode stop_mode;
  unsigned capacity, reserved;
  unsigned kept;        // How many of its workers count against the bound on nested teams'.
  uint64_t retry_after; // When to try again to create threads.
  struct {              // What `shape` was made from, so that an identical request can reuse it.
    const struct member *outer;
    uint64_t outer_serial;
    unsigned threads;
    enum proc_bind binding;
    struct icvs icvs;
  } request;

  // For a team at level 0, which heads a contention group.
  OWN_LINE unsigned team_number, team_count;
  struct league *league;
  const struct team_launch *launch; // Null outside a target region.
  struct team_variable *_Atomic variables;
  atomic_u64 busy_threads; // Workers and free agents, counted only under a thread limit.

  OWN_LINE atomic_u64 gate; // The root of the barrier.
  atomic_u64 claimed; // The last ticket claimed. Whoever comes last to a barrier has the line.
  atomic_u64 copied;  // The ticket that `copyprivate` is for.
  void *copyprivate;
  OWN_LINE atomic_u64 gate_opened;
  OWN_LINE atomic_uint moves; // How often a member has published another CPU.
  OWN_LINE atomic_u64 counter;
  OWN_LINE atomic_u64 turn;

  OWN_LINE struct mutex lock; // For the two lists.
  struct shared_block *first_block, *last_block;
  struct job *first_job, *last_job; // Ready jobs in no deque, by falling priority.
  atomic_uint detached;             // Events not yet fulfilled.
  atomic_uint visitors;             // Threads inside omp_fulfill_event.
  OWN_LINE atomic_int shared_jobs;
  atomic_u64 ever_shared;

  OWN_LINE struct member *members[];
};

// Fork, join and reductions follow one tree, in which a member's subtree is the run of members that
// starts with it. Member 0 has the children 1 to 7, 8 to 56 by eights, 64 to 448, and so on.
enum { RADIX = 8, RADIX_BITS = 3 };

static inline unsigned subtree_span(unsigned index) {
  return index ? 1U << (__builtin_ctz(index) / RADIX_BITS * RADIX_BITS) : MAX_TEAM_SIZE;
}

static inline unsigned subtree_end(const struct member *self) {
  return MIN(self->index + subtree_span(self->index), self->size);
}

static inline unsigned parent_index(unsigned index) {
  return index & -(subtree_span(index) * RADIX);
}

static inline struct member *tree_parent(const struct member *self) {
  return self->team->members[parent_index(self->index)];
}

#define FOR_EACH_CHILD(child, self)                                                                \
  for (unsigned(child) = (self)->index + 1, end_ = subtree_end(self); (child) < end_;              \
       (child) += subtree_span(child))

// ---- thread.c ----

// The `seat` of the calling thread's current member, or `no_seat` before its first use of OpenMP.
extern _Thread_local struct omp_lite_seat *current;
extern struct omp_lite_seat no_seat;

// Makes the calling thread an initial thread. Returns NULL if that is under way already, as when
// the program's own malloc calls an OpenMP routine.
struct member *thread_adopt(void);
// Set once some caller's standard calls are known to go to another runtime.
extern atomic_bool other_runtime_in_use;
// What member.locks_held will be, for a thread that has not been adopted yet.
extern _Thread_local unsigned locks_held_unadopted;
void thread_init(struct thread *thread);
// Has exit complete the calling thread's tasks, as they belong to no region.
void complete_tasks_at_exit(void);
// Stops the thread's workers that are not in use. The second also frees its serial teams.
void thread_release_workers(struct thread *thread, enum stop_mode stop_mode);
void thread_release_teams(struct thread *thread, enum stop_mode stop_mode);

static inline struct omp_lite_seat *this_seat(void) {
  struct omp_lite_seat *seat = current;
  guard_tls_access();
  return seat;
}

static inline struct member *self_or_null(void) {
  struct omp_lite_seat *seat = this_seat();
  return seat == &no_seat ? NULL : (struct member *)seat;
}

static inline struct member *set_current_member(struct member *member) {
  guard_tls_access();
  current = member ? &member->seat : &no_seat;
  guard_tls_access();
  return member;
}

// For a thread that has been adopted, or is a worker. Entry points use this_member.
static inline struct member *current_member(void) {
  ASSERT(self_or_null());
  return (struct member *)this_seat();
}

// ---- frame.c ----

void frame_make(struct member *self);

// The task that is running. `self->task` may be an ancestor, alike in all but identity and
// children.
static inline struct task *current_task(struct member *self) {
  if (self->seat.depth > 0)
    frame_make(self);
  return self->task;
}

// ---- team.c ----

struct member *member_create(struct team *team, unsigned index);
void member_destroy(struct member *member);
// The last steps of a thread of ours, and those of the thread that stops it.
void worker_end(struct thread *thread, struct os_thread *worker, enum stop_mode stop_mode);
void worker_await_end(struct os_thread *worker, enum stop_mode stop_mode);
// A team with room for `max_size` members, and its member 0.
struct team *team_create(struct thread *owner, unsigned max_size);
// Starts workers until there are `size` members, if it can. Returns how many there are to use.
unsigned team_grow(struct team *team, unsigned size);
// Ends a nested team that has just been left, unless there is room to keep its new workers.
void team_keep_or_dismiss(struct team *team);
void team_destroy(struct team *team);
void team_set_state(struct team *team, unsigned state);

// ---- region.c ----

// How many threads a region asks for, given its num_threads clause or 0.
static inline unsigned region_size(const struct member *outer, unsigned threads) {
  const struct icvs *icvs = &outer->task->icvs;
  if (outer->team->shape.active_level >= icvs->max_active_levels)
    return 1;
  return threads ? threads : icvs->threads;
}

// These return the caller's member of the new team. The region is then started by region_fork, and
// ended by region_end; region_run does both, and calls `fn` in between.
struct member *region_prepare(struct member *outer, unsigned threads, enum proc_bind binding);
// As region_prepare, but outside the rules and limits on nesting.
struct member *region_prepare_exactly(struct member *outer, unsigned size, enum proc_bind binding);
// With `size` 0 the workers get `data` itself, and otherwise perhaps a copy.
void region_fork(struct member *self, region_fn *fn, void *data, size_t size);
void region_end(struct member *self);
void region_run(struct member *self, region_fn *fn, void *data, size_t size);
// Starts a contention group, in a serial team at level 0. region_end ends it.
struct member *region_begin_initial(struct thread *thread, struct member *outer,
                                    const struct icvs *icvs);
// A worker's side: waits for a region and takes part in it. Returns false when told to stop.
bool region_serve(struct member *self);
// Takes a worker that is ending out of its region.
void region_abandon(struct member *self);

// ---- barrier.c ----

// Returns false if the region was cancelled before all members came.
bool team_barrier(struct member *self);

// ---- team_memory.c ----

// The memory that a team at level 0 has for `key`. It starts unset.
void *team_variable(struct team *initial, const void *key, size_t size, size_t alignment);
void team_free_variables(struct team *initial);

// ---- league.c ----

// How many teams there will be. `teams` is 0 for the default.
unsigned league_size(const struct member *self, unsigned teams, unsigned thread_limit,
                     bool teams_only_fork);
void league_run(struct member *self, void (*fn)(void *), void *data, unsigned teams,
                unsigned thread_limit);
void league_turn_begin(struct member *self);
void league_turn_end(struct member *self);

#endif
