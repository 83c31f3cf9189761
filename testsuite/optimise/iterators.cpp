// A loop over a class iterator is vectorised, and visits the same elements under every schedule.
// { dg-additional-options "-ftree-vectorize -fdump-tree-all" }

#include <deque>
#include <vector>

#include "../lowering/check.h"

enum { N = 1000 };

__attribute__((noipa)) static void over_range(std::vector<int> &cells) {
#pragma omp parallel for num_threads(3)
  for (int &cell : cells)
    cell += 1;
}

__attribute__((noipa)) static void backwards(std::vector<int> &cells) {
#pragma omp parallel for num_threads(3) schedule(dynamic, 37)
  for (auto i = cells.rbegin(); i < cells.rend() - 10; ++i)
    *i += 2;
}

__attribute__((noipa)) static long in_steps(std::vector<int> &cells, int step) {
  std::vector<int>::iterator i;
#pragma omp parallel for num_threads(2) collapse(2) schedule(static, 7) lastprivate(i)
  for (int row = 0; row < 1; row++)
    for (i = cells.begin(); i < cells.end(); i += step)
      *i += 4;
  return i - cells.begin();
}

// Its iterator jumps from block to block.
__attribute__((noipa)) static void over_blocks(std::deque<int> &cells) {
#pragma omp parallel for num_threads(3)
  for (int &cell : cells)
    cell += 1;
}

int main() {
  std::vector<int> cells(N);
  over_range(cells);
  backwards(cells);
  CHECK(in_steps(cells, 5) == N);
  CHECK_EACH(i, N, cells[i] == 1 + (i >= 10) * 2 + (i % 5 == 0) * 4);
  std::deque<int> blocks(N);
  over_blocks(blocks);
  CHECK_EACH(i, N, blocks[i] == 1);
}

// { dg-final { scan-tree-dump-times {an iterator has a stride} 3 omp_lite_iterators } }
// { dg-final { scan-tree-dump-times {to be unrolled once} 2 omp_lite_unroll } }
