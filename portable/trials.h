// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// What a loop that may prefetch calls. An object carries trials.c only if it has such a loop, and
// it needs nothing of either runtime.
#ifndef OMP_LITE_PORTABLE_TRIALS_H
#define OMP_LITE_PORTABLE_TRIALS_H

#include <stdbool.h>
#include <stdint.h>

enum trial_stage { UNTIMED, FIRST_STINT, SECOND_STINT };

// What one thread has found out about one loop. It starts as zeros.
struct trial {
  uint64_t started;    // When the stint began, if it is timed.
  uint32_t first_time; // Of the pair's first stint.
  uint32_t length;     // Of each of the pair's stints.
  uint32_t rested;     // The iterations since the last verdict.
  int16_t score;
  uint8_t pairs, stage;
  uint8_t rest; // Its length, or 0 before any verdict.
  bool fetches; // The verdict.
};

// Returns how many of the `left` iterations to run next: at least one, and negated if they are not
// to prefetch. Whatever `t` holds, the last `reserve` never do, and there must be at least one
// such. `full` is the length of a stint that is long enough to show what prefetching gains.
__attribute__((externally_visible, visibility("hidden"))) long
omp_lite_next_stint(struct trial *t, unsigned long left, unsigned reserve, unsigned full);

#endif
