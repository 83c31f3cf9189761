// The trials of a loop that may prefetch, against a clock that is made up.
#include "os/cpu.h"
#include "unit.h"

static uint64_t now;
#define rough_ns() now
#include "../../portable/trials.c" // NOLINT(bugprone-suspicious-include)

enum { RESERVE = 32, FULL = 512, PLAIN_COST = 100 };

static struct trial trial;
static unsigned stints;

// Runs a loop `times` over, and returns how many in 100 of its iterations prefetched. Every seventh
// stint is interrupted, and the first of each run starts late.
static unsigned run(unsigned times, unsigned long iterations, unsigned fetching_cost) {
  unsigned long fetched = 0;
  for (unsigned i = 0; i < times; i++)
    for (unsigned long left = iterations; left;) {
      long stint = omp_lite_next_stint(&trial, left, RESERVE, FULL);
      CHECK(stint && (unsigned long)labs(stint) + (stint > 0 ? RESERVE : 0) <= left);
      now += labs(stint) * (stint > 0 ? fetching_cost : PLAIN_COST);
      now += (++stints % 7 ? 0 : 1000000) + (left == iterations ? 1000 : 0);
      fetched += stint > 0 ? stint : 0;
      left -= labs(stint);
    }
  return fetched * 100 / (times * iterations);
}

int main(void) {
  CHECK(run(1, 10 * FULL, 50) == 0 && trial.pairs == 0); // Too little to be worth a trial.
  CHECK(run(1, 1 << 24, 85) >= 95);
  CHECK(run(1, 1 << 24, 130) <= 5); // The data has changed.
  CHECK(run(1, 1 << 24, PLAIN_COST) <= 5);
  CHECK(run(1 << 14, 700, 70) >= 80); // A trial spans many runs.
  CHECK(run(1 << 14, 700, 130) <= 7);
  for (unsigned long iterations = 1; iterations < 3 * FULL; iterations++)
    run(20, iterations, 50);

  // A jump has left the loop in a trial, and it starts again with fewer iterations.
  trial = (struct trial){.stage = FIRST_STINT, .length = FULL, .fetches = true};
  CHECK(omp_lite_next_stint(&trial, RESERVE + 5, RESERVE, FULL) == 5);
  CHECK(omp_lite_next_stint(&trial, RESERVE, RESERVE, FULL) == -RESERVE);
}
