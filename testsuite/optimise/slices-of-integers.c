// Integers need no meeting: each thread goes round the array by itself, also under `nowait`.
// { dg-additional-options "-fdump-tree-optimized -fplugin-arg-omp-no-wide-vectors" }

#define CELL int
#include "slices.c" // NOLINT(bugprone-suspicious-include)

// { dg-final { scan-tree-dump-times {omp_lite_gather \(} 1 optimized { target lite } } }
// { dg-final { scan-tree-dump-times {omp_lite_scratch \(} 4 optimized { target lite } } }
