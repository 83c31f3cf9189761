// The vector clones of a function that takes references give the serial result.
// { dg-do run }

#include "../check.h"

#pragma omp declare simd simdlen(4) linear(ref(cell)) linear(uval(step)) notinbranch
__attribute__((noinline)) void add(int &cell, const int &step) {
  cell += step;
}

int main() {
  int cells[16] = {};
#pragma omp simd simdlen(4)
  for (int i = 0; i < 16; i++)
    add(cells[i], i);
  CHECK_EACH(k, 16, cells[k] == k);
}
