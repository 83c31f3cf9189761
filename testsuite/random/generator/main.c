// Usage: generate FIRST COUNT
// Writes the programs of COUNT seeds from FIRST on, as C to follow prelude.h.

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "generator.h"

bool only_openmp_5_0, always_transforms;
static bool only_kernels;

static void write_settings(void) {
  static const char *const schedules[] = {"static", "dynamic", "guided", "auto"};
  line("#ifdef _OPENMP");
  line("omp_set_max_active_levels(%d);", between(1, 2));
  const char *schedule = PICK(schedules);
  line("omp_set_schedule(omp_sched_%s, %d);", schedule, below(5));
  line("#endif");
}

static void write_program(uint64_t seed) {
  seed_random(seed);
  reset_text();
  open_block("\nu64 program_%" PRIu64 "(void) {", seed);
  write_settings();
  line("u64 key = %" PRIu64 ";", seed);
  if (only_kernels || (!always_transforms && chance(15)))
    for (int kernels = between(1, 3); kernels > 0; kernels--)
      write_kernel("key");
  else
    do
      write_region(NULL, "key");
    while (chance(10));
  line("return key;");
  close_block();
}

int main(int argc, char **argv) {
  if (argc != 3) {
    fputs("usage: generate FIRST COUNT\n", stderr);
    return 2;
  }
  only_openmp_5_0 = getenv("ONLY_OPENMP_5_0");
  always_transforms = getenv("ALWAYS_TRANSFORM");
  only_kernels = getenv("ONLY_KERNELS");
  uint64_t first = strtoull(argv[1], NULL, 10), end = first + strtoull(argv[2], NULL, 10);
  for (uint64_t seed = first; seed < end; seed++)
    write_program(seed);
  open_block("\nint main(void) {");
  for (uint64_t seed = first; seed < end; seed++)
    line("run_program(%" PRIu64 ", program_%" PRIu64 ");", seed, seed);
  close_block();
  return 0;
}
