// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// What a block and each of its threads keep, and what the runtime's files offer each other.
//
// A block has at most one active parallel region, which is `the team`. Any other region is run by
// the thread that meets it, alone. A task runs on the thread that created it, since it may share
// variables in that thread's local memory.
#ifndef OMP_LITE_GPU_STATE_H
#define OMP_LITE_GPU_STATE_H

#include "entry.h"
#include "ptx.h"
#include "task_flags.h"

#define PRIMITIVE(routine, result, name, parameters) result name parameters;
#include "primitives.def"
#undef PRIMITIVE

// ordered.c says why these two have other prototypes.
#define GOMP_doacross_wait variadic_doacross_wait
#define GOMP_doacross_ull_wait variadic_doacross_ull_wait
#define ABI(version, result, name, parameters) result name parameters;
#include "abi.def"
#undef ABI
#undef GOMP_doacross_wait
#undef GOMP_doacross_ull_wait

#define NOINLINE __attribute__((noinline))
// For a function that the linker knows by its name, which a clone would not have.
#define NAMED __attribute__((noipa))
#define likely(condition) __builtin_expect(!!(condition), 1)
#define unlikely(condition) __builtin_expect(!!(condition), 0)
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

typedef unsigned long long ull;
typedef uint64_t __attribute__((may_alias)) any_word;

// As the compiler passes them, and as omp_sched_t has them.
enum { SCHEDULE_RUNTIME, SCHEDULE_STATIC, SCHEDULE_DYNAMIC, SCHEDULE_GUIDED, SCHEDULE_AUTO };
#define SCHEDULE_MONOTONIC 0x80000000U

enum { DEFAULT_ALLOCATOR = 1 };

// Those of the current task. Whatever starts another task saves them, and restores them after it.
struct icvs {
  uintptr_t allocator;
  unsigned threads, thread_limit, max_active_levels, level;
  unsigned schedule;
  int chunk, default_device;
  unsigned dynamic;
};

struct task {
  struct job *jobs;       // Its incomplete descendants, oldest first.
  struct nest_lock *held; // The nestable locks that it owns.
  uintptr_t *reductions;  // The innermost task reductions that it can take part in.
  unsigned family;        // What its children are known by among the jobs. Zero until it has one.
  unsigned groups;        // How many taskgroups it is in.
  bool is_final, is_explicit;
};

// A loop's bounds and step, as the bits of its iteration variable, and its trip count.
struct iterations {
  uint64_t first, step, end, count;
};

// A thread's view of its worksharing loop, in logical iterations. loop.c says what a round is.
struct loop {
  struct iterations iterations;
  uint64_t low, high; // The current chunk.
  uint64_t chunk_size;
  uint64_t round_start, round_size, round_chunks;
  uint8_t schedule;
  bool is_ordered;
  bool holds_ticket; // This outlasts the loop.
};

// A thread's place in one parallel region.
struct member {
  unsigned index, size;
  struct task *task; // The current one.
  struct task implicit;
  struct loop loop;
  void *memory; // The current worksharing construct's.
  struct doacross *doacross;
  // How far it has got in the sequences of struct counters.
  uint64_t ticket, tickets_passed, turns_passed;
  unsigned blocks_taken;
  unsigned families; // How many of its tasks have had one.
};

// In local memory.
struct thread {
  struct member *alone; // Null if its innermost region is the team's.
  uint64_t epoch;       // The team's, when the rest was set up.
  struct icvs icvs;
  struct member own;
};

// They run on from one worksharing construct to the next, so no thread has to set one up.
struct counters {
  uint64_t tickets, turn;
  unsigned blocks_claimed, blocks_offered;
};

struct team {
  // The initial thread's, which a member copies when it first needs them.
  struct icvs icvs;
  void (*function)(void *);
  uint64_t state;   // The address in local memory of each thread's struct thread.
  uint64_t epoch;   // Differs between any two regions that have used their members.
  unsigned is_used; // Whether this one has.
  unsigned size;
  unsigned initial_thread; // Its tid. Beyond the block in an SPMD kernel.
  unsigned number, count;  // In the league.
  struct counters counters;
  void *copyprivate;
  void *offer;     // A block of memory, on its way to the other members.
  unsigned takers; // How many have yet to take it.
  unsigned is_scratch_taken;
  uint32_t pool_granules; // For team_pool.c.
};

extern struct team omp_lite_shared_team;

#define TEAM(member) LOAD_SHARED(omp_lite_shared_team, member)
#define SET_TEAM(member, value) STORE_SHARED(omp_lite_shared_team, member, value)

// The offload compiler would call memcpy for an assignment of more than a few words.
#define COPY(to, from) copy_words(to, from, sizeof *(to) / sizeof(uint64_t))

static inline void copy_words(void *to, const void *from, unsigned count) {
#pragma GCC unroll 8
  for (unsigned i = 0; i < count; i++)
    ((any_word *)to)[i] = ((const any_word *)from)[i];
}

static inline uint64_t divide_up(uint64_t a, uint64_t b) {
  return a ? (a - 1) / b + 1 : 0;
}

static inline uintptr_t align_up(uintptr_t value, uintptr_t alignment) {
  return (value + alignment - 1) & -alignment;
}

// ---- error.c ----

static _Noreturn void stop(const char *message);

// ---- thread.c ----

static inline struct thread *this_thread(void);
static inline bool is_initial_thread(void);
static struct member *this_member(void);
static struct icvs *icvs(void);
static void begin_member(struct member *self, unsigned index, unsigned size);
static inline void reset_counters(void);

// ---- barrier.c ----

static inline void reset_barrier(void);
static inline void wait_for_team(unsigned threads, bool is_block);
// Those of this thread's warp that are in a team of `threads`.
static inline unsigned lane_mask(unsigned thread, unsigned threads);

// ---- parallel.c ----

// How many threads GOMP_parallel would give a region.
static inline unsigned region_size(unsigned threads);

// ---- memory.c ----

// Null if the heap stays full.
static void *try_allocate(size_t size);
// Zeroed memory from the device's heap, aligned to 8. Stops the kernel if there is none.
static void *allocate(size_t size);
// Zeroed memory, which is freed when each of its users has released it.
static void *new_block(size_t size, size_t alignment, unsigned users);
static void release_block(void *memory);
// Gives every member of a region the same new block.
static void *share_block(struct member *self, size_t size, size_t alignment);

// ---- team_pool.c ----

static void *take_from_team_pool(size_t size);
static inline bool give_to_team_pool(void *memory, size_t size);

// ---- loop.c ----

// Each of these takes `istart` and `iend` as pointers to long or to unsigned long long.
static bool start_loop(bool up, uint64_t start, uint64_t end, uint64_t step, bool is_signed,
                       unsigned schedule, uint64_t chunk, bool is_ordered, void *istart,
                       void *iend);
static bool next_chunk(void *istart, void *iend);
static void begin_loop(struct member *self, const struct iterations *iterations, unsigned schedule,
                       uint64_t chunk, bool is_ordered);
static void count_iterations(struct iterations *iterations, bool up, bool is_signed);
static inline uint64_t iteration_value(const struct iterations *iterations, uint64_t index);
// The thread that runs a logical iteration under a static schedule.
static unsigned static_owner(const struct member *self, uint64_t index);

// ---- workshare.c ----

// What a construct asks for besides chunks: task reductions, and `*memory` bytes for the team.
static void begin_workshare(uintptr_t *reductions, void **memory);

// ---- ordered.c ----

static bool start_doacross(unsigned depth, const void *counts, unsigned schedule, uint64_t chunk,
                           void *istart, void *iend);
// Tells the threads that may be waiting for the current chunk that it is finished.
static void finish_chunk(struct member *self);

// ---- task.c ----

struct task_request {
  void (*fn)(void *);
  void *data;
  void (*copy)(void *, void *);
  size_t size, alignment;
  unsigned flags;
};

static inline struct task child_of(const struct task *parent, unsigned flags);
static inline void copy_arguments(void *to, const struct task_request *request);
// Runs a task with the current ICVs. The current task inherits the jobs that it leaves.
static void run_task(struct member *self, struct task *task, void (*fn)(void *), void *data);
// Runs a task on a copy of its data, which starts with `bounds` if those are given.
static void run_copy(const struct task_request *request, const uint64_t *bounds);

// ---- job.c ----

// Takes over a task that is detached or may have to wait. If it returns false, run the task now.
static bool make_job(const struct task_request *request, bool may_defer, void **depend,
                     void *event);
static void adopt_jobs(struct task *task, struct job *jobs);
// For the current task's jobs of that family, if it is not zero, in at least so many taskgroups.
static void wait_for_jobs(unsigned family, unsigned groups);

// ---- task_reduction.c ----

// Gives the current taskgroup these reductions. A worksharing construct's are shared by the team.
static void begin_reductions(uintptr_t *reductions, bool is_shared);
static inline void end_reductions(struct task *task);

// ---- affinity.c ----

// These take and give strings with no final zero. They return the length of the whole result.
static void set_affinity_format(const char *format, size_t length);
static size_t get_affinity_format(char *buffer, size_t size);
static size_t capture_affinity(char *buffer, size_t size, const char *format, size_t length);
static void display_affinity(const char *format, size_t length);

#endif
