// References, `this` and lambdas reach the device's copies.
// { dg-set-target-env-var OMP_LITE_DEVICE check }
// { dg-require-gcc 12 }
#include "maps.h"

class buffer {
public:
  explicit buffer(int count) {
    size = count;
    data = new int[size]();
#pragma omp target enter data map(to : this[:1]) map(to : data[:size])
  }
  buffer(const buffer &) = delete;
  buffer &operator=(const buffer &) = delete;
  ~buffer() {
#pragma omp target exit data map(delete : data[:size]) map(delete : this[:1])
    delete[] data;
  }
  void add(int amount) {
#pragma omp target teams distribute parallel for
    for (int i = 0; i < size; i++)
      data[i] += amount;
  }
  int at(int index) {
#pragma omp target update from(data [index:1])
    return data[index];
  }

private:
  int size;
  int *data;
};

struct holder {
  int &value;
  int *items;
  int *&others;

  void copy_second() {
#pragma omp target
    others[0] = items[1];
  }
};

static void references(int &scalar, int (&array)[3], int *&pointer, holder &h) {
#pragma omp target map(scalar) map(pointer [1:2])
  scalar = array[0] = pointer[1] = pointer[2] + 1;
#pragma omp target map(h.value, h.items[:2])
  h.value += h.items[0] = h.items[1];
}

template <typename Body> static void for_each(int count, Body body) {
#pragma omp target teams distribute parallel for
  for (int i = 0; i < count; i++)
    body(i);
}

int main() {
  buffer b(10);
  b.add(2);
  b.add(3);
  CHECK(b.at(9) == 5);

  int scalar = 0, array[3] = {0}, items[3] = {1, 2, 3}, *pointer = items;
  holder h = {scalar, pointer, pointer};
  references(scalar, array, pointer, h);
  CHECK(scalar == 8 && array[0] == 4 && items[0] == 4 && pointer == items && &h.value == &scalar);

#pragma omp target data map(items)
  for_each(3, [=, &scalar](int i) { pointer[i] = scalar + i; });
  CHECK(items[2] == 10);
#pragma omp target data map(items)
  h.copy_second();
  CHECK(items[0] == 9);
}
