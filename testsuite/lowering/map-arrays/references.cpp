// References map what they refer to, and a member function maps its object.
// { dg-do run }
// { dg-require-gcc 12 }

#include "recorder.h"

struct Vector {
  long size = 4;
  int *items = nullptr;

  void clear() {
#pragma omp target map(from : items[:size])
    items[size - 1] = 0;
    CHECK(has_entry(this, sizeof *this, TOFROM) && has_entry(items, 16, FROM));
    CHECK(has_entry(&items, 0, ATTACH));
  }
};

static void by_reference(int &scalar, int (&array)[4]) {
#pragma omp target map(to : scalar) map(tofrom : array [1:2])
  array[1] = scalar;
  CHECK(has_entry(&scalar, 4, TO) && has_entry(array + 1, 8, TOFROM));
#pragma omp target
  array[1] = scalar;
  CHECK(has_entry(array, 16, IMPLICIT | TOFROM));
}

int main() {
  int scalar = 0, array[4] = {0};
  by_reference(scalar, array);
  Vector{4, array}.clear();
}
