// Each loop construct runs each iteration once, and leaves the right last values.

#include "gpu.h"
#include <limits.h>

static int visits[MANY];

static void check_visits(int count) {
  CHECK_EACH(i, MANY, visits[i] == (i < count));
  memset(visits, 0, sizeof visits);
}

#define VISIT(count, ...)                                                                          \
  do {                                                                                             \
    int n = (count), last = -1;                                                                    \
    OMP(target __VA_ARGS__ map(visits[:n + 1], last) lastprivate(last))                            \
    for (int i = 0; i < n; i++) {                                                                  \
      visits[i]++;                                                                                 \
      last = 2 * i;                                                                                \
    }                                                                                              \
    CHECK(last == 2 * (n - 1));                                                                    \
    check_visits(n);                                                                               \
  } while (0)

static void combined_constructs(int count) {
  VISIT(count, simd);
  VISIT(count, parallel for);
  VISIT(count, parallel for simd);
  VISIT(count, teams distribute);
  VISIT(count, teams distribute simd);
  VISIT(count, teams distribute parallel for);
  VISIT(count, teams distribute parallel for simd);
}

static void schedules(void) {
  VISIT(MANY - 1, teams distribute parallel for);
  VISIT(MANY - 1, teams distribute parallel for simd);
  VISIT(FEW, teams distribute dist_schedule(static, 7));
  VISIT(FEW, teams distribute parallel for dist_schedule(static, 100) schedule(static, 3));
  VISIT(FEW, teams distribute parallel for num_teams(3) schedule(dynamic, 5));
  VISIT(FEW, teams distribute parallel for simd schedule(simd : static, 40) safelen(8));
  VISIT(FEW, parallel for schedule(guided) num_threads(3));
  VISIT(FEW, parallel for schedule(runtime));
}

static void iterator_types(int count) {
  unsigned long long top = ULLONG_MAX;
#pragma omp target teams distribute parallel for map(visits[:count])
  for (unsigned long long i = top; i > top - 3ULL * count; i -= 3)
    visits[(top - i) / 3]++;
  check_visits(count);
#pragma omp target teams distribute parallel for simd map(visits[:255])
  for (signed char i = -128; i < 127; i++)
    visits[i + 128]++;
  check_visits(255);
#pragma omp target teams distribute parallel for map(visits[:count])
  for (int *visit = visits; visit != visits + count; visit++)
    ++*visit;
  check_visits(count);
}

static void collapsed(int rows, int columns) {
  int i = -1, j = -1;
#pragma omp target teams distribute parallel for simd collapse(2) lastprivate(i, j)                \
    map(visits[:rows * columns])
  for (i = 0; i < rows; i++)
    for (j = columns; j > 0; j--)
      visits[i * columns + j - 1]++;
  CHECK(i == rows && j == 0);
  check_visits(rows * columns);
#pragma omp target teams distribute parallel for collapse(3) map(visits[:3 * rows * columns])
  for (int plane = 0; plane < 3; plane++)
    for (int row = 0; row < rows; row++)
      for (long column = 0; column < columns; column++)
        visits[(plane * rows + row) * columns + column]++;
  check_visits(3 * rows * columns);
#pragma omp target teams distribute parallel for collapse(2) map(visits[:rows * rows])
  for (int row = 0; row < rows; row++)
    for (int column = 0; column <= row; column++)
      visits[row * (row + 1) / 2 + column]++;
  check_visits(rows * (rows + 1) / 2);
}

static void a_construct_for_each_level(int side) {
#pragma omp target teams distribute map(visits[:side * side * side])
  for (int i = 0; i < side; i++) {
    int plane = i * side;
#pragma omp parallel for
    for (int j = 0; j < side; j++) {
      int row = (plane + j) * side;
#pragma omp simd
      for (int k = 0; k < side; k++)
        visits[row + k]++;
    }
  }
  check_visits(side * side * side);
#pragma omp target teams loop map(visits[:side * side])
  for (int i = 0; i < side; i++) {
#pragma omp loop bind(thread)
    for (int j = 0; j < side; j++)
      visits[i * side + j]++;
  }
  check_visits(side * side);
}

static void private_values(int count) {
  int position = 0, found = -1, pair[2] = {0}, step = 1;
#pragma omp target parallel for simd linear(position : 2) map(position, visits[:count])
  for (int i = 0; i < count; i++) {
    visits[position / 2]++;
    position += 2;
  }
  CHECK(position == 2 * count);
  check_visits(count);
#pragma omp target parallel for lastprivate(conditional : found) map(found)
  for (int i = 0; i < count; i++)
    if (i % 100 == 17)
      found = i;
  CHECK(found == (count - 18) / 100 * 100 + 17);
#pragma omp target teams distribute parallel for simd lastprivate(pair) firstprivate(step)
  for (int i = 0; i < count; i++) {
    pair[i % 2] = i;
    pair[1 - i % 2] = i + step;
  }
  CHECK(pair[0] + pair[1] == 2 * count - 1);
}

static void ordered_iterations(void) {
  int order[100], next = 0;
#pragma omp target parallel for ordered schedule(dynamic) map(from : order) map(next)
  for (int i = 0; i < 100; i++) {
#pragma omp ordered
    order[next++] = i;
  }
  CHECK_EACH(i, 100, order[i] == i);
#pragma omp target parallel for ordered(1) schedule(static, 1) map(order)
  for (int i = 1; i < 100; i++) {
#pragma omp ordered depend(sink : i - 1)
    order[i] += order[i - 1];
#pragma omp ordered depend(source)
  }
  CHECK_EACH(i, 100, order[i] == i * (i + 1) / 2);
}

int main(void) {
  combined_constructs(1);
  combined_constructs(33);
  combined_constructs(FEW);
  schedules();
  iterator_types(FEW);
  collapsed(23, 41);
  a_construct_for_each_level(35);
  private_values(FEW);
  ordered_iterations();
}
