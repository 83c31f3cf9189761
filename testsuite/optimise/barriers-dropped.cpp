// The same holds through the statements that C++ wraps around them.
// { dg-do compile }
// { dg-additional-options "-fdump-tree-optimized" }

#include "barriers-dropped.c" // NOLINT(bugprone-suspicious-include)

// { dg-final { scan-tree-dump-times {GOMP_barrier \(\)} 1 optimized } }
