// Mappers, on every construct that moves data.
// { dg-set-target-env-var OMP_LITE_DEVICE check }
#include "maps.h"

struct row {
  int width;
  long *cells;
};

struct table {
  struct row top, rest[2];
  int unused;
};

// clang-format off
#pragma omp declare mapper(struct row r) map(r, r.cells[0 : r.width])
#pragma omp declare mapper(first : struct row r) map(to : r.width) map(always, tofrom : r.cells[0 : 1])
#pragma omp declare mapper(struct table t) map(t.rest) map(mapper(first), tofrom : t.top)
// clang-format on

static void one_object(void) {
  long store[3] = {1, 2, 3};
  struct row row = {3, store}, *pointer = &row;
#pragma omp target map(tofrom : row)
  row.cells[2] *= row.width;
#pragma omp target
  row.cells[1] *= row.width;
#pragma omp target map(pointer [0:1])
  pointer->cells[0] = 4;
#pragma omp target map(to : row)
  row.cells[0] = 0;
  CHECK(store[0] == 4 && store[1] == 6 && store[2] == 9 && row.cells == store);
#pragma omp target map(mapper(first), tofrom : row)
  row.cells[0] += row.width--;
  CHECK(store[0] == 7 && row.width == 3 && !PRESENT(store));
}

static void data_constructs(void) {
  long store[2] = {1, 2};
  struct row row = {2, store};
#pragma omp target enter data map(to : row)
  store[0] = 10, store[1] = 20;
#pragma omp target update to(mapper(first) : row)
#pragma omp target
  row.cells[1] += row.cells[0];
  CHECK(store[1] == 20);
#pragma omp target update from(row)
  CHECK(store[1] == 12 && row.cells == store);
#pragma omp target exit data map(delete : row)
  CHECK(!PRESENT(&row) && !PRESENT(store));
#pragma omp target data map(from : row) if (0)
  CHECK(!PRESENT(store));
#pragma omp target data map(row)
  CHECK(PRESENT(&store[1]));
}

static void arrays(int count) {
  long a[1] = {1}, b[2] = {2, 3}, c[2] = {4, 5};
  struct row rows[3] = {{1, a}, {2, b}, {2, c}}, *some = rows;
#pragma omp target
  rows[2].cells[1] += rows[0].cells[0];
#pragma omp target map(some [1:count])
  some[1].cells[1] += some[2].cells[1];
  CHECK(c[1] == 6 && b[1] == 9 && rows[1].cells == b);
#pragma omp target enter data map(to : some [0:count])
  CHECK(PRESENT(a) && PRESENT(b) && !PRESENT(c));
#pragma omp target exit data map(from : some [0:count])
  CHECK(!PRESENT(a) && !PRESENT(rows) && rows[0].cells == a);
  struct table table = {{1, a}, {{2, b}, {2, c}}, 0};
#pragma omp target map(table)
  table.top.cells[0] = table.rest[1].cells[1] += table.rest[0].width;
  CHECK(a[0] == 8 && c[1] == 8 && table.rest[1].cells == c);
}

// The mapper lists no object, but only members.
static void members_alone(void) {
  long a[1] = {1}, b[1] = {2};
  struct row rows[2] = {{1, a}, {1, b}};
#pragma omp target map(mapper(first), tofrom : rows)
  rows[0].cells[0] = rows[1].cells[0] + rows[1].width;
  CHECK(a[0] == 3);
}

static void hidden(void) {
  long store[2] = {1, 2};
  struct row row = {2, store};
  {
#pragma omp declare mapper(default : struct row r) map(r) map(r.cells [1:1])
#pragma omp target data map(row)
    CHECK(!PRESENT(store) && PRESENT(store + 1));
  }
#pragma omp target data map(row)
  CHECK(PRESENT(store));
}

#ifdef __cplusplus
namespace geometry {
enum { SIDES = 2 };
struct box {
  explicit box(int *storage) : sides(storage) {}
  int *sides;
};
#pragma omp declare mapper(box b) map(b, b.sides [0:SIDES])
} // namespace geometry

template <typename T> static void grow(T &shape) {
#pragma omp target
  shape.sides[1]++;
#pragma omp target map(shape)
  shape.sides[1]++;
}
#endif

// clang-format off
struct vector { int length, *items; };
struct plain { int factor; struct vector one, two[2]; };
struct holding { int *extra; struct plain inside; };
#pragma omp declare mapper(struct vector v) map(v.length, v.items, v.items[0:v.length])
#pragma omp declare mapper(struct holding h) map(h, h.extra[0:1])

static void members_with_mappers(void) {
  int items[4] = {1, 2, 3, 4};
  struct holding h = {&items[3], {10, {1, items}, {{1, &items[1]}, {1, &items[2]}}}};
  struct plain p = h.inside;
#pragma omp target
  p.one.items[0] *= p.factor, p.two[1].items[0] *= p.factor;
  CHECK(items[0] == 10 && items[2] == 30 && p.one.items == items);
#pragma omp target enter data map(to : h)
#pragma omp target
  h.inside.two[0].items[0] += h.extra[0];
#pragma omp target update from(h)
  CHECK(items[1] == 6 && h.inside.two[0].items == &items[1]);
#pragma omp target exit data map(release : h)
  CHECK(!PRESENT(&h) && !PRESENT(&items[0]) && !PRESENT(&items[1]));
}

#if __GNUC__ >= 12 // The parser of GCC 11 has no section of an element's elements.
struct matrix { int height, width, **rows; };
#pragma omp declare mapper(struct matrix m) map(m, m.rows[0:m.height]) \
    map(iterator(i = 0:m.height), tofrom : m.rows[i][0:m.width])

static void mappers_with_iterators(int height) {
  int a[2] = {1, 2}, b[2] = {3, 4}, c[2] = {5, 6}, *rows[3] = {a, b, c};
  struct matrix upper = {height, 2, rows}, lower = {1, 1, rows + 2};
#pragma omp target map(upper)
  upper.rows[1][1] += upper.rows[0][0] + lower.rows[0][0];
  CHECK(b[1] == 10 && rows[1] == b && upper.rows == rows);
#pragma omp target enter data map(to : upper)
  CHECK(PRESENT(a) && PRESENT(&b[1]) && !PRESENT(c));
#pragma omp target
  upper.rows[0][1] = 7;
  CHECK(a[1] == 2);
#pragma omp target update from(upper)
  CHECK(a[1] == 7 && rows[0] == a);
#pragma omp target exit data map(release : upper)
  CHECK(!PRESENT(a) && !PRESENT(b) && !PRESENT(rows));
}
#endif
// clang-format on

int main(void) {
#if __GNUC__ >= 12
  mappers_with_iterators(opaque(2));
#endif
  members_with_mappers();
  one_object();
  data_constructs();
  arrays(opaque(2));
  members_alone();
  hidden();
#ifdef __cplusplus
  int sides[2] = {1, 2};
  geometry::box box(sides);
  grow(box);
  CHECK(sides[1] == 4);
#endif
  return 0;
}
