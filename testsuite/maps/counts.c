// Reference counts decide what is copied, and when.
// { dg-set-target-env-var OMP_LITE_DEVICE check }
#include "maps.h"

static int on_device(int *x) {
  int value;
#pragma omp target map(from : value) map(alloc : x[:1])
  value = *x;
  return value;
}

static void structured(void) {
  int x = 1;
#pragma omp target data map(tofrom : x)
  {
    x = 2;
#pragma omp target map(tofrom : x)
    x += 10;
    CHECK(x == 2 && on_device(&x) == 11);
#pragma omp target map(always, tofrom : x)
    x += 100;
    CHECK(x == 102);
    x = 3;
#pragma omp target data if (0) map(to : x)
    CHECK(PRESENT(&x));
    CHECK(PRESENT(&x));
  }
  CHECK(x == 102 && !PRESENT(&x));
}

static void dynamic(void) {
  int x = 1;
  for (int i = 0; i < 3; i++, x++) {
#pragma omp target enter data map(to : x)
  }
#pragma omp target exit data map(from : x)
#pragma omp target exit data map(release : x)
  CHECK(x == 4 && on_device(&x) == 1);
#pragma omp target exit data map(from : x)
  CHECK(x == 1 && !PRESENT(&x));

#pragma omp target data map(tofrom : x)
  {
#pragma omp target enter data map(alloc : x)
#pragma omp target exit data map(delete : x)
    CHECK(!PRESENT(&x));
    x = 5;
#pragma omp target enter data map(to : x)
  }
  CHECK(x == 5 && on_device(&x) == 5); // The region's end leaves the newer mapping alone.
#pragma omp target exit data map(release : x)
  CHECK(!PRESENT(&x));
}

static void once_for_each_construct(void) {
  int a[4] = {1, 2, 3, 4}, *p = a;
#pragma omp target enter data map(to : a) map(to : p[:4])
#pragma omp target exit data map(release : a)
  CHECK(!PRESENT(a));
}

static void sections(int n) {
  int a[100] = {0}, *p = a + 10, (*rows)[10] = (int(*)[10])a;
#pragma omp target data map(tofrom : a [20:n])
  {
    CHECK(!PRESENT(&a[19]) && PRESENT(&a[20]) && PRESENT(&a[19 + n]) && !PRESENT(&a[20 + n]));
#pragma omp target // The implicit map of all of `a` makes do with the section.
    a[25] = 1;
#pragma omp target map(p [12:4]) map(rows [3:1][:])
    p[13] = 2, rows[3][1] = 3;
    int *inside = &a[26];
#pragma omp target
    *inside = inside[-1] + 3;
    a[27] = 5;
#pragma omp target update to(a [27:1]) from(a [23:1])
    CHECK(a[23] == 2 && a[25] == 0);
  }
  CHECK(a[25] == 1 && a[26] == 4 && a[27] == 5 && a[31] == 3);
}

static void firstprivate_data(int n) {
  struct {
    _Alignas(256) char bytes[100000];
  } large = {{7}};
  double vla[n], small = 1.5;
  vla[n - 1] = 2;
  double sum;
#pragma omp target firstprivate(large, vla) map(from : sum)
  {
    sum = large.bytes[0] + vla[n - 1] + small + (size_t)&large % 256 + sizeof vla;
    large.bytes[0] = 0, vla[n - 1] = small = 0;
  }
  CHECK(sum == 10.5 + sizeof vla && large.bytes[0] == 7 && vla[n - 1] == 2 && small == 1.5);
}

#ifndef STOCK // GCC 12 copies a constant back to read-only memory.
static void constants(void) {
  static const int primes[] = {2, 3, 5};
  int sum = 0;
#pragma omp target map(sum)
  sum = primes[sum] + primes[sum + 2];
  CHECK(sum == 7);
}
#endif

// Tasks of several threads map the same data, and each its own.
static void nowait(void) {
  enum { COUNT = 40 };
  int step = 3, results[COUNT] = {0};
#pragma omp parallel num_threads(4)
#pragma omp single
  for (int i = 0; i < COUNT; i++) {
    int *own = &results[i];
#pragma omp target enter data map(to : own[:1]) nowait depend(out : own[0])
#pragma omp target map(to : step) nowait depend(inout : own[0])
    *own += i * step;
#pragma omp target exit data map(from : own[:1]) nowait depend(in : own[0])
  }
  for (int i = 0; i < COUNT; i++)
    CHECK(results[i] == 3 * i && !PRESENT(&results[i]));
  CHECK(!PRESENT(&step));
}

static int linked = 1;
#pragma omp declare target link(linked)

// Unlike other scalars, it is not firstprivate.
static void link_variable(void) {
#pragma omp target
  linked += 2;
#pragma omp target defaultmap(firstprivate)
  linked += 4;
  CHECK(linked == 7 && !PRESENT(&linked));
}

int main(void) {
  link_variable();
  structured();
  dynamic();
  once_for_each_construct();
  sections(30);
  firstprivate_data(5);
  nowait();
#ifndef STOCK
  constants();
#endif
}
