// An inner loop's transformation, under a collapse that only GCC's parser can evaluate.
// { dg-require-gcc 15 }
#include "trace.h"

enum { DEPTH = 2 };

int main(void) {
#if __GNUC__ >= 15
#pragma omp for collapse(DEPTH)
  for (int i = 0; i < 2; i++)
#pragma omp tile sizes(2, 1)
    for (int j = 0; j < 2; j++)
      for (int k = 0; k < 2; k++)
        visit(j, k);
  CHECK(visited("00 10 01 11 00 10 01 11"));
#endif
}
