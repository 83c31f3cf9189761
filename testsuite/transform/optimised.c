// Full tiles have fixed trip counts, and unrolled loops are unrolled.
// { dg-do compile }
// { dg-additional-options "-O2 -Wall -ftree-vectorize -fdump-tree-vect-details -fvect-cost-model=very-cheap" }
#include <stddef.h>

void once(int), twice(int), rolled(int), generated(int);

void tiled(int n, float (*restrict a)[n], const float (*restrict b)[n]) {
#pragma omp tile sizes(8, 92)
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      a[i][j] += b[i][j];
}

void unsigned_variable(unsigned n, float *restrict a, const float *restrict b) {
#pragma omp for
#pragma omp tile sizes(76)
  for (unsigned i = 0; i < n; i++)
    a[i] += b[i];
}

// The index cannot wrap, if the bounds are known inside the tiles.
void unsigned_index(float *restrict a, const float *restrict b) {
#pragma omp for
#pragma omp tile sizes(8, 44)
  for (unsigned i = 0; i < 250; i++)
    for (unsigned j = 0; j < 250; j++)
      a[i * 250 + j] += b[i * 250 + j];
}

void wide_variable(size_t n, float *restrict a, const float *restrict b) {
#pragma omp tile sizes(60)
  for (size_t i = 1; i < n; i++)
    a[i] += b[i];
}

void pointer_variable(float *begin, float *end) {
#pragma omp tile sizes(52)
  for (float *p = begin; p != end; p++)
    *p += 1;
}

void reversed(float *restrict a, const float *restrict b) {
#pragma omp reverse
  for (int i = 0; i < 84; i++)
    a[i] += b[i];
}

// As written, the inner loop would stride over rows.
void interchanged(int n, float (*restrict a)[68], const float (*restrict b)[68]) {
#pragma omp interchange
  for (int j = 0; j < 68; j++)
    for (int i = 0; i < n; i++)
      a[i][j] += b[i][j];
}

void until_equal(unsigned n, float *restrict a, const float *restrict b) {
#pragma omp tile sizes(36)
  for (unsigned i = 0; i != n; i++)
    a[i] += b[i];
}

void inclusive(unsigned n, float *restrict a, const float *restrict b) {
#pragma omp tile sizes(28)
  for (unsigned i = 1; i <= n; i++)
    a[i] += b[i];
}

// { dg-final { scan-tree-dump {vectorization_factor = 4, niters = 36} vect } }
// { dg-final { scan-tree-dump {vectorization_factor = 4, niters = 28} vect } }
// { dg-final { scan-tree-dump {vectorization_factor = 4, niters = 60} vect } }
// { dg-final { scan-tree-dump {vectorization_factor = 4, niters = 52} vect } }
// { dg-final { scan-tree-dump {vectorization_factor = 4, niters = 84} vect } }
// { dg-final { scan-tree-dump {vectorization_factor = 4, niters = 68} vect } }
// { dg-final { scan-tree-dump {vectorization_factor = 4, niters = 92} vect } }
// { dg-final { scan-tree-dump {vectorization_factor = 4, niters = 76} vect } }
// { dg-final { scan-tree-dump {vectorization_factor = 4, niters = 44} vect } }

int small[10];

// No tile is full, and there is no warning about one that would be.
void larger_than_array(int n) {
#pragma omp tile sizes(16)
  for (int i = 0; i < n; i++)
    small[i] = i;
}

void full(size_t from) {
#pragma omp unroll full
  for (size_t i = from; i < from + 37; i++)
    once(i);
}

void partial(int n) {
#pragma omp unroll partial(2)
  for (int i = 0; i < 1000; i++)
    twice(i + n);
}

void under_for(void) {
#pragma omp for
#pragma omp unroll partial(25)
  for (int i = 0; i < 1000; i++)
    generated(i);
}

void too_many(void) {
#pragma omp unroll full // { dg-warning "not unrolled: the limit is 65534" }
  for (int i = 0; i < 100000; i++)
    rolled(i);
}

// { dg-final { scan-assembler-times {\monce\M} 37 } }
// { dg-final { scan-assembler-times {\mtwice\M} 2 } }
// { dg-final { scan-assembler-times {\mgenerated\M} 25 } }
// { dg-final { scan-assembler-times {\mrolled\M} 1 } }
