// { dg-do run }
// A compound literal in a clause of a combined directive is evaluated outside the region.
#include "../check.h"

int main(void) {
#pragma omp parallel for num_threads(((int[]){2, 3})[opaque(0)])
  for (int i = 0; i < 5; i++)
    CHECK(omp_get_num_threads() == 2);
}
