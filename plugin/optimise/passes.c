// SPDX-License-Identifier: GPL-3.0-or-later
// Where the optimisations that follow inlining stand among GCC's passes.
#include "gcc/bridge.h"

#include "gcc/passes.h"
#include "optimise/optimise.h"

void add_optimisation_passes(void) {
  add_whole_file_pass("simdclone", "omp_lite_late_constants", propagate_constants);
  add_pass("pre", "omp_lite_iterators", straighten_iterators);
  add_pass("pre", "omp_lite_extremes", reorder_extremes);
  add_pass("pcom", "omp_lite_sums", split_sums);
  add_pass("loopdone", "omp_lite_accumulators", interleave_accumulators);
  add_pass("loopdone", "omp_lite_unroll", unroll_tiny_loops);
}
