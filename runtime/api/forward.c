// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The OMP_LITE_ services on another runtime. forward.h says when that is needed.
#include "api/forward.h"

#include <dlfcn.h>

// ---- Which runtime the caller uses ----

struct caller callers[];
static atomic_uint caller_count;

static const struct runtime *describe_runtime(void *handle) {
  struct runtime *runtime = allocate(sizeof *runtime, 1, "another runtime's entry points");
  store_relaxed(&other_runtime_in_use, true);
#define LOOK_UP(name) runtime->name = dlsym(handle, #name);
  FORWARDED_CALLS(LOOK_UP)
  return runtime;
}

static void look_up(const void *code, struct caller *caller) {
  struct module module = module_at(code);
  caller->start = module.end ? module.start : (uintptr_t)code;
  caller->other = module.other_runtime ? describe_runtime(module.other_runtime) : NULL;
  store_release(&caller->size, module.end ? module.end - module.start : 1);
}

// No lock is held around the loader's calls, so two threads may both add the same module.
NOINLINE const struct caller *find_caller(const void *code) {
  unsigned count = load_relaxed(&caller_count);
  for (unsigned i = 0; i < MIN(count, COUNT_OF(callers)); i++)
    if (caller_holds(&callers[i], code))
      return &callers[i];
  static _Thread_local struct caller overflow;
  if (caller_holds(&overflow, code))
    return &overflow;
  if (count < COUNT_OF(callers))
    count = atomic_fetch_add(&caller_count, 1);
  struct caller *caller = count < COUNT_OF(callers) ? &callers[count] : &overflow;
  look_up(code, caller);
  return caller;
}

// ---- Regions ----

struct forwarded_region {
  const struct runtime *runtime;
  region_fn *fn;
  void *data;
};

NOINLINE void forward_all_tasks(void) {
  struct member *self = self_or_null();
  if (self) {
    current_task(self);
    self->seat.depth = -1;
  }
}

static void run_region(void *argument) {
  const struct forwarded_region *region = argument;
  forward_all_tasks();
  region->fn(region->data, region->runtime->omp_get_thread_num(),
             region->runtime->omp_get_num_threads());
}

NOINLINE void forward_parallel(const struct runtime *other, region_fn *fn, void *data,
                               unsigned num_threads, unsigned flags) {
  other->GOMP_parallel(run_region, &(struct forwarded_region){other, fn, data}, num_threads, flags);
}

// ---- Reductions: the records stay where they are, between two barriers ----

struct gathering {
  struct gathering *outer; // A user's combiner may itself run a reduction.
  int next;
  const struct runtime *runtime;
  void *records[];
};

NOINLINE void **forward_gather(const struct runtime *other, const void *mine) {
  struct gathering *gathering = other->GOMP_single_copy_start();
  if (!gathering) {
    gathering = allocate_zeroed(sizeof *gathering + other->omp_get_num_threads() * sizeof mine, 1,
                                "a reduction");
    gathering->runtime = other;
    other->GOMP_single_copy_end(gathering);
  }
  gathering->records[other->omp_get_thread_num()] = (void *)mine;
  other->GOMP_barrier();
  return gathering->records;
}

NOINLINE void forward_gather_end(void **all) {
  struct gathering *gathering = CONTAINER_OF(all, struct gathering, records);
  const struct runtime *other = gathering->runtime;
  other->GOMP_barrier();
  if (other->omp_get_thread_num() == 0)
    free(gathering);
}

// Thread 0 folds all the records.
NOINLINE void *forward_reduce(const struct runtime *other, void *mine, bool first) {
  static _Thread_local struct gathering *innermost;
  if (first) {
    struct gathering *gathering =
        CONTAINER_OF(forward_gather(other, mine), struct gathering, records);
    if (other->omp_get_thread_num() != 0) {
      forward_gather_end(gathering->records);
      return NULL;
    }
    gathering->outer = innermost;
    innermost = gathering;
  }
  struct gathering *gathering = innermost;
  // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): only thread 0 makes a second call.
  if (++gathering->next < other->omp_get_num_threads())
    return gathering->records[gathering->next];
  innermost = gathering->outer;
  forward_gather_end(gathering->records);
  return NULL;
}

// ---- Loops: a batch is one chunk, so nested loops can share it ----

static struct omp_lite_loop *one_chunk(const struct runtime *other, uint64_t low, uint64_t high) {
  static _Thread_local struct batch batch;
  guard_tls_access();
  batch = (struct batch){{low, 0, high - low}, high, other};
  return &batch.cursor;
}

NOINLINE struct omp_lite_loop *forward_loop_begin(const struct runtime *other, uint64_t count,
                                                  unsigned schedule, uint64_t chunk) {
  unsigned long long low, high;
  unsigned kind = schedule & ~SCHEDULE_MONOTONIC;
  if (!chunk && (kind == SCHEDULE_DYNAMIC || kind == SCHEDULE_GUIDED))
    chunk = 1;
  return other->GOMP_loop_ull_start(true, 0, count, 1, schedule, chunk, &low, &high, NULL, NULL)
             ? one_chunk(other, low, high)
             : NULL;
}

NOINLINE struct omp_lite_loop *forward_loop_next(const struct runtime *other) {
  unsigned long long low, high;
  return other->GOMP_loop_ull_runtime_next(&low, &high) ? one_chunk(other, low, high) : NULL;
}
