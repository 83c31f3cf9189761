// The floor under any fork and join: one cache line going to another core and back.
#include "bench.h"

#include <math.h>
#include <omp.h>
#include <sched.h>
#include <stdatomic.h>

// A line's trip depends on which part of the cache holds it, so the figure is a mean over several.
enum { LINES = 16, TRIPS_PER_LINE = 32, BATCHES = 3, SPINS_BEFORE_YIELD = 2000 };

static struct { _Alignas(128) atomic_int turn; } lines[LINES];

// Yields in the end, as the other thread may be waiting for this core.
static void await_turn(atomic_int *line, int turn) {
  for (int spins = 0; atomic_load_explicit(line, memory_order_acquire) != turn; spins++)
    if (spins > SPINS_BEFORE_YIELD)
      sched_yield();
}

static void play_batch(int side, int batch) {
  for (int line = 0; line < LINES; line++)
    for (int trip = 0; trip < TRIPS_PER_LINE; trip++) {
      int turn = 2 * (batch * TRIPS_PER_LINE + trip) + side;
      await_turn(&lines[line].turn, turn);
      atomic_store_explicit(&lines[line].turn, turn + 1, memory_order_release);
    }
}

double round_trip_ns(void) {
  if (omp_get_max_threads() < 2 || omp_get_max_threads() > omp_get_num_procs())
    return 0;
  for (int line = 0; line < LINES; line++)
    lines[line].turn = 0;
  double best = INFINITY;
#pragma omp parallel
  for (int batch = 0, side = omp_get_thread_num(); side < 2 && batch < BATCHES; batch++) {
    double start = now_ns();
    play_batch(side, batch);
    if (side == 0)
      best = fmin(best, now_ns() - start);
  }
  return best / (LINES * TRIPS_PER_LINE);
}
