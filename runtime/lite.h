// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The contract of the OMP_LITE_* entry points in lite.def, shared by the runtime and the plugin.
//
// omp_lite_parallel(fn, data, size, num_threads, flags)
//   As GOMP_parallel, but fn also gets its thread number and the team size. data[0..size) must be
//   read-only, position-independent and content with 8-byte alignment, because workers may get a
//   copy. With size 0 they get the pointer itself.
//
// omp_lite_reduce(mine, size, flags, previous)
//   A reduction as an iterator, so that the combining code stays inline. Every thread runs
//     for (p = NULL; (p = omp_lite_reduce(&record, sizeof record, flags, p));)
//       fold *p into record;
//   It gets its children's records in thread order, each valid until the next call, and the last
//   call hands its own to its parent. Thread 0 ends with the total. In a cancelled region
//   threads may skip the loop, and the total then lacks their records and their children's.
//
// omp_lite_teams_turn_begin(), omp_lite_teams_turn_end()
//   Called once by every team of a league. They let the teams through one by one, in order.
#ifndef OMP_LITE_LITE_H
#define OMP_LITE_LITE_H

enum {
  // The record points into its thread's private memory: keep the thread until its parent is done.
  OMP_LITE_REDUCE_BORROWED = 1,
  // Only the end of the parallel region follows, so this is the region's last reduction.
  OMP_LITE_REDUCE_AT_JOIN = 2,
  // The caller's next runtime call is a team barrier.
  OMP_LITE_REDUCE_AT_BARRIER = 4,
};

#endif
