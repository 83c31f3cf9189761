// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Keeping a thread's accounts. The recorder does it as events come; the reporter finishes the
// accounts of a process that died.
#ifndef PROFILE_LEDGER_H
#define PROFILE_LEDGER_H

#include "format.h"

#include <stdbool.h>
#include <time.h>

static inline uint64_t nanoseconds_in(struct timespec time) {
  return (uint64_t)time.tv_sec * 1000000000 + time.tv_nsec;
}

static inline uint64_t read_clock(clockid_t clock) {
  struct timespec time;
  clock_gettime(clock, &time);
  return nanoseconds_in(time);
}

static inline bool is_region(enum kind kind) {
  return kind == KIND_PARALLEL || kind == KIND_TEAMS;
}

// The innermost frame that is kept, or null.
static inline struct frame *ledger_top(struct ledger *ledger) {
  unsigned kept = ledger->depth < MAX_FRAMES ? ledger->depth : MAX_FRAMES;
  return kept ? &ledger->frames[kept - 1] : NULL;
}

// The site that the thread is working or waiting at.
unsigned ledger_site(struct ledger *ledger);

// Books the time up to NOW to what the thread is doing.
void ledger_advance(struct ledger *ledger, uint64_t now);

// Books the time up to NOW of a worker whose region ended at REGION_END, if it has.
void ledger_finish_join(struct ledger *ledger, uint64_t region_end, uint64_t now);

// These take effect at the time of the last advance.
void ledger_push(struct ledger *ledger, unsigned site, unsigned primary);
void ledger_pop(struct ledger *ledger);

// Merges spans, the shortest first, until at most LIMIT are left.
void ledger_coarsen(struct ledger *ledger, unsigned limit);

#endif
