// The entries for scalars, arrays, sections and pointers on a target region.
// { dg-do run }

#include "recorder.h"

static void explicit_maps(int n) {
  int in = 1, out = 0, both[4] = {0}, vla[n];
  _Alignas(64) double scratch[2];
#pragma omp target map(to : in) map(from : out, vla) map(always, tofrom : both) map(alloc : scratch)
  scratch[0] = out = vla[0] = both[0] + in;
  CHECK(last.entry_point == REGION && last.device == DEFAULT_DEVICE && last.flags == 0);
  CHECK(has_entry(&in, 4, TO) && has_entry(&out, 4, FROM) && has_entry(vla, sizeof vla, FROM));
  CHECK(has_entry(both, 16, ALWAYS | TOFROM) && has_entry(scratch, 16, ALLOC));
  CHECK(last.entries[find_entry(&in, 4, TO)].kind >> 8 >= 2);
  CHECK(last.entries[find_entry(scratch, 16, ALLOC)].kind >> 8 == 6);
}

static void implicit_maps(int *pointer) {
  int scalar = opaque(1234), array[3] = {0};
  long double wide = opaque(1);
#pragma omp target
  array[0] = scalar + *pointer + (int)wide;
  CHECK(has_entry((void *)1234, 0, FIRSTPRIVATE_INT));
  CHECK(has_entry(array, 12, IMPLICIT | TOFROM) && has_entry(pointer, 0, ZERO_LENGTH_SECTION));

#pragma omp target defaultmap(to : aggregate) defaultmap(tofrom : scalar)
  scalar = array[0];
  CHECK(has_entry(array, 12, IMPLICIT | TO) && has_entry(&scalar, 4, IMPLICIT | TOFROM));

#pragma omp target firstprivate(array) is_device_ptr(pointer)
  *pointer = array[0];
  CHECK(has_entry(array, 12, FIRSTPRIVATE) && has_entry(pointer, 0, FIRSTPRIVATE_INT));

  // A reduction on a combined construct implies a map.
#pragma omp target teams distribute parallel for reduction(+ : scalar)
  for (int i = 0; i < 9; i++)
    scalar += i;
  CHECK(has_entry(&scalar, 4, TOFROM) || has_entry(&scalar, 4, IMPLICIT | TOFROM));
}

static void sections(int *pointer, int first, int length) {
  short array[10] = {0};
  double grid[4][5] = {{0}};
#pragma omp target map(to : array [first:], grid [1:length][:]) map(from : pointer [first:length])
  pointer[first] = array[first] + (int)grid[1][0];
  CHECK(has_entry(&array[2], 16, TO) && has_entry(grid[1], 120, TO));
  CHECK(has_entry(pointer + 2, 12, FROM));

  // A length found to be zero at run time changes the kind.
#pragma omp target map(tofrom : pointer [first:length - 3])
  pointer[first] = 0;
  CHECK(has_entry(pointer + 2, 0, ZERO_LENGTH_SECTION));
}

int main(void) {
  int cells[8] = {0};
  explicit_maps(opaque(5));
  implicit_maps(cells);
  sections(cells, opaque(2), opaque(3));
}
