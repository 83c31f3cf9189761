// An if clause known only at run time keeps a vector loop for when it is true.
// { dg-do compile }
// { dg-additional-options "-O2 -fdump-tree-vect-details" }

float sum_if(const float *in, int n, int wanted) {
  float sum = 0;
#pragma omp simd if (simd : wanted) reduction(+ : sum)
  for (int i = 0; i < n; i++)
    sum += in[i];
  return sum;
}

// { dg-final { scan-tree-dump-times {vectorized [1-9] loops in function} 1 vect } }
