// Loops over random-access iterators and ranges.
// { dg-do run }

#include "../check.h"
#include <deque>
#include <utility>
#include <vector>

using Cells = std::deque<int>;

#define CHECK_ITERATORS(...)                                                                       \
  do {                                                                                             \
    Cells cells(300);                                                                              \
    Cells::iterator it;                                                                            \
    OMP(__VA_ARGS__ lastprivate(it))                                                               \
    for (it = cells.begin() + 3; it < cells.end() - 3; it += 3)                                    \
      *it += 1;                                                                                    \
    CHECK(it == cells.end() - 3);                                                                  \
    OMP(__VA_ARGS__)                                                                               \
    for (auto back = cells.end() - 1; back != cells.begin(); --back)                               \
      *back += 10;                                                                                 \
    OMP(__VA_ARGS__)                                                                               \
    for (int &cell : cells)                                                                        \
      cell += 100;                                                                                 \
    CHECK_EACH(k, 300, cells[k] == (k == 0 ? 100 : 110 + (k % 3 == 0 && k < 297)));                \
  } while (0)

static void collapsed_ranges() {
  std::vector<std::pair<int, int>> rows = {{0, 10}, {1, 20}, {2, 30}};
  const int columns[] = {0, 1, 2, 3};
  int owner[3][4], sum = 0;
#pragma omp parallel for num_threads(4) collapse(2) schedule(static, 1) reduction(+ : sum)
  for (auto [row, weight] : rows)
    for (int column : columns) {
      owner[row][column] = me();
      sum += weight * column;
    }
  CHECK_EACH(k, 12, owner[k / 4][k % 4] == k % 4);
  CHECK(sum == 360);
}

static void orphaned(std::vector<int> &cells) {
#pragma omp for ordered schedule(dynamic)
  for (auto it = cells.rbegin() + 1; it < cells.rend(); it++) {
#pragma omp ordered
    *it = it[-1] + 1;
  }
}

int main() {
  CHECK_ITERATORS(parallel for num_threads(3));
  CHECK_ITERATORS(parallel for num_threads(3) schedule(dynamic, 7));
  CHECK_ITERATORS(parallel master taskloop num_threads(3) grainsize(9));
  CHECK_ITERATORS(teams distribute parallel for num_teams(2) num_threads(2));
  collapsed_ranges();
  std::vector<int> cells(20);
#pragma omp parallel num_threads(3)
  orphaned(cells);
  CHECK(cells.front() == 19);
}
