// Pointers that cannot overlap outside a region cannot inside it either.
// { dg-additional-options "-fdump-tree-optimized" }

#include "../lowering/check.h"
#include <stdlib.h>

enum { N = 8 };

// Each call is deleted if GCC knows that the second store leaves the first alone.
__attribute__((noipa)) void overlapped(void) {
  abort();
}

#define STORE_BOTH(a, b)                                                                           \
  do {                                                                                             \
    (a) = 1;                                                                                       \
    (b) = 2;                                                                                       \
    if ((a) != 1)                                                                                  \
      overlapped();                                                                                \
  } while (0)

int *kept;
int global[N];

__attribute__((noipa)) void keep(int *pointer) {
  kept = pointer;
}

__attribute__((noipa)) void parameters(int *restrict a, int *restrict b, int *plain) {
#pragma omp parallel for
  for (int i = 0; i < N; i++) {
    STORE_BOTH(a[i], b[i]);
    STORE_BOTH(a[i], plain[i]);
    STORE_BOTH(a[i], global[i]);
  }
#pragma omp parallel
#pragma omp single
#pragma omp taskloop
  for (int i = 0; i < N; i++)
    STORE_BOTH(a[i], b[i]);
}

__attribute__((noipa)) void derived(int *restrict a, int *restrict b, int offset) {
  int *inside_a = (int *)__builtin_assume_aligned(a, sizeof *a) + offset;
#pragma omp parallel for
  for (int i = 0; i < N - offset; i++)
    STORE_BOTH(inside_a[i], b[i]);
}

__attribute__((noipa)) void locals_and_allocations(int n) {
  int fixed[N], variable[n], *allocated = malloc(n * sizeof(int));
  // The region reads no pointer from memory, so cannot meet these again.
  keep(fixed), keep(variable), keep(allocated);
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    fixed[i] = 1, variable[i] = 2, allocated[i] = 3;
    global[i] = fixed[i] + variable[i] == 3 ? 0 : 12345;
  }
  keep(NULL);
  free(allocated);
}

int main(void) {
  int a[N], b[N], c[N];
  parameters(a, b, c);
  derived(a, b, 1);
  locals_and_allocations(N);
  CHECK_EACH(i, N, a[i] == 1 && b[i] == 2 && c[i] == 2 && global[i] == 0);
}

// { dg-final { scan-tree-dump-not {overlapped \(\);} optimized } }
// { dg-final { scan-tree-dump-not {12345} optimized } }
