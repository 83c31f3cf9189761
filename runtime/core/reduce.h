// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Reductions over a team, and the memory for their private copies.
#ifndef OMP_LITE_CORE_REDUCE_H
#define OMP_LITE_CORE_REDUCE_H

#include "base/base.h"

struct member;

struct reducer {
  uint64_t ticket;
  unsigned child, delay;
  bool unread;            // The parent may not have finished with the last record.
  struct buffer posted;   // A record that is too large for the mailbox.
  struct buffer gathered; // Its record for team_gather.
  struct {
    struct buffer blocks;
    unsigned count, used;
  } scratch;
  OWN_LINE atomic_u64 quit; // Set by reduce_quit.
};

// ---- reduce.c ----

// omp_lite_reduce, which lite.h describes.
void *team_reduce(struct member *self, void *mine, size_t size, unsigned flags, bool first);
// Tells those who wait for this member's records that, the region being cancelled, none will come.
void reduce_quit(struct member *self, bool even_at_join);

// ---- gather.c ----

// omp_lite_gather, omp_lite_scratch and their partners, which lite.h describes.
void **team_gather(struct member *self, const void *mine, size_t size);
void team_gather_end(struct member *self, unsigned flags);
void *scratch_allocate(struct member *self, size_t size, size_t alignment);
void scratch_free(struct member *self);
void scratch_free_all(struct member *member);

#endif
