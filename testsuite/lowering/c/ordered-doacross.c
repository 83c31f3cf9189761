// depend(sink) waits for the iteration it names, and ignores one outside the loop.
// { dg-do run }

#include "../check.h"

enum { SIDE = 10 };

static int paths[SIDE][SIDE];

// Counts the paths to each cell of a grid; the last cell has C(18, 9).
#define CHECK_WAVEFRONT(...)                                                                       \
  __builtin_memset(paths, 0, sizeof paths);                                                        \
  OMP(parallel for num_threads(4) ordered(2) __VA_ARGS__)                                          \
  for (int i = 0; i < SIDE; i++)                                                                   \
    for (int j = 0; j < SIDE; j++) {                                                               \
      OMP(ordered depend(sink : i - 1, j) depend(sink : i, j - 1))                                 \
      count_paths(i, j);                                                                           \
      OMP(ordered depend(source))                                                                  \
    }                                                                                              \
  CHECK(paths[SIDE - 1][SIDE - 1] == 48620)

static void count_paths(int i, int j) {
  if (i + j == 1)
    linger();
  paths[i][j] = i && j ? paths[i - 1][j] + paths[i][j - 1] : 1;
}

static void backward_with_a_stride(void) {
  int chain[44] = {0};
  unsigned long long i;
#pragma omp parallel for num_threads(3) ordered(1) schedule(static, 1) lastprivate(i)
  for (i = 40; i > 3; i -= 3) {
#pragma omp ordered depend(sink : i + 3)
    usleep(100);
    chain[i] = chain[i + 3] + 1;
#pragma omp ordered depend(source)
  }
  CHECK(chain[4] == 13 && i == 1);
}

// The sink lies ahead in the inner loop, so it is out of range in the last column.
static void diagonal(void) {
  int depth[6][7] = {{0}};
#pragma omp parallel for num_threads(3) ordered(2) schedule(dynamic)
  for (int i = 1; i < 6; i++)
    for (long j = 0; j < 6; j++) {
#pragma omp ordered depend(sink : i - 1, j + 1)
      usleep(100);
      depth[i][j] = depth[i - 1][j + 1] + 1;
#pragma omp ordered depend(source)
    }
  CHECK_EACH(k, 6, depth[5][k] == (k ? 6 - k : 5));
}

int main(void) {
  CHECK_WAVEFRONT(schedule(static));
  CHECK_WAVEFRONT(schedule(static, 1));
  CHECK_WAVEFRONT(schedule(guided));
  CHECK_WAVEFRONT(collapse(2) schedule(dynamic, 3));
  backward_with_a_stride();
  diagonal();
}
