// Constants and `restrict` reach a target region's body, also where its pointers have other values.
// { dg-additional-options "-fdump-tree-all" }
// { dg-set-target-env-var OMP_LITE_DEVICE "check" }

#include "../lowering/check.h"

enum { N = 100 };

#define IF_CONSTANT(value) (__builtin_constant_p(value) ? (value) : 0)
#define KERNEL __attribute__((noipa)) static void

KERNEL scale(int n, int *restrict to, const int *restrict from) {
  int factor = 41;
#pragma omp target teams distribute parallel for map(from : to[:n]) map(to : from [1:n])
  for (int i = 0; i < n; i++)
    to[i] = IF_CONSTANT(factor) * from[i + 1];
}

KERNEL alone(int n, int *restrict to, const int *restrict from) {
  int offset = -42;
#pragma omp target map(from : to[:n]) map(to : from[:n])
  for (int i = 0; i < n; i++)
    to[i] = from[i] + IF_CONSTANT(offset);
}

KERNEL two_names(int *restrict cells) {
  int *next = cells + 1;
#pragma omp target map(cells[:2])
  {
    cells[1] = 1;
    *next = 2;
    cells[0] = cells[1];
  }
}

struct holder {
  int *cells;
};

KERNEL attached(int *restrict cells) {
  struct holder h = {cells};
#pragma omp target data map(cells[:2])
#pragma omp target map(h, h.cells[:2])
  {
    cells[1] = 1;
    h.cells[1] = 3;
    cells[0] = cells[1];
  }
}

static int in[N + 1], out[N];

// The pointer is a constant on the host only.
KERNEL constant_pointer(void) {
  int *cells = out, changed = 1;
#pragma omp target map(cells[:N], changed)
  cells[0] = ++changed;
  CHECK(out[0] == 2 && changed == 2);
}

int main(void) {
  for (int i = 0; i <= N; i++)
    in[i] = i;
  scale(N, out, in);
  CHECK_EACH(i, N, out[i] == 41 * (i + 1));
  alone(N, out, in);
  CHECK_EACH(i, N, out[i] == i - 42);
  two_names(out);
  CHECK(out[0] == 2);
  attached(out);
  CHECK(out[0] == 3);
  constant_pointer();
}

// { dg-final { scan-tree-dump {scale._omp_fn.2: restrict captures -*r-*r} omp_lite_outline } }
// { dg-final { scan-tree-dump {alone._omp_fn.0: restrict captures --rr} omp_lite_outline } }
// { dg-final { scan-tree-dump-not {(two_names|attached)._omp_fn.0: restrict captures -*r-*r} omp_lite_outline } }
