// Members that are references, mappers that are members, and device addresses in a template.
// { dg-set-target-env-var OMP_LITE_DEVICE check }
#include "maps.h"

struct inner {
  int length, *items;
};

// clang-format off
struct aliases {
  int &scalar, *&pointer, (&array)[4];
  inner &object;

#if __GNUC__ >= 12 // GCC 11 takes no member by itself, and no `->`.
  void by_name() {
#pragma omp target map(scalar, pointer[:2], array[1:2])
    scalar++, pointer[1]++, array[1]++;
  }

  void in_steps() {
#pragma omp target enter data map(to : this[:1])
#pragma omp target enter data map(to : this->scalar, pointer[:2], array)
#pragma omp target
    scalar++, pointer[1]++, array[1]++;
#pragma omp target exit data map(from : this->scalar, pointer[:2], array)
#pragma omp target exit data map(release : this[:1])
  }
#endif
};

static void references() {
  int scalar = 0, pair[2] = {}, *pointer = pair, array[4] = {}, more[2] = {}, steps = 3;
  inner object = {2, more};
  aliases a = {scalar, pointer, array, object};
#pragma omp target map(a.scalar, a.pointer[:2], a.array[1:2])
  a.scalar++, a.pointer[1]++, a.array[1]++;
#pragma omp target map(a, a.scalar, a.pointer[:2], a.array)
  a.scalar++, a.pointer[1]++, a.array[1]++;
#pragma omp target data map(a.scalar, a.pointer[:2], a.array)
#pragma omp target map(a.scalar, a.pointer[:2], a.array)
  a.scalar++, a.pointer[1]++, a.array[1]++;
#if __GNUC__ >= 12
  aliases *p = &a;
#pragma omp target map(p->scalar, p->pointer[:2], p->array, p->object.items[:2])
  p->scalar++, p->pointer[1]++, p->array[1]++, p->object.items[1] = 7;
  a.by_name();
  a.in_steps();
  steps += 3;
  CHECK(more[1] == 7);
#endif
  CHECK(scalar == steps && pair[1] == steps && array[1] == steps);
  CHECK(pointer == pair && &a.scalar == &scalar && object.items == more);
  CHECK(!PRESENT(&a) && !PRESENT(&scalar) && !PRESENT(&pointer) && !PRESENT(pair) && !PRESENT(array));
}

template <class T> class row {
  int length;
  T *items;
#pragma omp declare mapper(row r) map(r, r.items[:r.length])

public:
  row(T *start, int count) : length(count), items(start) {}
  static void increment(row &r) {
#pragma omp target map(r)
    r.items[r.length - 1]++;
  }
  static void triple(row r);
};

template <class T> void row<T>::triple(row r) {
#pragma omp target
  r.items[r.length - 1] *= 3;
}

static void mappers() {
  long items[3] = {1, 2, 3};
  row<long> r(items, 3);
  r.increment(r);
  r.triple(r);
  CHECK(items[2] == 12);
}

template <class T> static void device_addresses(T *pointer, T &reference) {
  T array[4] = {};
#pragma omp target data map(reference, array, pointer[:2]) use_device_addr(reference, array) use_device_ptr(pointer)
#pragma omp target teams has_device_addr(reference, array[1:2], pointer[:2]) num_teams(1)
  reference = 1, array[1] = 2, pointer[1] = 3;
  CHECK(reference == 1 && array[1] == 2 && pointer[1] == 3);

  // A reduction implies no map of what is the device's already.
  T sum = 0;
#pragma omp target data map(sum, reference, array) use_device_addr(sum, reference, array)
#pragma omp target parallel for has_device_addr(sum, reference, array) reduction(+ : sum, reference, array[0:2])
  for (int i = 0; i < 4; i++)
    sum++, reference++, array[1]++;
  CHECK(sum == 4 && reference == 5 && array[1] == 6);
}

static void captured_device_address() {
  int value = 0;
#pragma omp target data map(value) use_device_addr(value)
  [&] {
#pragma omp target has_device_addr(value)
    value = 3;
  }();
  CHECK(value == 3);
}

int main() {
  captured_device_address();
  references();
  mappers();
  short pair[2] = {}, one = 0;
  device_addresses(pair, one);
}
