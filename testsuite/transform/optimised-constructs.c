// Under a construct, a transformed loop vectorises if the same loop written by hand would.
// { dg-do compile }
// { dg-additional-options "-O3 -fdump-tree-vect-details -fplugin-arg-omp-no-wide-vectors" }

void interchanged(int n, float (*restrict a)[n], const float (*restrict b)[n]) {
#pragma omp for collapse(2)
#pragma omp interchange
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      a[i][j] += b[i][j];
}

void reversed(int n, float *restrict a, const float *restrict b) {
#pragma omp simd
#pragma omp reverse
  for (int i = 0; i < n; i++)
    a[i] += b[i];
}

// { dg-final { scan-tree-dump-times "vectorized 1 loops" 2 vect } }
