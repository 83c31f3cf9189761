// Default map types, any lvalue, iterators, strides and shapes each move just what they name.
// { dg-set-target-env-var OMP_LITE_DEVICE check }
#include "maps.h"

struct holder {
  int value, *pointer;
};

static int *same(int *pointer) {
  return pointer;
}

// clang-format off
static void default_types(void) {
  int pair[2] = {3, 4}, spare = 0;
#pragma omp target enter data map(pair) map(storage : spare)
#pragma omp target defaultmap(alloc : all)
  pair[0] *= pair[1];
  CHECK(pair[0] == 3 && PRESENT(&spare));
#pragma omp target exit data map(always, tofrom : pair) map(storage : spare)
  CHECK(pair[0] == 12 && !PRESENT(pair) && !PRESENT(&spare));
}

static int of_each_device = 3;
#pragma omp declare target local(of_each_device)

static int on_device(void) {
  return ++of_each_device;
}
#pragma omp declare target enter(on_device) indirect

static void modifiers_in_any_order(void) {
  int value = 1, pair[2] = {1, 2}, (*function)(void) = on_device;
#pragma omp target enter data map(value)
#pragma omp target enter data map(value) priority(1)
  value = 2;
#pragma omp target map(always : value)
  value++;
#pragma omp target map(to, always : value) defaultmap(storage : aggregate)
  value *= 2;
  CHECK(value == 3);
#pragma omp target exit data map(delete, from : value)
  CHECK(value == 6 && !PRESENT(&value));
#pragma omp target map(to : pair[0:2], value) map(from : pair[0:2]) device_type(any)
  pair[1] += value + function();
  CHECK(pair[1] == 12 && of_each_device == 3);
}

static void lvalues(void) {
  int level = 5, row[3] = {1, 2, 3}, *at = &level, (*whole)[3] = &row;
  struct holder holder = {7, &level}, *held = &holder;
#pragma omp target enter data map(to : *at, (*whole)[1:2])
  CHECK(PRESENT(&level) && PRESENT(&row[1]) && !PRESENT(&row[0]));
  level = 8;
#pragma omp target update to(*same(at))
#pragma omp target map(alloc : *at)
  *at *= 2;
#pragma omp target exit data map(from : same(at)[0:1]) map(release : *(row + 1))
  CHECK(level == 16 && !PRESENT(&level));
#pragma omp target map(to : holder) map(*holder.pointer)
  *holder.pointer += holder.value;
  CHECK(level == 23 && holder.pointer == &level);
  at = row;
#pragma omp target map(*(at + 2))
  at[2]++;
  CHECK(row[2] == 4);
#if __GNUC__ >= 12 // The parser of GCC 11 has no `->`, and no section of an element's elements.
#pragma omp target map((*held).value)
  held->value++;
  CHECK(holder.value == 8);
#endif
}

static void iterators(int count) {
  int first[2] = {1, 2}, second[3] = {3, 4, 5}, *rows[2] = {first, second}, i = 100;
#pragma omp target enter data map(iterator(k = 0:count + 1:2), to : second[k])
  CHECK(PRESENT(&second[0]) && !PRESENT(&second[1]) && PRESENT(&second[2]));
#pragma omp target exit data map(iterator(k = 0:count + 1:2), release : second[k])
#if __GNUC__ >= 12
#pragma omp target map(to : rows[0:count]) map(iterator(i = 0:count), tofrom : rows[i][0:i + 2])
  rows[1][2] += rows[0][1] + i;
  CHECK(second[2] == 107 && rows[1] == second && !PRESENT(second));
#pragma omp target data map(iterator(long k = count - 1 : -1 : -1), to : rows[k][0:2])
  {
    first[0] = first[1] = second[0] = second[1] = 0;
#pragma omp target update from(iterator(r = 0:count, c = 1:2) : rows[r][c])
  }
  CHECK(!first[0] && first[1] == 2 && !second[0] && second[1] == 4);
#endif
}

// Fetches the item from a device whose copy is all ones.
#define CHECK_FETCHED(item, ...)                                                                   \
  do {                                                                                             \
    memset(grid, 0, sizeof grid);                                                                  \
    OMP(target update from(item))                                                                  \
    for (int r = 0; r < 4; r++)                                                                    \
      CHECK_EACH(c, 6, grid[r][c] == (__VA_ARGS__));                                               \
  } while (0)

static void gaps(int two) {
  int grid[4][6], *flat = grid[0], *rows[2] = {grid[0], grid[2]};
  for (int i = 0; i < 24; i++)
    grid[i / 6][i % 6] = 1;
#pragma omp target enter data map(grid)
  CHECK_FETCHED(flat[1:3:two], r == 0 && c % 2);
  CHECK_FETCHED(grid[1: :2][ : :3], r % 2 && c % 3 == 0);
  CHECK_FETCHED(grid[0:two][1:two], r < 2 && (c == 1 || c == 2));
  CHECK_FETCHED(grid[1:two][0:3 * two], r == 1 || r == 2);
  CHECK_FETCHED(grid[:][4], c == 4);
  CHECK_FETCHED(grid[0:2:2][:], r % 2 == 0);
  CHECK_FETCHED(grid[0:two - 2:2][0:1], 0);
#if __GNUC__ >= 12
  CHECK_FETCHED(rows[0:2][0:two], r % 2 == 0 && c < 2);
#endif
  CHECK_FETCHED(([two][6])flat, r < 2);
  CHECK_FETCHED((([4][3 * two])flat)[1:3][two], r > 0 && c == 2);
  grid[0][0] = grid[0][1] = grid[0][2] = 9;
#pragma omp target update to(flat[0:2:2]) nowait
#pragma omp taskwait
#pragma omp target exit data map(grid)
  CHECK(grid[0][0] == 9 && grid[0][1] == 1 && grid[0][2] == 9);
}

static void present(void) {
  int kept = 1, sent[1] = {2}, seen = 0;
#pragma omp target data map(to : kept, sent)
  {
    kept = sent[0] = 5;
#pragma omp target map(present, tofrom : kept) map(always, present, to : sent) map(from : seen)
    seen = 10 * kept + sent[0];
    CHECK(seen == 15 && kept == 5);
#pragma omp target defaultmap(present : scalar)
    kept = 3;
#pragma omp target update from(present : kept)
    CHECK(kept == 3);
  }
}

#pragma omp begin declare target indirect
static int seven(void) { return 7; }
#pragma omp end declare target
// clang-format on

int main(void) {
  default_types();
  modifiers_in_any_order();
  lvalues();
  iterators(opaque(2));
  gaps(opaque(2));
  present();
  int (*function)(void) = seven, result = 0;
#pragma omp target map(result) firstprivate(function)
  result = function();
  CHECK(result == 7);
  return 0;
}
