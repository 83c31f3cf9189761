// Each memory order reaches the atomic operation, and requires sets the default one.
// The last argument is the order: 0 relaxed, 2 acquire, 3 release, 4 acq_rel, 5 seq_cst.
// { dg-do compile }
// { dg-additional-options "-fdump-tree-optimized" }

#include "../check.h"

#pragma omp requires atomic_default_mem_order(seq_cst)

unsigned word;

unsigned every_order(unsigned value) {
  unsigned seen;
#pragma omp atomic write release
  word = value;
#pragma omp atomic update relaxed
  word += value;
#pragma omp atomic update
  word |= value;
#pragma omp atomic capture acq_rel
  value = word ^= 5;
#pragma omp atomic read acquire
  seen = word;
  return seen + value;
}

// { dg-final { scan-tree-dump-times {__atomic_store_4 [^;]*, 3\);} 1 optimized } }
// { dg-final { scan-tree-dump-times {__atomic_\w*add\w*_4 [^;]*, 0\);} 1 optimized } }
// { dg-final { scan-tree-dump-times {__atomic_(fetch_or|or_fetch)_4 [^;]*, 5\);} 1 optimized } }
// { dg-final { scan-tree-dump-times {__atomic_\w*xor\w*_4 [^;]*, 4\);} 1 optimized } }
// { dg-final { scan-tree-dump-times {__atomic_load_4 [^;]*, 2\);} 1 optimized } }
