// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The waiting policy. Each thread learns from its own waits which of three cases it is in.
//
// Alone on its CPU, it polls, with a rare sched_yield to find out whether that is still so.
// If a yield lets another thread run briefly, the CPU is crowded with waiters, perhaps the very one
// awaited: it then yields between all polls, which costs less than sleeping.
// If a yield loses it a whole time slice, the CPU is shared with real work: it then sleeps
// soon, because the kernel lets a woken thread run ahead of such work, but not one that yielded.
//
// Between regions it polls for long enough to span a short stretch of serial code, but ever less
// while the gaps keep proving longer than that.
#include "base/spin.h"

#include <sys/resource.h>

enum {
  TEAM_POLL_NS = 2 * MILLISECOND,
  IDLE_POLL_NS = 4 * MILLISECOND,
  MOST_IDLE_HALVINGS = 5,
  HALVINGS_ON_SHARED_CPU = 3,
  SHORTEST_IDLE_POLL_NS = IDLE_POLL_NS >> MOST_IDLE_HALVINGS,
  CONTESTED_POLL_NS = 15 * MICROSECOND,
  YIELD_INTERVAL_NS = 20 * MICROSECOND,
  TIME_SLICE_NS = 700 * MICROSECOND,
  SHARER_TURN_NS = 10 * MICROSECOND,
  LONGEST_CONTEST_NS = 200 * MILLISECOND,
};

uint64_t spin_limit_ns = SPIN_ADAPTIVE;

// What a thread has learnt from its earlier waits.
static _Thread_local struct history {
  unsigned long_gaps; // Grows while it idles for longer than IDLE_POLL_NS.
  struct crowding {
    unsigned waits_left; // For how many more waits to treat the CPU as crowded.
    unsigned waits;      // Counts towards its next sleep.
    long switches;       // Involuntary context switches, when it last asked.
  } crowding;
  uint64_t contested_until, contest_length; // While it shares its CPU with real work.
} history;

// ---- A CPU that is crowded with other waiting threads ----

enum { SWITCHED_YIELD_NS = 2 * MICROSECOND, CROWDED_WAITS = 64, WAITS_PER_SLEEP = 16 };

static bool is_crowded(void) {
  return history.crowding.waits_left;
}

// In a virtual machine, a yield to nobody can take as long as one to another thread.
static bool has_switched(void) {
  struct rusage usage;
  getrusage(RUSAGE_THREAD, &usage);
  long before = history.crowding.switches;
  history.crowding.switches = usage.ru_nivcsw;
  return usage.ru_nivcsw != before;
}

// A switch since the last look may have been to a passing kernel thread, so it must recur.
static bool keeps_switching(void) {
  if (!has_switched())
    return false;
  sched_yield();
  return has_switched();
}

// A slow yield suggests a crowd. The kernel is asked only when the last answer is getting old.
static void crowding_note_yield(uint64_t took) {
  if (took > SWITCHED_YIELD_NS && history.crowding.waits_left < CROWDED_WAITS / 2)
    history.crowding.waits_left = keeps_switching() ? CROWDED_WAITS : 0;
}

// Counts a new wait, and returns whether it should sleep at once. Two threads that yield to each
// other look well served to the kernel, which leaves them on one CPU. It chooses afresh for a
// thread that wakes.
static bool crowding_note_wait(const struct spin *spin) {
  history.crowding.waits_left -= is_crowded();
  return is_crowded() && !spin->cpu_sharers && spin_limit_ns == SPIN_ADAPTIVE &&
         ++history.crowding.waits % WAITS_PER_SLEEP == 0;
}

// ---- Polling ----

// A single gap, long or short, changes little: a thread may only have lost its CPU.
static bool has_idled_enough(struct spin *spin) {
  if (spin->waited < SHORTEST_IDLE_POLL_NS)
    return false;
  uint64_t now = exact_ns();
  if (!spin->idle_since) {
    spin->idle_since = now - spin->waited;
    spin->long_gaps = history.long_gaps;
    history.long_gaps /= 2; // Unless spin_woken finds this one long too.
  }
  unsigned halvings = MAX(spin->long_gaps, 1) - 1;
  return now - spin->idle_since >= (uint64_t)IDLE_POLL_NS >>
         MAX(halvings, spin->cpu_sharers ? HALVINGS_ON_SHARED_CPU : 0);
}

static bool has_polled_enough(struct spin *spin) {
  if (spin_limit_ns != SPIN_ADAPTIVE)
    return spin->waited >= spin_limit_ns;
  return spin->idle ? has_idled_enough(spin) : spin->waited >= TEAM_POLL_NS;
}

static void yield(struct spin *spin, uint64_t before) {
  sched_yield();
  uint64_t now = rough_ns(), away = now - before;
  if (away > TIME_SLICE_NS + (uint64_t)spin->cpu_sharers * SHARER_TURN_NS) {
    // A passing disturbance is soon forgotten; a lasting one is probed ever more rarely.
    bool again = before - history.contested_until < history.contest_length;
    history.contest_length = MIN(again ? 4 * history.contest_length : away, LONGEST_CONTEST_NS);
    history.contested_until = now + history.contest_length;
  } else {
    crowding_note_yield(away);
  }
  // What it awaits would have to wait for a yield to end, so a long idle wait makes no more.
  spin->next_yield = is_crowded() ? now : spin->idle_since ? UINT64_MAX : now + YIELD_INTERVAL_NS;
}

bool spin_check_clock(struct spin *spin) {
  uint64_t now = rough_ns();
  if (!spin->started) {
    spin->started = now;
    spin->next_yield = is_crowded() ? now : now + YIELD_INTERVAL_NS;
    if (crowding_note_wait(spin))
      return false;
  }
  spin->waited = now - spin->started;
  if (has_polled_enough(spin))
    return false;
  if (now < history.contested_until) {
    spin->polls = 0;
    return !spin->cpu_sharers && spin->waited < CONTESTED_POLL_NS;
  }
  if (spin->cpu_sharers || now >= spin->next_yield)
    yield(spin, now);
  if (!is_crowded())
    spin->polls = 0;
  return true;
}

void spin_woken(const struct spin *spin) {
  if (spin->idle_since && exact_ns() - spin->idle_since > IDLE_POLL_NS)
    history.long_gaps = MIN(spin->long_gaps, MOST_IDLE_HALVINGS) + 1;
}
