// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// How long a waiting thread polls before it sleeps, and when it gives its CPU away meanwhile.
#ifndef OMP_LITE_BASE_SPIN_H
#define OMP_LITE_BASE_SPIN_H

#include "base/base.h"

enum { MICROSECOND = 1000, MILLISECOND = 1000 * MICROSECOND };

enum { POLLS_PER_CHECK = 16 }; // How many polls there are to each reading of the clock.

// One wait. It starts zeroed, apart from the first two fields.
struct spin {
  bool idle;            // Between regions, where the wait may be as long as the program likes.
  unsigned cpu_sharers; // How many other threads are known to want this CPU.
  unsigned polls;
  uint64_t started, waited, next_yield;
  // These two are set once an idle wait has grown long.
  unsigned long_gaps;  // The thread's count of long gaps before this one.
  uint64_t idle_since; // On the exact clock.
};

// The polling time that the user asked for, or SPIN_ADAPTIVE.
extern uint64_t spin_limit_ns;
#define SPIN_ADAPTIVE UINT64_MAX

bool spin_check_clock(struct spin *spin);
// Reports that the wait, having given up polling, has now been woken.
void spin_woken(const struct spin *spin);

// For delays that must be finer than a pause.
static inline void delay_cycles(unsigned cycles) {
  while (cycles--)
    __asm__ volatile("");
}

// Pauses between two polls. Returns false when it is time to sleep instead.
static inline bool spin_again(struct spin *spin) {
  cpu_relax();
  return (++spin->polls < POLLS_PER_CHECK && !spin->cpu_sharers) || spin_check_clock(spin);
}

#endif
