// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Finds out whether a loop is faster when it prefetches, which depends on its data and on the
// processor. The loop runs in stints (plugin/passes/stints.c), and asks here before each.
//
// A trial times pairs of equal stints, one of them with prefetches, until either way is well ahead.
// The loop then keeps to that way for a rest, which is longer each time that the verdict stands.
#include "trials.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/param.h>

#include "os/cpu.h"

// A pair scores the share of the time that prefetching saved, in hundredths, less a handicap. The
// limit keeps an interruption from deciding a trial.
enum { HANDICAP = 1, MOST_FOR_A_PAIR = 12, DECISIVE_SCORE = 44, MOST_PAIRS = 32 };

// In full stints, as powers of two. The first rest spares a loop that hardly runs any trial at all.
enum { FIRST_REST = 4, SHORTEST_REST = 7, LONGEST_REST = 10 };

// A stint that is less than this part of a full one is too short to time.
enum { SMALLEST_PART = 32 };

static long stint(bool fetches, unsigned long length) {
  long limited = MIN(length, LONG_MAX);
  return fetches ? limited : -limited;
}

// The two take turns to go first, as a loop is often slower at its start.
static bool first_stint_fetches(const struct trial *t) {
  return t->pairs % 2;
}

static void give_verdict(struct trial *t) {
  bool fetches = t->score >= DECISIVE_SCORE;
  unsigned rest = t->rest && fetches == t->fetches ? MIN(t->rest + 1, LONGEST_REST) : SHORTEST_REST;
  *t = (struct trial){.fetches = fetches, .rest = rest};
}

static void score_pair(struct trial *t, int64_t first, int64_t second) {
  int64_t saved = first_stint_fetches(t) ? second - first : first - second;
  int share = saved * 100 / MAX(MAX(first, second), 1);
  t->score += MAX(-MOST_FOR_A_PAIR, MIN(share - HANDICAP, MOST_FOR_A_PAIR));
  t->pairs++;
  if (t->pairs == MOST_PAIRS || (t->pairs % 2 == 0 && abs(t->score) >= DECISIVE_SCORE))
    give_verdict(t);
}

static long begin_timed_stint(struct trial *t, enum trial_stage stage) {
  t->stage = stage;
  t->started = rough_ns();
  return stint(first_stint_fetches(t) == (stage == FIRST_STINT), t->length);
}

static uint32_t time_of_stint(const struct trial *t) {
  uint64_t time = rough_ns() - t->started;
  return MIN(time, UINT32_MAX);
}

long omp_lite_next_stint(struct trial *t, unsigned long left, unsigned reserve, unsigned full) {
  unsigned long usable = left > reserve ? left - reserve : 0;
  enum trial_stage ended = t->stage;
  t->stage = UNTIMED;
  // There is room for the second stint, unless a jump has left the loop during the first.
  if (ended == FIRST_STINT && usable >= t->length) {
    t->first_time = time_of_stint(t);
    return begin_timed_stint(t, SECOND_STINT);
  }
  if (ended == SECOND_STINT)
    score_pair(t, t->first_time, time_of_stint(t));

  bool fetches = t->fetches && usable;
  unsigned long length = fetches ? usable : left;
  unsigned long rest = (unsigned long)full << (t->rest ?: FIRST_REST);
  if (t->rested < rest) {
    length = MIN(length, rest - t->rested);
    t->rested += length;
  } else if (usable / 2 > full / SMALLEST_PART) {
    t->length = MIN(usable / 2, full);
    return begin_timed_stint(t, FIRST_STINT);
  }
  return stint(fetches, length);
}
