// Loop constructs divide the generated loops, so a tile stays with one thread, team or task.
#include "trace.h"

enum { N = 10 };
static int owner[N][N];

#define CHECK_OWNERS(...)                                                                          \
  for (int a = 0; a < N; a++)                                                                      \
  CHECK_EACH(b, N, owner[a][b] == (__VA_ARGS__))

static void worksharing(int n) {
  int i, j;
#pragma omp parallel for collapse(2) schedule(static, 1) num_threads(4) default(none)              \
    shared(owner, n) lastprivate(i, j)
#pragma omp tile sizes(3, 4)
  for (i = 0; i < n; i++)
    for (j = 0; j < n; j++)
      owner[i][j] = me();
  CHECK_OWNERS((a / 3 * 3 + b / 4) % 4);
  CHECK(LEAVES(i == N && j == N));

#if !defined PEER_GCC && !defined PEER_CLANG // They share the variables.
  // Neither variable is named, and each thread has its own.
#pragma omp parallel num_threads(3)
#pragma omp for schedule(static, 1)
#pragma omp unroll partial(2)
#pragma omp tile sizes(2, 4)
  for (i = n - 1; i >= 0; i--)
    for (j = 0; j < n; j++) {
      usleep(10);
      owner[i][j] = me();
    }
  CHECK_OWNERS((N - 1 - a) / 4 % 3);
#endif

#pragma omp parallel for collapse(2) schedule(static, 1) num_threads(3)
  for (i = 0; i < n; i++)
#pragma omp unroll partial(3)
    for (int *p = owner[0]; p < owner[0] + n; p++)
      owner[i][p - owner[0]] = me();
  CHECK_OWNERS((a * 4 + b / 3) % 3);
}

static void teams(int n) {
#pragma omp teams distribute parallel for num_teams(2) dist_schedule(static, 1)
#pragma omp tile sizes(3, 3)
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      owner[i][j] = omp_get_team_num();
  CHECK_OWNERS(a / 3 % 2);

  int sum = 0;
#pragma omp target teams loop reduction(+ : sum)
#pragma omp unroll partial
  for (int i = 0; i < n; i++)
    sum += i;
  CHECK(sum == 45);
}

static void tasks(int n) {
  int earlier = 0;
#pragma omp parallel num_threads(3)
#pragma omp single
#pragma omp taskloop collapse(2) grainsize(1) firstprivate(earlier)
#pragma omp tile sizes(5, 2)
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      owner[i][j] = earlier++;
  CHECK_OWNERS(a % 5 * 2 + b % 2);
}

static void simd(int n) {
#ifndef PEER_CLANG // It has no transformations under simd.
  int i, sum = 0, tile = 0;
#pragma omp simd reduction(+ : sum) linear(tile) lastprivate(i)
#pragma omp unroll partial(4)
  for (i = 0; i < n; i++) {
    sum += tile;
    tile += i % 4 == 3 || i == n - 1;
  }
  CHECK(sum == 4 * 1 + 2 * 2 && i == N);

#pragma omp parallel for simd reduction(+ : sum) lastprivate(i) num_threads(2)
#pragma omp tile sizes(3)
  for (i = 2 * n; i > 0; i -= 3)
    sum += i;
  CHECK(sum == 8 + 77 && i == -1);
#endif
}

int main(void) {
  worksharing(opaque(N));
  teams(opaque(N));
  tasks(opaque(N));
  simd(opaque(N));
}
