// Constants and `restrict` reach a task that has a copy function.
// { dg-additional-options "-fdump-tree-all" }

#include <vector>

#include "../lowering/check.h"

enum { N = 100 };

#define IF_CONSTANT(value) (__builtin_constant_p(value) ? (value) : 0)
#define KERNEL __attribute__((noipa)) static void

KERNEL with_object(int *__restrict to, const int *__restrict from, int n) {
  std::vector<int> terms(n, 1);
  int factor = 41;
#pragma omp taskloop firstprivate(terms) num_tasks(3)
  for (int i = 0; i < n; i++)
    to[i] = IF_CONSTANT(factor) * from[i] + terms[i];
}

struct large {
  int *cells[N];
};

KERNEL with_large(int *__restrict to, int term) {
  large table = {{&term}};
  int factor = 43;
#pragma omp task firstprivate(table)
  *to = IF_CONSTANT(factor) * *table.cells[0];
#pragma omp taskwait
}

// The copy holds the pointer too.
KERNEL met_in_copy(int *__restrict to) {
  large table = {{to}};
#pragma omp task firstprivate(table)
  {
    to[0] = 1;
    *table.cells[0] = 2;
    to[1] = to[0];
  }
#pragma omp taskwait
}

static int in[N], out[N];

int main() {
  for (int i = 0; i < N; i++)
    in[i] = i;
#pragma omp parallel num_threads(2)
#pragma omp single
  {
    with_object(out, in, N);
    CHECK_EACH(i, N, out[i] == 41 * i + 1);
    with_large(out, 2);
    CHECK(out[0] == 86);
    met_in_copy(out);
    CHECK(out[1] == 2);
  }
}

// { dg-final { scan-tree-dump {with_object[^\n]*: restrict captures -*r-*r} omp_lite_outline } }
// { dg-final { scan-tree-dump {with_large[^\n]*: restrict captures r} omp_lite_outline } }
// { dg-final { scan-tree-dump-not {met_in_copy[^\n]*: restrict} omp_lite_outline } }
