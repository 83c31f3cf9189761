// A loop over many pointers that may overlap is vectorised under tests, and is right if they do.
// { dg-additional-options "-ftree-vectorize -fdump-tree-vect-optimized" }

#include "../lowering/check.h"

enum { N = 100 };

__attribute__((noipa)) static void update(int *a, int *b, int *c, int *d, int *e, int *f, int n) {
#pragma omp parallel for num_threads(1)
  for (int i = 0; i < n; i++) {
    a[i] += e[i];
    b[i] += f[i];
    c[i] += e[i] + f[i];
    d[i] += e[i] - f[i];
  }
}

static int a[N + 1], b[N], c[N], d[N], e[N], f[N];

int main(void) {
  for (volatile int i = 0; i < N; i++)
    e[i] = 3, f[i] = 1;
  update(a, b, c, d, e, f, N);
  CHECK_EACH(i, N, a[i] == 3 && b[i] == 1 && c[i] == 4 && d[i] == 2);
  update(a + 1, b, c, d, a, f, N - 1);
  CHECK_EACH(i, N, a[i] == 3 * (i + 1));
}

// { dg-final { scan-tree-dump {because of possible aliasing} vect } }
