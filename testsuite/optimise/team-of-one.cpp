// A region that never asks about its team needs none to run alone. Any other still gets one.
// { dg-additional-options "-fdump-tree-optimized" }

#include "../lowering/check.h"
#include <vector>

__attribute__((noinline)) static long add(const std::vector<int> &cells, int size) {
  long sum = 0;
#pragma omp parallel for if (size > 1000) reduction(+ : sum)
  for (int i = 0; i < size; i++)
    sum += cells[i] + omp_get_thread_num() / omp_get_num_threads();
  return sum;
}

__attribute__((noinline)) static int level() {
  return omp_get_level();
}

int main() {
  std::vector<int> cells(2000, 1);
  CHECK(add(cells, opaque(2000)) == 2000);
#pragma omp parallel num_threads(2)
  {
    int seen = 0, number = -1;
    CHECK(add(cells, opaque(3)) == 3);
#pragma omp parallel if (false)
    seen = level();
#pragma omp parallel if (false)
    number = me();
    CHECK(seen == 2 && number == 0);
  }
}

// { dg-final { scan-tree-dump-times {omp_lite_parallel \([^;]*, 720896, [^,]*\)} 1 optimized { target lite } } }
