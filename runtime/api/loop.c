// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Worksharing constructs. The ABI has a name for every schedule, ordering and type of loop; the
// macros here make each of them a call of the one engine.
#include <stdarg.h>

#include "api/api.h"

typedef unsigned long long ull;
// The entry points take long or unsigned long long, which differ from uint64_t only in name.
typedef uint64_t __attribute__((may_alias)) word;

#define STATIC SCHEDULE_STATIC
#define DYNAMIC (SCHEDULE_DYNAMIC | SCHEDULE_MONOTONIC)
#define GUIDED SCHEDULE_GUIDED
#define RUNTIME (SCHEDULE_RUNTIME | SCHEDULE_MONOTONIC)

static inline bool deliver_next(struct member *self, word *istart, word *iend) {
  struct chunk chunk = loop_next(self);
  if (chunk.low == chunk.high)
    return false;
  if (watched(WATCH_CHUNKS))
    tool_dispatch(chunk.low, chunk.high - chunk.low);
  *istart = iteration_value(&self->loop.iterations, chunk.low);
  *iend = iteration_value(&self->loop.iterations, chunk.high);
  return true;
}

// One block of shared memory serves the construct's task reductions, the compiler's scratch space,
// whose size comes in *mem, and `extra` bytes for our own use, which are returned.
static NOINLINE void *share_memory(struct member *self, uintptr_t *reductions, void **mem,
                                   size_t extra) {
  size_t alignment = MAX(reductions ? reductions_alignment(reductions) : 0, CACHE_LINE);
  size_t scratch_at =
      align_up(reductions ? reductions_size(reductions, self->size) : 0, CACHE_LINE);
  size_t extra_at = align_up(scratch_at + (mem ? (size_t)*mem : 0), CACHE_LINE);
  sanitizer_hide();
  char *memory = workshare_memory(self, extra_at + extra, alignment);
  sanitizer_reveal();
  if (reductions) {
    reductions_use(reductions, memory, self->size);
    reductions_begin_group(self, reductions);
  }
  if (mem)
    *mem = memory + scratch_at;
  return memory + extra_at;
}

// Without `istart` the compiler works out a static schedule itself, and wants only the memory.
static bool start_loop(struct iterations iterations, unsigned schedule, uint64_t chunk,
                       bool ordered, word *istart, word *iend, uintptr_t *reductions, void **mem,
                       struct call_site site) {
  struct member *self = this_member();
  if (reductions || mem)
    share_memory(self, reductions, mem, 0);
  if (!istart)
    return true;
  if (watched(WATCH_ANY))
    tool_begin_loop(self, schedule, iterations.count, site);
  loop_begin(self, iterations, schedule, chunk, ordered);
  return deliver_next(self, istart, iend);
}

static bool start_doacross(unsigned depth, const word *counts, unsigned schedule, uint64_t chunk,
                           word *istart, word *iend, uintptr_t *reductions, void **mem,
                           struct call_site site) {
  struct member *self = this_member();
  if (watched(WATCH_ANY))
    tool_begin_loop(self, schedule, counts[0], site);
  loop_begin(self, unsigned_iterations(true, 0, counts[0], 1), schedule | SCHEDULE_MONOTONIC, chunk,
             false);
  doacross_begin(self, share_memory(self, reductions, mem, doacross_size(self, depth)), depth,
                 counts);
  return !istart || deliver_next(self, istart, iend);
}

// ---- Loops over long and unsigned long long ----

#define BOUNDS_long long start, long end, long step
#define BOUNDS_ull bool up, ull start, ull end, ull step
#define ITERATIONS_long signed_iterations(start, end, step)
#define ITERATIONS_ull unsigned_iterations(up, start, end, step)

// What differs between schedules that take a chunk size and those that do not.
#define CHUNKED_PARAMETER(T) , T chunk
#define CHUNKED_VALUE (chunk > 0 ? chunk : 0)
#define PLAIN_PARAMETER(T)
#define PLAIN_VALUE 0

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type.
#define NEXT(prefix, T, name)                                                                      \
  bool prefix##name##_next(T *istart, T *iend) __attribute__((alias(#prefix "static_next")));

#define START(prefix, T, name, schedule, FORM, ordered)                                            \
  bool prefix##name##_start(BOUNDS_##T FORM##_PARAMETER(T), T *istart, T *iend) {                  \
    return start_loop(ITERATIONS_##T, schedule, FORM##_VALUE, ordered, (word *)istart,             \
                      (word *)iend, NULL, NULL, CALL_SITE);                                        \
  }

#define ORDERED_FORMS(prefix, T, name, schedule, FORM)                                             \
  START(prefix, T, ordered_##name, schedule, FORM, true)                                           \
  NEXT(prefix, T, ordered_##name)                                                                  \
  bool prefix##doacross_##name##_start(unsigned depth, T *counts FORM##_PARAMETER(T), T *istart,   \
                                       T *iend) {                                                  \
    return start_doacross(depth, (word *)counts, schedule, FORM##_VALUE, (word *)istart,           \
                          (word *)iend, NULL, NULL, CALL_SITE);                                    \
  }

#define UNORDERED_FORMS(prefix, T, name, schedule, FORM)                                           \
  START(prefix, T, name, schedule, FORM, false)                                                    \
  NEXT(prefix, T, name)

#define GENERAL_START(name, T, ordered)                                                            \
  bool name(BOUNDS_##T, long schedule, T chunk, T *istart, T *iend, uintptr_t *reductions,         \
            void **mem) {                                                                          \
    return start_loop(ITERATIONS_##T, schedule, CHUNKED_VALUE, ordered, (word *)istart,            \
                      (word *)iend, reductions, mem, CALL_SITE);                                   \
  }

// clang-format off
#define ORIGINAL_SCHEDULES(X, ...)                                                                 \
  X(__VA_ARGS__, dynamic, DYNAMIC, CHUNKED)                                                        \
  X(__VA_ARGS__, guided, GUIDED, CHUNKED)                                                          \
  X(__VA_ARGS__, runtime, RUNTIME, PLAIN)

#define NONMONOTONIC_SCHEDULES(X, ...)                                                             \
  X(__VA_ARGS__, nonmonotonic_dynamic, SCHEDULE_DYNAMIC, CHUNKED)                                  \
  X(__VA_ARGS__, nonmonotonic_guided, SCHEDULE_GUIDED, CHUNKED)                                    \
  X(__VA_ARGS__, nonmonotonic_runtime, SCHEDULE_AUTO, PLAIN)                                       \
  X(__VA_ARGS__, maybe_nonmonotonic_runtime, SCHEDULE_RUNTIME, PLAIN)

#define LOOPS(prefix, T)                                                                           \
  __attribute__((flatten)) bool prefix##static_next(T *istart, T *iend) {                          \
    return deliver_next(self_or_null(), (word *)istart, (word *)iend);                             \
  }                                                                                                \
  START(prefix, T, static, STATIC, CHUNKED, false)                                                 \
  ORDERED_FORMS(prefix, T, static, STATIC, CHUNKED)                                                \
  ORIGINAL_SCHEDULES(ORDERED_FORMS, prefix, T)                                                     \
  ORIGINAL_SCHEDULES(UNORDERED_FORMS, prefix, T)                                                   \
  NONMONOTONIC_SCHEDULES(UNORDERED_FORMS, prefix, T)                                               \
  GENERAL_START(prefix##start, T, false)                                                           \
  GENERAL_START(prefix##ordered_start, T, true)                                                    \
  bool prefix##doacross_start(unsigned depth, T *counts, long schedule, T chunk, T *istart,        \
                              T *iend, uintptr_t *reductions, void **mem) {                        \
    return start_doacross(depth, (word *)counts, schedule, CHUNKED_VALUE, (word *)istart,          \
                          (word *)iend, reductions, mem, CALL_SITE);                               \
  }
// NOLINTEND(bugprone-macro-parentheses)

LOOPS(GOMP_loop_, long)
LOOPS(GOMP_loop_ull_, ull)
// clang-format on

void GOMP_loop_end(void) __attribute__((alias("GOMP_sections_end")));
bool GOMP_loop_end_cancel(void) __attribute__((alias("GOMP_sections_end_cancel")));
void GOMP_loop_end_nowait(void) __attribute__((alias("GOMP_sections_end_nowait")));

// ---- Ordered regions and doacross ----

void GOMP_ordered_start(void) {
  struct member *self = this_member();
  if (watched(WATCH_ANY))
    tool_ordered_enter(self, CALL_SITE);
  else
    ordered_enter(self);
}

void GOMP_ordered_end(void) {
  if (watched(WATCH_ANY))
    tool_ordered_leave(this_member(), CALL_SITE);
  else
    ordered_leave(this_member());
}

void GOMP_doacross_post(long *iteration) {
  GOMP_doacross_ull_post((ull *)iteration);
}

void GOMP_doacross_ull_post(ull *iteration) {
  if (watched(WATCH_ANY))
    tool_doacross_post(this_member(), (word *)iteration, CALL_SITE);
  else
    doacross_post(this_member(), (word *)iteration);
}

#define DOACROSS_WAIT(name, T)                                                                     \
  void name(T first, ...) {                                                                        \
    struct member *self = this_member();                                                           \
    unsigned depth = doacross_depth(self);                                                         \
    uint64_t iteration[depth];                                                                     \
    iteration[0] = first;                                                                          \
    va_list rest;                                                                                  \
    va_start(rest, first);                                                                         \
    for (unsigned i = 1; i < depth; i++)                                                           \
      iteration[i] = va_arg(rest, T);                                                              \
    va_end(rest);                                                                                  \
    if (watched(WATCH_ANY))                                                                        \
      tool_doacross_wait(self, iteration, CALL_SITE);                                              \
    else                                                                                           \
      doacross_wait(self, iteration);                                                              \
  }

DOACROSS_WAIT(GOMP_doacross_wait, long)
DOACROSS_WAIT(GOMP_doacross_ull_wait, ull)

// ---- Combined with a parallel region, whose function only asks for the next chunk ----

struct parallel_loop {
  void (*fn)(void *);
  void *data;
  struct iterations iterations;
  uint64_t chunk;
  unsigned schedule;
  bool is_sections;
};

_Static_assert(sizeof(struct parallel_loop) <= MAILBOX_DATA, "workers need a copy of their own");

static void begin_parallel_loop(struct member *self, const struct parallel_loop *loop) {
  if (watched(WATCH_ANY)) {
    if (loop->is_sections)
      tool_begin_sections(loop->iterations.count, (struct call_site){0});
    tool_begin_loop(self, loop->schedule, loop->iterations.count, (struct call_site){0});
  }
  loop_begin(self, loop->iterations, loop->schedule, loop->chunk, false);
}

static void run_loop(void *argument) {
  const struct parallel_loop *loop = argument;
  begin_parallel_loop(this_member(), loop);
  loop->fn(loop->data);
}

static struct region_request region_for(struct parallel_loop *loop, unsigned threads,
                                        unsigned flags) {
  return (struct region_request){as_region_fn(run_loop),  loop, sizeof *loop, loop->fn, threads,
                                 proc_bind_clause(flags), NULL};
}

ALWAYS_INLINE void parallel_loop(struct parallel_loop loop, unsigned num_threads, unsigned flags) {
  parallel(region_for(&loop, num_threads, flags));
}

ALWAYS_INLINE void start_parallel_loop(struct parallel_loop loop, unsigned num_threads) {
  begin_parallel_loop(parallel_start(region_for(&loop, num_threads, 0)), &loop);
}

#define REGION void (*fn)(void *), void *data, unsigned num_threads
#define LOOP_OF(schedule, FORM)                                                                    \
  ((struct parallel_loop){fn, data, ITERATIONS_long, FORM##_VALUE, schedule, false})

#define PARALLEL(prefix, name, schedule, FORM)                                                     \
  void prefix##name(REGION, BOUNDS_long FORM##_PARAMETER(long), unsigned flags) {                  \
    parallel_loop(LOOP_OF(schedule, FORM), num_threads, flags);                                    \
  }

#define PARALLEL_AND_START(prefix, name, schedule, FORM)                                           \
  PARALLEL(prefix, name, schedule, FORM)                                                           \
  void prefix##name##_start(REGION, BOUNDS_long FORM##_PARAMETER(long)) {                          \
    start_parallel_loop(LOOP_OF(schedule, FORM), num_threads);                                     \
  }

PARALLEL_AND_START(GOMP_parallel_loop_, static, STATIC, CHUNKED)
ORIGINAL_SCHEDULES(PARALLEL_AND_START, GOMP_parallel_loop_)
NONMONOTONIC_SCHEDULES(PARALLEL, GOMP_parallel_loop_)

// ---- Sections are a dynamic loop over their numbers, from 1 ----

#define SECTIONS                                                                                   \
  ((struct parallel_loop){fn, data, signed_iterations(0, count, 1), 1, DYNAMIC, true})

void GOMP_parallel_sections(REGION, unsigned count, unsigned flags) {
  parallel_loop(SECTIONS, num_threads, flags);
}

void GOMP_parallel_sections_start(REGION, unsigned count) {
  start_parallel_loop(SECTIONS, num_threads);
}

unsigned GOMP_sections2_start(unsigned count, uintptr_t *reductions, void **mem) {
  if (watched_once_adopted())
    tool_begin_sections(count, CALL_SITE);
  long low, number;
  return GOMP_loop_start(0, count, 1, DYNAMIC, 1, &low, &number, reductions, mem) ? number : 0;
}

unsigned GOMP_sections_start(unsigned count) {
  return GOMP_sections2_start(count, NULL, NULL);
}

unsigned GOMP_sections_next(void) {
  word low, number;
  return deliver_next(this_member(), &low, &number) ? number : 0;
}

void GOMP_sections_end(void) {
  barrier(ompt_sync_region_barrier_implicit_workshare);
}

bool GOMP_sections_end_cancel(void) {
  return barrier_is_cancelled(ompt_sync_region_barrier_implicit_workshare);
}

void GOMP_sections_end_nowait(void) {
  if (watched_once_adopted())
    tool_end_loop(CALL_SITE);
}

// ---- Single and scope ----

bool GOMP_single_start(void) {
  struct member *self = this_member();
  bool executor = self->size == 1 || workshare_claim(self, ++self->clock);
  if (watched(WATCH_ANY))
    tool_begin_single(executor, CALL_SITE);
  return executor;
}

void *GOMP_single_copy_start(void) {
  struct member *self = this_member();
  return watched(WATCH_ANY) ? tool_copyprivate_begin(self, CALL_SITE) : copyprivate_begin(self);
}

void GOMP_single_copy_end(void *data) {
  if (watched(WATCH_ANY))
    tool_copyprivate_end(this_member(), data, CALL_SITE);
  else
    copyprivate_end(this_member(), data);
}

void GOMP_scope_start(uintptr_t *reductions) {
  share_memory(this_member(), reductions, NULL, 0);
}

// The memory is the construct's shared block, which frees itself.
void GOMP_workshare_task_reduction_unregister(bool cancelled) {
  taskgroup_end(this_member());
  if (!cancelled)
    barrier(ompt_sync_region_barrier_implementation);
}
