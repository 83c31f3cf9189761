// aligned lets the vectoriser use aligned accesses.
// { dg-do compile }
// { dg-additional-options "-O2 -fdump-tree-vect-details" }

void explicit_alignment(float *out, const float *in, int n) {
#pragma omp simd aligned(out, in : 32)
  for (int i = 0; i < n; i++)
    out[i] = in[i] + 1;
}

void default_alignment(double *out, const double *in, int n) {
#pragma omp simd aligned(out, in)
  for (int i = 0; i < n; i++)
    out[i] = in[i] + 1;
}

// { dg-final { scan-tree-dump-times {vectorized [1-9] loops in function} 2 vect } }
// { dg-final { scan-tree-dump-not {Vectorizing an unaligned access} vect } }
