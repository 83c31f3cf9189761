// A dynamic loop takes its chunks in line, unless it has to know which was the last.
// { dg-additional-options "-fdump-tree-optimized" }

#include "../lowering/check.h"

enum { N = 1000 };

static int runs[N][N / 10];

int main(void) {
  int n = opaque(N), last = -1, done = 0;
  // One long iteration must not hold up the others.
#pragma omp parallel for num_threads(3) schedule(dynamic)
  for (int i = 0; i < n; i++) {
    if (i == 1)
      await(&done, n - 1);
    bump(&done);
  }
  CHECK(done == N);

#pragma omp parallel for num_threads(3) schedule(dynamic, 7) collapse(2)
  for (int i = 0; i < n / 10; i++)
    for (int j = 0; j < n; j++) {
      if (i + j == 0)
        linger();
      runs[j][i]++;
    }
  CHECK_EACH(k, N * N / 10, runs[k % N][k / N] == 1);

#pragma omp parallel for num_threads(3) schedule(dynamic) lastprivate(last)
  for (int i = 0; i < n; i++) {
    if (i == 0)
      linger();
    last = i;
  }
  CHECK(last == N - 1);
}

// { dg-final { scan-tree-dump-times {omp_lite_loop_begin} 2 optimized { target lite } } }
