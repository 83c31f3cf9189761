// Loop constructs number the iterations in the order that interchange and reverse leave.
#include "../lowering/check.h"

enum { ROWS = 5, COLUMNS = 7 };
static int owner[ROWS][COLUMNS];

#define EACH_CELL                                                                                  \
  for (int i = 0; i < rows; i++)                                                                   \
    for (int j = 0; j < COLUMNS; j++)

#define CHECK_OWNERS(...) EACH_CELL CHECK(owner[i][j] == (__VA_ARGS__))

static void worksharing(int rows) {
#pragma omp parallel for schedule(static, 1) num_threads(3)
#pragma omp interchange
  EACH_CELL owner[i][j] = me();
  CHECK_OWNERS(j % 3);

#pragma omp parallel for collapse(2) schedule(static, 1) num_threads(4)
#pragma omp interchange
  EACH_CELL owner[i][j] = me();
  CHECK_OWNERS((j * ROWS + i) % 4);

  // collapse goes on to a loop that the transformation leaves alone.
#pragma omp parallel num_threads(4)
#pragma omp for collapse(2) schedule(static, 1)
#pragma omp reverse
  EACH_CELL owner[i][j] = me();
  CHECK_OWNERS(((ROWS - 1 - i) * COLUMNS + j) % 4);
}

static void teams(int rows) {
#pragma omp teams distribute num_teams(2) dist_schedule(static, 1)
#pragma omp reverse
#pragma omp interchange
  EACH_CELL owner[i][j] = omp_get_team_num() + 10 * omp_get_num_teams();
  CHECK_OWNERS((COLUMNS - 1 - j) % (owner[0][0] / 10) + owner[0][0] / 10 * 10);
}

static void tasks(int rows) {
  int earlier = 0;
#pragma omp parallel num_threads(3)
#pragma omp single
#pragma omp taskloop grainsize(1) firstprivate(earlier)
#pragma omp interchange
  EACH_CELL owner[i][j] = earlier++;
  CHECK_OWNERS(i);
}

static void last_and_linear(int rows) {
  int last = -1, place = 0;
#pragma omp parallel for lastprivate(last) num_threads(2)
#pragma omp reverse
  for (int i = 0; i < rows; i++)
    last = 10 + i;
  CHECK(last == 10);

#ifndef PEER_CLANG // It has no transformations under simd.
#pragma omp simd collapse(2) linear(place)
#pragma omp interchange
  EACH_CELL owner[i][j] = place++;
  CHECK_OWNERS(j * ROWS + i);
#endif
}

int main(void) {
  worksharing(opaque(ROWS));
  teams(opaque(ROWS));
  tasks(opaque(ROWS));
  last_and_linear(opaque(ROWS));
}
