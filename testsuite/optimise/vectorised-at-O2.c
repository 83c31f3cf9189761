// A thread's share of a loop has no known length, yet is vectorised at -O2. The arrays may overlap.
// { dg-require-gcc 12 }
// { dg-additional-options "-fdump-tree-vect-details -fplugin-arg-omp-no-wide-vectors" }

#include "../lowering/check.h"

enum { N = 1024 };

__attribute__((noipa)) static void add_one(int *to, const int *from, int threads) {
#pragma omp parallel for num_threads(threads)
  for (int i = 0; i < N; i++)
    to[i] = from[i] + 1;
}

__attribute__((noipa)) static void orphaned(int *cells) {
#pragma omp for
  for (int i = 0; i < N; i++)
    cells[i] *= 2;
}

int main(void) {
  static int cells[2 * N];
  add_one(cells + N, cells, 3);
  CHECK_EACH(i, N, cells[N + i] == 1);
  add_one(cells + 1, cells, 1);
  CHECK_EACH(i, N, cells[i] == i);
#pragma omp parallel num_threads(3)
  orphaned(cells);
  CHECK_EACH(i, N, cells[i] == 2 * i);
}

// { dg-final { scan-tree-dump-times {vectorized 1 loops in function} 2 vect } }
