// Code between the loops that a transformation takes and those inside them runs as written.
#include "trace.h"

int main(void) {
#pragma omp tile sizes(2)
  for (int i = 0; i < opaque(3); i++) {
    visit(i, 9);
#pragma omp tile sizes(2, 1)
    for (int j = 0; j < i; j++)
      for (int k = 0; k < 2; k++)
        visit(j, k);
  }
  CHECK(visited("09 19 00 01 29 00 10 01 11"));

#ifndef PEER_CLANG // It has no transformations under simd.
  // Under simd, a variable from outside is left as after the serial loop.
  int i, sum = 0;
#pragma omp simd reduction(+ : sum)
#pragma omp tile sizes(4)
  for (i = 0; i < opaque(7); i++)
    sum += i;
  CHECK(sum == 21 && i == 7);
#endif
}
