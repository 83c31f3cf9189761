// A loop that might change its own pointers or bounds is vectorised in a version for when it does
// not, and still sees the change when it does.
// { dg-additional-options "-ftree-vectorize -fdump-tree-all" }
// { dg-additional-options "-fplugin-arg-omp-no-wide-vectors" }

#include <cstring>
#include <sys/mman.h>
#include <vector>

#include "../lowering/check.h"

enum { N = 1000 };

#define KERNEL __attribute__((noipa)) static void

typedef std::vector<unsigned char> bytes;

KERNEL brighten(bytes &to, const bytes &from) {
#pragma omp parallel for num_threads(3)
  for (size_t i = 0; i < from.size(); i++)
    to[i] = from[i] + 1;
}

struct grid {
  int rows, columns, *cells;
};

KERNEL fill(grid &g, int value) {
#pragma omp parallel for num_threads(3)
  for (int i = 0; i < g.rows; i++)
    for (int j = 0; j < g.columns; j++)
      g.cells[i * g.columns + j] = value + j;
}

struct threshold {
  int limit, replacement, *cells;

  __attribute__((noipa)) void apply(int count) {
#pragma omp parallel for num_threads(3)
    for (int i = 0; i < count; i++)
      cells[i] = cells[i] > limit ? replacement : cells[i];
  }
};

// Only the loop's test says whether there is an object.
KERNEL if_wanted(int *cells, int count, const threshold &maybe) {
#pragma omp parallel for num_threads(3)
  for (int i = 0; i < count; i++)
    cells[i] = cells[i] < 0 ? maybe.replacement : 1;
}

KERNEL count_up(int *to, const int *count) {
#pragma omp parallel num_threads(1)
  for (int i = 0; i < *count; i++)
    to[i] = i;
}

KERNEL count_down(int *last, const int *count) {
#pragma omp parallel num_threads(1)
  for (long i = 0; i < *count; i++)
    last[-i] = i;
}

// The second pointer is null until the first store has set it.
KERNEL mend(unsigned char *to, const unsigned char *from, unsigned char *copy,
            const unsigned char *const *const *source, int count) {
#pragma omp parallel for num_threads(1)
  for (int i = 0; i < count; i++) {
    memcpy(to + i * sizeof(void *), from + i * sizeof(void *), sizeof(void *));
    copy[i] = (**source)[i];
  }
}

// The bound lies at each place in turn, in and around what the loop would write.
static void check_own_bound(void (*kernel)(int *, const int *), int step) {
  enum { LENGTH = 40, MARGIN = 2 };
  for (int place = -MARGIN; place < LENGTH + MARGIN; place++) {
    std::vector<int> cells(3 * LENGTH + 1, -1);
    int *start = &cells[3 * LENGTH / 2];
    start[place * step] = LENGTH;
    kernel(start, &start[place * step]);
    int written = place >= 0 && place < LENGTH ? place + 1 : LENGTH;
    CHECK_EACH(i, LENGTH, start[i * step] == (i < written ? i : -1));
  }
}

int main() {
  bytes from(N, 7), to(N);
  brighten(to, from);
  CHECK_EACH(i, N, to[i] == 8);
  std::vector<int> cells(N);
  grid g = {10, N / 10, cells.data()};
  fill(g, 5);
  CHECK_EACH(i, N, cells[i] == 5 + i % g.columns);
  threshold{50, 3, cells.data()}.apply(N);
  CHECK_EACH(i, N, cells[i] == (5 + i % g.columns > 50 ? 3 : 5 + i % g.columns));
  void *unreadable =
      mmap(nullptr, sizeof(threshold), PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if_wanted(cells.data(), N, *(threshold *)unreadable);
  CHECK_EACH(i, N, cells[i] == 1);
  check_own_bound(count_up, 1);
  check_own_bound(count_down, -1);

  const unsigned char *data = from.data(), *const *mended = &data, *const *source = nullptr;
  mend((unsigned char *)&source, (const unsigned char *)&mended, to.data(), &source, 1);
  CHECK(to[0] == 7);
}

// { dg-final { scan-tree-dump-times {when no store changes its pointers} 5 omp_lite_guarded } }
