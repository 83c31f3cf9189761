// SPDX-License-Identifier: GPL-3.0-or-later
// Where the optimisations that work on SSA form stand among GCC's passes.
#include "gcc/bridge.h"

#include "gcc/passes.h"
#include "passes/passes.h"

void add_optimisation_passes(void) {
  add_pass("release_ssa", "*omp_lite_withhold", withhold_safelens);
  add_whole_file_pass("simdclone", "omp_lite_late_constants", propagate_constants);
  add_pass("cunrolli", "omp_lite_privates", find_shared_variables);
  add_pass("pre", "omp_lite_iterators", straighten_iterators);
  add_pass("pre", "omp_lite_extremes", reorder_extremes);
  add_pass("ch_vect", "omp_lite_safelen", confirm_safelens);
  add_pass("pcom", "omp_lite_sums", split_sums);
  add_pass("loopdone", "omp_lite_accumulators", interleave_accumulators);
  add_pass("loopdone", "omp_lite_unroll", unroll_tiny_loops);
}
