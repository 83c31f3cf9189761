// safelen caps the number of lanes, and simdlen chooses it.
// { dg-do compile }
// { dg-additional-options "-O2 -fdump-tree-vect-details" }

void two_are_safe(int *cells, int distance, int n) {
#pragma omp simd safelen(2)
  for (int i = 0; i < n; i++)
    cells[i + distance] = cells[i] + 1;
}

void two_are_preferred(int *out, const int *in, int n) {
#pragma omp simd simdlen(2)
  for (int i = 0; i < n; i++)
    out[i] = in[i] + 1;
}

// { dg-final { scan-tree-dump-times {loop vectorized using 8 byte vectors} 2 vect } }
// { dg-final { scan-tree-dump-not {loop vectorized using 16 byte vectors} vect } }
