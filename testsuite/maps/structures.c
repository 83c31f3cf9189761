// Members of structures, and the pointers in them.
// { dg-set-target-env-var OMP_LITE_DEVICE check }
#include "maps.h"

struct wide {
  char before;
  int first, gap;
  _Alignas(64) double last[4];
  int after;
};

struct list {
  int length;
  int *items;
  struct list *next;
};

static void members(void) {
  struct wide w = {.first = 1, .gap = 2, .last = {3, 4, 5, 6}}, *p = &w;
#pragma omp target data map(tofrom : w.last [1:2], w.first)
  {
    CHECK(PRESENT(&w.first) && PRESENT(&w.last[2]) && !PRESENT(&w.gap) && !PRESENT(&w.last[3]));
#pragma omp target map(w.first, w.last[2])
    w.last[2] += w.first + (size_t)w.last % 64;
#if defined STOCK || __GNUC__ < 12 // GCC 12 points `p` at the member, and 11 cannot parse it.
#pragma omp target map(w.first)
    w.first = 7;
#else
#pragma omp target map(p->first)
    p->first = 7;
#endif
    w.gap = 8;
  }
  CHECK(w.first == 7 && w.gap == 8 && w.last[2] == 6);

#if !defined STOCK && __GNUC__ >= 12 // GCC 12 may map the member first.
#pragma omp target map(to : p[:1]) map(from : p->after)
  p->after = p->first++;
  CHECK(w.after == 7 && w.first == 7);
#endif

#pragma omp target enter data map(to : w.first, w.after)
#pragma omp target exit data map(release : w.after) // Members that came together go together.
  CHECK(!PRESENT(&w.first));
}

static void attached(void) {
  int items[4] = {1, 2, 3, 4};
  struct list list = {4, items, NULL};
#pragma omp target map(list, list.items [1:2])
  list.length = list.items[1] += list.items[2];
  CHECK(list.length == 5 && items[1] == 5 && list.items == items);

#ifndef STOCK // GCC 12 does not map the pointer beside the other member.
#pragma omp target map(list.length, list.items[:1])
  list.items[0] = list.length;
  CHECK(items[0] == 5 && list.items == items);
#endif

#pragma omp target map(list.items [2:2])
  list.items[3] = 9;
  CHECK(items[3] == 9 && list.items == items);

#pragma omp target enter data map(to : list)
#pragma omp target enter data map(to : list.items[:4])
  list.length = 2;
#pragma omp target update to(list) // Neither direction touches the pointer.
#pragma omp target
  list.length = list.items[list.length] *= 10;
#pragma omp target update from(list)
  CHECK(list.length == 30 && list.items == items && items[2] == 3);
#pragma omp target exit data map(from : list.items[:4])
#pragma omp target exit data map(from : list)
  CHECK(items[2] == 30 && list.items == items && !PRESENT(&list));
}

#if __GNUC__ >= 12 // GCC 11 takes only one pointer in a list item.
static void chained(void) {
  int items[2] = {1, 2};
  struct list second = {2, items, NULL}, first = {0, NULL, &second}, *head = &first;
#pragma omp target map(head->next, head->next[:1], head->next->items[:2])
  head->next->items[1] += head->next->length;
  CHECK(items[1] == 4 && first.next == &second && second.items == items);
}

static void rows(int n) {
  int **matrix = malloc(n * sizeof *matrix), *cells = calloc(n, 2 * sizeof *cells);
  for (int i = 0; i < n; i++)
    matrix[i] = cells + 2 * i;
#pragma omp target enter data map(to : matrix[:n])
  for (int i = 0; i < n; i++) {
#pragma omp target enter data map(to : matrix[i][:2])
  }
#pragma omp target
  for (int i = 0; i < n; i++)
    matrix[i][1] = i;
  for (int i = 0; i < n; i++) {
#pragma omp target exit data map(from : matrix[i][:2])
  }
#pragma omp target exit data map(from : matrix[:n])
  for (int i = 0; i < n; i++)
    CHECK(matrix[i] == cells + 2 * i && cells[2 * i + 1] == i);
  free(cells);
  free(matrix);
}

#endif

int main(void) {
  members();
  attached();
#if __GNUC__ >= 12 && !defined STOCK // GCC 12 gets the pointers wrong.
  chained();
  rows(50);
#endif
}
