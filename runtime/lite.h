// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The contract between -fopenmp-lite code and the runtime: the entry points in lite.def, and the
// few words that generated code reads and writes itself. Both are frozen once released.
//
// The inline functions and macros here are the code that the plugin emits, written in C. Each fast
// path can be turned off by the runtime alone, which does so for a thread that it has not seen, for
// a caller whose standard calls go to stock libgomp, and while a tool is attached. The plugin's
// code reaches all of this through the stubs in portable/.
#ifndef OMP_LITE_LITE_H
#define OMP_LITE_LITE_H

#include <stddef.h>
#include <stdint.h>

// ---- Regions ----
//
// omp_lite_parallel(fn, data, size, num_threads, flags, trips)
//   As GOMP_parallel, but fn also gets its thread number and the team size. data[0..size) must be
//   read-only, position-independent and content with 8-byte alignment, because workers may get a
//   copy. With size 0 they get the pointer itself. `trips` is new in OMP_LITE_1.1, and is read only
//   with OMP_LITE_MAY_TAKE_TURNS: it grows with the trip count of the region's loop, or is 0.
//
// omp_lite_teams_turn_begin(), omp_lite_teams_turn_end()
//   Called once by every team of a league. They let the teams through one by one, in order.

// Flags of omp_lite_parallel. All but the first are new in OMP_LITE_1.1.
enum {
  // With one thread and no tool, fn makes no call that depends on its team, so it needs none.
  OMP_LITE_SELF_CONTAINED = 1 << 16,
  // fn waits for no other thread and uses nothing of its own, so one thread may call it for several
  // numbers in turn. Its only call that depends on the team is omp_lite_reduce, with just AT_JOIN
  // and at most OMP_LITE_RECORD_IN_TURN bytes. The rest count only with this.
  OMP_LITE_MAY_TAKE_TURNS = 1 << 17,
  OMP_LITE_SUITS_ONE_THREAD = 1 << 18,  // A team of one gives the same results.
  OMP_LITE_TRIPS_BOUND_WORK = 1 << 19,  // It has no other loop that may be long.
  OMP_LITE_ALWAYS_TAKE_TURNS = 1 << 20, // For tests: however long it takes.
  OMP_LITE_REGION_FLAGS = 0x1f << 16,
};

enum { OMP_LITE_RECORD_IN_TURN = 112 };

// A flag of GOMP_teams_reg: each team does nothing but start a parallel region of the default size.
enum { OMP_LITE_TEAMS_ONLY_FORK = 1 << 16 };

// ---- Reductions ----
//
// omp_lite_reduce(mine, size, flags, previous)
//   A reduction as an iterator, so that the combining code stays inline. Every thread runs
//     for (p = NULL; (p = omp_lite_reduce(&record, sizeof record, flags, p));)
//       fold *p into record;
//   It gets its children's records in thread order, each valid until the next call, and the last
//   call hands its own to its parent. Thread 0 ends with the total. In a cancelled region
//   threads may skip the loop, and the total then lacks their records and their children's.
//
// omp_lite_gather(mine, size), omp_lite_gather_end(all, flags)
//   For large arrays, of which each thread folds one slice. Every thread of the team runs
//     if ((all = omp_lite_gather(&record, sizeof record)))
//       for (t = 0; t < team size; t++) fold my slice of what *all[t] points to into the original;
//     omp_lite_gather_end(all, flags);
//   The first is a barrier that returns copies of all the records, or NULL in a cancelled region.
//   The second is a barrier too, unless `flags` is just AT_JOIN or AT_BARRIER: the records may then
//   point only into scratch memory. No thread may skip the pair, so it is not for a region that
//   has a `cancel` construct.
//
// omp_lite_block_lock(address), omp_lite_block_unlock(address)
//   Guard the aligned OMP_LITE_LOCKED_BLOCK bytes around an address while a slice is folded into
//   them, as another team may be reducing into the same array. A thread holds one at a time.
//
// omp_lite_scratch(size, alignment), omp_lite_scratch_free(memory)
//   Memory for the private copies of a parallel or worksharing construct, kept warm from one to the
//   next. It is never NULL, and is freed in reverse order, by the implicit task that asked for it.
//   Memory freed after omp_lite_gather_end stays readable until the promised join or barrier.

enum {
  // The record points into its thread's private memory: keep the thread until its parent is done.
  OMP_LITE_REDUCE_BORROWED = 1,
  // Only the end of the parallel region follows, so this is the region's last reduction.
  OMP_LITE_REDUCE_AT_JOIN = 2,
  // The caller's next runtime call, but for omp_lite_scratch_free, is a team barrier.
  OMP_LITE_REDUCE_AT_BARRIER = 4,
};

enum { OMP_LITE_LOCKED_BLOCK = 4096 };

// ---- Tasks ----
//
// Most tasks are a direct call of the body, which the runtime knows of only through `depth`. If the
// body comes to need an identity, ICVs or children, the runtime gives the task a frame and sets
// `depth` to 0, which tells the caller to have it taken down.
//
//   if (omp_lite_may_call(omp_lite_seat, if clause, stack pointer)) {
//     omp_lite_call_begin(omp_lite_seat);
//     body(private copies of the captures);
//     omp_lite_call_end(omp_lite_seat);
//   } else {
//     GOMP_task(...);
//   }
//
// A task that has dependences, a priority or an event always takes the second branch. So does one
// whose `final` clause is true, unless `limit` says that its parent is final already.
//
// omp_lite_task(fn, data, size)
//   GOMP_task for a deferrable task with no flags or copy function, whose data is content with
//   16-byte alignment.

// A flag of a `nogroup` GOMP_taskloop: its caller waits for the tasks next, so it may do that
// itself.
enum { OMP_LITE_TASKLOOP_AWAITED = 1 << 16 };

// A flag of GOMP_task and GOMP_taskloop, for threadset(omp_pool). Such a task is never called
// directly. It and the next are new in OMP_LITE_1.3.
enum { OMP_LITE_TASK_IN_POOL = 1 << 19 };

// omp_lite_pool_reductions(reductions)
//   GOMP_taskgroup_reduction_register for a taskgroup whose tasks free agents may run. It returns
//   the number of blocks, all of which the caller folds, or 0 if the caller must use that routine
//   instead. Every task finds its block with GOMP_task_reduction_remap.

// omp_lite_is_transparent()
//   A `transparent` task is written so that it keeps every order on any runtime: it also depends on
//   omp_all_memory, and ends with a taskwait unless this returns true. With the first of these
//   flags of GOMP_task, the runtime may drop that dependence and keep the order itself. All are new
//   in OMP_LITE_1.3.
enum {
  OMP_LITE_TASK_TRANSPARENT = 1 << 20,
  OMP_LITE_TASK_IMPORTS = 1 << 21, // This and the next are an omp_impex_t, times this.
  OMP_LITE_TASK_EXPORTS = 1 << 22,
};

// The thread-local pointer omp_lite_seat leads to this. It is never NULL, and has the same value
// after a direct call as before.
struct omp_lite_seat {
  int depth; // Direct calls since the last frame; -1 if there may be none. Only its thread uses it.
  volatile unsigned limit; // Other threads lower it when they want tasks.
  // A deferrable task is not called unless the stack pointer is above this, so that a chain of
  // tasks leaves each of them nearly the whole stack. It is new in OMP_LITE_1.1.
  uintptr_t stack_floor;
};

enum { OMP_LITE_IN_FINAL = __INT_MAX__ }; // A value of `limit`.

// ---- Task graphs, which are new in OMP_LITE_1.3 ----
//
// omp_lite_graph_begin(site, id, flags, guards, guard_size, head, head_size),
// omp_lite_graph_end(ok)
//     outcome = omp_lite_graph_begin(...);
//     if (outcome != OMP_LITE_GRAPH_REPLAYED)
//       the statement;
//     if (outcome == OMP_LITE_GRAPH_RECORD)
//       omp_lite_graph_end(whether the statement reached its end);
//   `site` is the construct's own static word, which starts as null. The guards are the bytes on
//   which a record rests, such as the addresses of shared variables: if they have changed, the
//   graph is recorded again. The head has the present values of the firstprivate variables that are
//   not saved. A graph is kept only if all its tasks have the first of these flags.

// Flags of GOMP_task and GOMP_taskloop.
enum {
  OMP_LITE_TASK_REPLAYABLE = 1 << 17, // Its data is plain bytes, which it only reads.
  OMP_LITE_TASK_HAS_HEAD = 1 << 18,   // That data starts with the head, after a taskloop's bounds.
  OMP_LITE_TASK_GRAPH_FLAGS = 3 << 17,
};

enum {
  OMP_LITE_GRAPH_RESET = 1,
  OMP_LITE_GRAPH_UNRECORDED = 2, // The statement is just to run.
  OMP_LITE_GRAPH_AWAITED = 4,    // The caller waits for the tasks next, so the runtime may do that.
};

enum { OMP_LITE_GRAPH_REPLAYED, OMP_LITE_GRAPH_RUN, OMP_LITE_GRAPH_RECORD };

// ---- Loops ----
//
// omp_lite_loop_begin(count, schedule, chunk), omp_lite_loop_next(loop)
//   A worksharing loop over the numbers from 0 to `count`, with no `ordered` clause, task reduction
//   or shared memory. `schedule` and `chunk` are as for GOMP_loop_ull_start.
//   OMP_LITE_FOR_EACH_CHUNK shows their use, which is followed by GOMP_loop_end or one of its
//   variants.
//
//   Each call returns NULL or a batch of chunks. The first is the caller's. It claims each further
//   one with a store and then a load, and no fence: a thread that takes them away pays for that.
//   Under `dynamic`, `size` is the chunk size for all but a short last chunk, so for a chunk size
//   of 1 it need not be read. Unless the schedule is monotonic, a thread may run other chunks after
//   the loop's last. Only a cancellation may leave the loop early.

struct omp_lite_loop {
  volatile uint64_t low, limit;
  uint64_t size;
};

// ---- Tools ----
//
// omp_lite_event(event, count)
//   Tells an OMPT tool of what needs no other call. It does nothing, and so need not be called,
//   if the byte omp_lite_watched is 0. `count` is the number of iterations or sections.

enum {
  OMP_LITE_EVENT_END = 1,  // Added to another, for its end.
  OMP_LITE_EVENT_WORK = 2, // A static loop. Its end is also that of sections, and of a single.
  OMP_LITE_EVENT_SECTIONS = 4,
  OMP_LITE_EVENT_SCOPE = 6,
  OMP_LITE_EVENT_DISTRIBUTE = 8,
  OMP_LITE_EVENT_MASKED = 10,
  OMP_LITE_EVENT_FLUSH = 12,
  OMP_LITE_EVENT_BARRIER = 14, // The next is the compiler's own, or with END closes a construct.
  OMP_LITE_EVENT_SINGLE = 16,  // `count` is 1 on the thread that runs it, and otherwise 0.
};

// ---- What the plugin emits ----

#ifndef __cplusplus

#define ABI(version, result, name, parameters) result name parameters;
#include "lite.def"
#undef ABI

// Plain volatile accesses will do, but ThreadSanitizer would not know that they may race.
#define OMP_LITE_LOAD(word) __atomic_load_n(&(word), __ATOMIC_RELAXED)
#define OMP_LITE_STORE(word, value) __atomic_store_n(&(word), value, __ATOMIC_RELAXED)

extern _Thread_local struct omp_lite_seat *omp_lite_seat;

static inline _Bool omp_lite_may_call(const struct omp_lite_seat *seat, _Bool deferrable,
                                      const void *stack_pointer) {
  if (!deferrable)
    return seat->depth >= 0;
  return (unsigned)seat->depth < OMP_LITE_LOAD(seat->limit) &&
         (uintptr_t)stack_pointer > seat->stack_floor;
}

static inline void omp_lite_call_begin(struct omp_lite_seat *seat) {
  seat->depth++;
}

static inline void omp_lite_call_end(struct omp_lite_seat *seat) {
  if (__builtin_expect(--seat->depth < 0, 0))
    omp_lite_task_leave(); // It puts back the depth that the frame hid.
}

// Whether `taskwait`, with or without dependences, has to call the runtime.
static inline _Bool omp_lite_may_have_children(void) {
  return omp_lite_seat->depth <= 0;
}

// Runs the statement that follows for each of the thread's chunks, [first, first + length).
// NOLINTBEGIN(bugprone-macro-parentheses): the first two are declared.
#define OMP_LITE_FOR_EACH_CHUNK(first, length, count, schedule, chunk)                             \
  for (struct omp_lite_loop *loop_ = omp_lite_loop_begin(count, schedule, chunk); loop_;           \
       loop_ = omp_lite_loop_next(loop_))                                                          \
    for (uint64_t first = loop_->low, length = loop_->size, ours_ = 1; ours_;                      \
         OMP_LITE_STORE(loop_->low, first += length), ours_ = first < OMP_LITE_LOAD(loop_->limit))
// NOLINTEND(bugprone-macro-parentheses)

#endif
#endif
