// Copies far larger than any stack work, and are freed.
// { dg-do run }

#include "../check.h"
#include <malloc.h>
#include <stdlib.h>

enum { N = 3 << 20, LAST = N - 1 };

static int table[N];

static void copy_every_way(int *cells, int count) {
#pragma omp parallel num_threads(2) private(table)
  {
    table[opaque(0)] = table[opaque(LAST)] = me();
#pragma omp barrier
    CHECK(table[opaque(LAST)] == me());
  }
  table[LAST] = 3;
#pragma omp parallel for num_threads(2) firstprivate(table) lastprivate(table)
  for (int i = 1; i <= 2; i++)
    table[LAST] += i;
#pragma omp parallel num_threads(2) reduction(+ : table)
  table[LAST] += 10;
#pragma omp parallel for num_threads(2) reduction(+ : cells[:count])
  for (int i = 0; i < 4; i++)
    cells[count - 1]++;
  CHECK(table[LAST] == 25 && cells[count - 1] == 4);
}

int main(void) {
  int *cells = calloc(N, sizeof *cells);
  copy_every_way(cells, opaque(N));
  free(cells);
  struct mallinfo2 heap = mallinfo2();
  CHECK(heap.hblkhd + heap.uordblks < sizeof table);
}
