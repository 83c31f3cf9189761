// In a target region scalars and pointers are copied, and aggregates mapped, unless clauses differ.
// { dg-do run }

#include "../check.h"

struct vector {
  int length, *items;
};

static int calls = 10;
#pragma omp declare target to(calls)
static int linked[2];
#pragma omp declare target link(linked)

#pragma omp declare target
static int count_call(void) {
  return ++calls;
}
#pragma omp end declare target

static void implicit_rules(int n) {
  int scalar = 1, array[2] = {0}, vla[n], *pointer = array;
  double real = 1.5;
  struct vector record = {0};
#pragma omp target
  {
    pointer[1] = array[0] = vla[n - 1] = record.length = ++scalar + (int)(real *= 2);
    pointer = 0;
  }
  CHECK(scalar == 1 && real == 1.5 && pointer == array);
  CHECK(array[0] == 5 && array[1] == 5 && vla[n - 1] == 5 && record.length == 5);

#pragma omp target defaultmap(tofrom : scalar) defaultmap(firstprivate : aggregate)
  scalar = ++array[0] + ++record.length;
  CHECK(scalar == 12 && array[0] == 5 && record.length == 5);

#pragma omp target defaultmap(none) firstprivate(vla, n) private(array) map(from : real)
  real = array[0] = ++vla[n - 1];
  CHECK(real == 6 && vla[n - 1] == 5 && array[0] == 5);
}

static void sections_and_members(void) {
  int items[6] = {0}, *pointer = items;
  struct vector vector = {6, items};
#pragma omp target map(tofrom : pointer [2:3])
  *(pointer += 3) = 7;
#pragma omp target map(to : vector.length) map(tofrom : vector.items[:vector.length])
  vector.items[vector.length - 1] = 8;
  CHECK(pointer == items && items[3] == 7 && items[5] == 8 && vector.items == items);
}

// A task shares a global, whether or not it is mapped.
static void task_in_region(void) {
  static int cells[2];
#pragma omp target map(tofrom : cells [1:1])
#pragma omp taskgroup
#pragma omp task
  cells[1] = 1;
  CHECK(cells[1] == 1);
}

// The region has an initial thread of its own, whoever meets it.
static void starts_afresh(void) {
#if __GNUC__ >= 12
#pragma omp parallel num_threads(2)
  {
    int level = -1, threads = 0;
#pragma omp target map(from : level, threads) thread_limit(1)
#pragma omp parallel num_threads(3)
    level = omp_get_level(), threads = omp_get_num_threads();
    CHECK(level == 1 && threads == 1);
  }
#endif
}

int main(void) {
  implicit_rules(opaque(3));
  sections_and_members();
#pragma omp target map(tofrom : linked) device(omp_get_initial_device())
  linked[1] = count_call();
#pragma omp target update from(calls)
  CHECK(linked[1] == 11 && calls == 11);
  task_in_region();
  starts_afresh();
}
