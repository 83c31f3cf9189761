// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The entry points that only -fopenmp-lite code calls. lite.h describes them. Those that begin a
// construct ask which runtime their caller uses; the rest, which may be tail calls, can tell from
// their arguments.
#include "api/forward.h"
#include "core/inline_task.h"

__attribute__((flatten)) void omp_lite_parallel(region_fn *fn, void *data, size_t size,
                                                unsigned num_threads, unsigned flags) {
  const struct runtime *other = other_runtime((const void *)fn);
  if (unlikely(other))
    forward_parallel(other, fn, data, num_threads, flags);
  else
    region_run(region_prepare(this_member(), num_threads, binding_clause(flags)), fn, data, size);
}

void omp_lite_teams_turn_begin(void) {
  league_turn_begin(this_member());
}

void omp_lite_teams_turn_end(void) {
  league_turn_end(this_member());
}

void *omp_lite_reduce(void *mine, size_t size, unsigned flags, void *previous) {
  const struct runtime *other = other_runtime(__builtin_return_address(0));
  return unlikely(other) ? forward_reduce(other, mine, !previous)
                         : team_reduce(this_member(), mine, size, flags, !previous);
}

void **omp_lite_gather(const void *mine, size_t size) {
  const struct runtime *other = other_runtime(__builtin_return_address(0));
  return unlikely(other) ? forward_gather(other, mine) : team_gather(this_member(), mine, size);
}

void omp_lite_gather_end(void **all, unsigned flags) {
  if (all && unlikely(all[-1]))
    forward_gather_end(all);
  else if (all)
    team_gather_end(this_member(), flags);
}

void *omp_lite_scratch(size_t size, size_t alignment) {
  return scratch_allocate(this_member(), size, alignment);
}

void omp_lite_scratch_free(void *memory) {
  (void)memory;
  scratch_free(this_member());
}

void omp_lite_task_leave(void) {
  frame_leave(this_member());
}

struct omp_lite_loop *omp_lite_loop_begin(unsigned long count, unsigned schedule,
                                          unsigned long chunk) {
  const void *site = __builtin_return_address(0);
  const struct runtime *other = other_runtime(site);
  if (unlikely(other))
    return forward_loop_begin(other, count, schedule, chunk);
  struct member *self = this_member();
  return loop_first_batch(self, count, schedule, chunk, site) ? &self->loop.batch.cursor : NULL;
}

struct omp_lite_loop *omp_lite_loop_next(struct omp_lite_loop *loop) {
  struct batch *batch = CONTAINER_OF(loop, struct batch, cursor);
  if (unlikely(batch->forwarded))
    return forward_loop_next(batch->forwarded);
  return loop_next_batch(CONTAINER_OF(batch, struct member, loop.batch)) ? loop : NULL;
}
