// Loops with each data clause vectorise. At -O2 none of them would without the directive.
// { dg-do compile }
// { dg-additional-options "-O2 -fdump-tree-vect-details" }

void plain(float *out, const float *in, int n) {
#pragma omp simd
  for (int i = 0; i < n; i++)
    out[i] += 2 * in[i];
}

void private_scalar(float *out, const float *in, long n) {
  float square;
#pragma omp simd private(square)
  for (long i = n - 1; i >= 0; i--) {
    square = in[i] * in[i];
    out[i] = square + square * square;
  }
}

int linear(int *out, int value, int n) {
#pragma omp simd linear(out) linear(value : 3)
  for (int i = 0; i < n; i++) {
    *out++ = value;
    value += 3;
  }
  return value;
}

float lastprivate(float *out, const float *in, int n) {
  float last = 0;
  int i;
#pragma omp simd lastprivate(last, i)
  for (i = 0; i < n; i++)
    out[i] = last = in[i] + 1;
  return last + (float)i;
}

void nontemporal(double *out, const double *in, int n) {
#pragma omp simd nontemporal(out)
  for (int i = 0; i < n; i++)
    out[i] = -in[i];
}

void pointer_iterator(short *begin, const short *end, short mask) {
#pragma omp simd
  for (short *cell = begin; cell < end; cell++)
    *cell ^= mask;
}

// { dg-final { scan-tree-dump-times {vectorized [1-9] loops in function} 6 vect } }
