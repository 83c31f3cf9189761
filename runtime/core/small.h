// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Small regions, which fewer threads run sooner than the whole team would.
#ifndef OMP_LITE_CORE_SMALL_H
#define OMP_LITE_CORE_SMALL_H

#include "core/team.h"

// What one thread number leaves for its parent in a reduction.
struct partial {
  OWN_LINE char record[OMP_LITE_RECORD_IN_TURN];
  atomic_u64 posted; // The `serial` of the run that wrote it.
};

// One run of a region that has OMP_LITE_MAY_TAKE_TURNS.
struct turns {
  region_fn *fn;
  void *data;
  unsigned size; // Of the team that the region asked for.
  unsigned left; // The thread numbers below this have yet to be run.
  uint64_t serial;
  struct partial *partials; // One for each number.
};

// ---- turns.c ----

// Runs the numbers that are left on the caller, and stops early if the time passes `deadline`.
void take_turns_alone(struct member *self, struct turns *turns, uint64_t deadline);
// Runs them on a team of `threads`.
void share_turns(struct member *outer, struct turns *turns, unsigned threads,
                 enum proc_bind binding);
// omp_lite_reduce, for a member that has a turn.
void *reduce_in_turn(struct member *self, const void *mine, size_t size, bool first);

// ---- small.c ----

// Takes omp_lite_parallel's arguments.
void run_small_region(struct member *self, region_fn *fn, void *data, size_t size, unsigned threads,
                      unsigned flags, uint64_t trips);
void small_regions_free(struct thread *thread);

#endif
