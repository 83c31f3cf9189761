// A version that would gain nothing is not made, or not kept, and leaves no trace.
// { dg-do compile }
// { dg-additional-options "-ftree-vectorize -fdump-tree-all" }

void scatter(int n, float *to, const int *index) {
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    to[index[i]] += 1;
}

// Only the vectoriser finds that each element needs the one before.
void recurrence(int n, float *a) {
#pragma omp parallel
  for (int i = 1; i < n; i++)
    a[i] = a[i - 1] * 3 + a[i];
}

void serial(int n, float *restrict to, const float *from) {
  for (int i = 0; i < n; i++)
    to[i] = from[i] * 3;
}

// { dg-final { scan-tree-dump-times {would gain too little} 1 omp_lite_wide_gain } }
// { dg-final { scan-assembler-not {avx2|ymm|cpu_features} } }
