// declare mapper, named or not, and the iterator modifier of map, to and from.
// { dg-do run }
// { dg-require-gcc 16 }

#include "recorder.h"

struct vector {
  int length, *items;
};
OMP(declare mapper(struct vector v) map(to : v.length) map(v.items[:v.length]))

struct pair {
  int unmapped;
  struct vector inner;
};

static void mappers(void) {
  OMP(declare mapper(head : struct vector v) map(v.items[:1]))
  OMP(declare mapper(struct pair p) map(p.inner))
  int items[5] = {0};
  struct vector vector = {5, items};
  struct pair pair = {0, {5, items}};
#pragma omp target
  vector.items[0] = vector.length;
  CHECK(has_entry(&vector.length, 4, TO) && has_entry(items, 20, TOFROM));
  CHECK(has_entry(&vector.items, 0, ATTACH));
#pragma omp target
  pair.inner.items[0] = 1;
  CHECK(has_entry(items, 20, TOFROM) && has_entry(&pair.inner.items, 0, ATTACH));
#pragma omp target map(mapper(head), to : vector)
  vector.items[0] = 1;
  CHECK(has_entry(items, 4, TO));
}

static void iterators(int count) {
  int cells[4][4] = {{0}}, *rows[4] = {cells[0], cells[1], cells[2], cells[3]};
  OMP(target enter data map(iterator(i = 0 : count), to : rows[i][:i + 1]))
  CHECK(last.count == 2 * count);
  CHECK_EACH(k, count, has_entry(rows[k], 4 * (k + 1), TO) && has_entry(&rows[k], 0, ATTACH));
  OMP(target update from(iterator(i = 0 : 4 : 2, j = 1 : count) : cells[i][j]))
  CHECK(last.count == 4 && has_entry(&cells[0][1], 4, FROM) && has_entry(&cells[2][2], 4, FROM));
}

int main(void) {
  mappers();
  iterators(opaque(3));
}
