// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The entry points that only -fopenmp-lite code calls. lite.h describes them.
//
// If stock libgomp was loaded first, it gets all the caller's standard calls. These must then act
// on its teams and not ours, so they are built from its entry points.
#include <dlfcn.h>

#include "api/api.h"
#include "lite.h"

// ---- Which runtime the caller uses ----

struct runtime {
  __typeof__(GOMP_parallel) *parallel;
  __typeof__(GOMP_barrier) *barrier;
  __typeof__(GOMP_single_copy_start) *single_copy_start;
  __typeof__(GOMP_single_copy_end) *single_copy_end;
  __typeof__(omp_get_thread_num) *thread_num, *num_threads;
};

static struct caller {
  _Atomic uintptr_t size; // Set last, and 0 until then.
  uintptr_t start;
  struct runtime other; // All null if the caller uses this runtime.
} callers[256];

static atomic_uint caller_count;

static void look_up(const void *code, struct caller *caller) {
  struct module module = module_at(code);
  void *other = module.other_runtime;
  caller->start = module.end ? module.start : (uintptr_t)code;
  caller->other =
      !other ? (struct runtime){0}
             : (struct runtime){
                   dlsym(other, "GOMP_parallel"),          dlsym(other, "GOMP_barrier"),
                   dlsym(other, "GOMP_single_copy_start"), dlsym(other, "GOMP_single_copy_end"),
                   dlsym(other, "omp_get_thread_num"),     dlsym(other, "omp_get_num_threads")};
  store_release(&caller->size, module.end ? module.end - module.start : 1);
}

static inline bool holds(const struct caller *caller, const void *code) {
  uintptr_t size = load_acquire(&caller->size);
  return size && (uintptr_t)code - caller->start < size;
}

// No lock is held around the loader's calls, so two threads may both add the same module.
static NOINLINE const struct caller *find_caller(const void *code) {
  unsigned count = load_relaxed(&caller_count);
  for (unsigned i = 0; i < MIN(count, COUNT_OF(callers)); i++)
    if (holds(&callers[i], code))
      return &callers[i];
  static _Thread_local struct caller overflow;
  if (holds(&overflow, code))
    return &overflow;
  if (count < COUNT_OF(callers))
    count = atomic_fetch_add(&caller_count, 1);
  struct caller *caller = count < COUNT_OF(callers) ? &callers[count] : &overflow;
  look_up(code, caller);
  return caller;
}

static inline const struct runtime *other_runtime(const void *code) {
  const struct caller *caller = likely(holds(callers, code)) ? callers : find_caller(code);
  return unlikely(caller->other.parallel) ? &caller->other : NULL;
}

// ---- The same services on another runtime ----

struct forwarded_region {
  struct runtime runtime;
  region_fn *fn;
  void *data;
};

static void run_forwarded(void *argument) {
  const struct forwarded_region *region = argument;
  region->fn(region->data, region->runtime.thread_num(), region->runtime.num_threads());
}

static NOINLINE void forward_parallel(const struct runtime *other, region_fn *fn, void *data,
                                      unsigned num_threads, unsigned flags) {
  other->parallel(run_forwarded, &(struct forwarded_region){*other, fn, data}, num_threads, flags);
}

// Thread 0 folds all the records, while their owners wait for it between two barriers.
static NOINLINE void *forward_reduce(const struct runtime *other, void *mine, bool first) {
  static _Thread_local struct gathering {
    struct gathering *outer; // A user's combiner may itself run a reduction.
    int next;
    void *records[];
  } * innermost;
  int index = other->thread_num(), size = other->num_threads();
  if (first) {
    struct gathering *gathering = other->single_copy_start();
    if (!gathering) {
      gathering = allocate_zeroed(sizeof *gathering + size * sizeof mine, 1, "a reduction");
      other->single_copy_end(gathering);
    }
    gathering->records[index] = mine;
    other->barrier();
    if (index == 0) {
      gathering->outer = innermost;
      innermost = gathering;
    }
  }
  struct gathering *gathering = index == 0 ? innermost : NULL;
  if (gathering) {
    if (++gathering->next < size)
      return gathering->records[gathering->next];
    innermost = gathering->outer;
    free(gathering);
  }
  other->barrier();
  return NULL;
}

// ---- The entry points ----

__attribute__((flatten)) void omp_lite_parallel(region_fn *fn, void *data, size_t size,
                                                unsigned num_threads, unsigned flags) {
  const struct runtime *other = other_runtime((const void *)fn);
  if (other)
    forward_parallel(other, fn, data, num_threads, flags);
  else
    region_run(region_prepare(this_member(), num_threads, binding_clause(flags)), fn, data, size);
}

void *omp_lite_reduce(void *mine, size_t size, unsigned flags, void *previous) {
  const struct runtime *other = other_runtime(__builtin_return_address(0));
  return other ? forward_reduce(other, mine, !previous)
               : team_reduce(this_member(), mine, size, flags, !previous);
}

void omp_lite_teams_turn_begin(void) {
  league_turn_begin(this_member());
}

void omp_lite_teams_turn_end(void) {
  league_turn_end(this_member());
}
