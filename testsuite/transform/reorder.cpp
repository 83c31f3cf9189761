// C++: interchange and reverse over class iterators and ranges, with arguments from templates.
#include "trace.h"

#include <deque>
#include <vector>

template <int First, int Second, typename Container> static void permuted(Container &values) {
#pragma omp interchange permutation(First, Second)
  for (auto at = values.begin(); at != values.begin() + 2; ++at)
    for (int value : values)
      visit(*at, value);
}

template <typename Container> static void reversed(Container &values) {
#pragma omp reverse
  for (int &value : values)
    visit(0, value);
  CHECK(visited("02 01 00"));

#ifndef PEER_CLANG // It looks no further than the one loop that reverse generates.
  constexpr int rows = sizeof(short);
#pragma omp tile sizes(rows, rows - 1)
#pragma omp reverse
  for (auto at = values.rbegin(); at < values.rend(); at += 2)
    for (int j = 0; j < 2; j++)
      visit(*at, j);
  CHECK(visited("00 20 01 21"));
#endif
}

static void under_constructs() {
  std::deque<int> owners(100);
#pragma omp parallel for schedule(static, 1) num_threads(3)
#pragma omp reverse
  for (int &owner : owners)
    owner = me();
  CHECK_EACH(k, 100, owners[k] == (99 - k) % 3);

#pragma omp parallel for collapse(2) schedule(static, 1) num_threads(3)
#pragma omp interchange
  for (auto row = owners.begin(); row < owners.end(); row += 10)
    for (int column = 0; column < 10; column++)
      row[column] = me();
  CHECK_EACH(k, 100, owners[k] == (k % 10 * 10 + k / 10) % 3);
}

int main() {
  std::vector<int> vector{0, 1, 2};
  std::deque<int> deque{0, 1, 2};
  permuted<2, 1>(vector);
  CHECK(visited("00 10 01 11 02 12"));
  permuted<1, 2>(deque);
  CHECK(visited("00 01 02 10 11 12"));
  reversed(vector);
  reversed(deque);
  under_constructs();
}
