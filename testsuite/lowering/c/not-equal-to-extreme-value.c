// { dg-do run }
// The front ends fold `i != MAX` to `i < MAX`, whichever way the loop goes. It must still run
// exactly the iterations of the serial loop.
#include "../check.h"

int main(void) {
  int count = 0;
#pragma omp parallel for reduction(+ : count)
  for (size_t i = opaque(8); i != (size_t)-1; --i)
    count++;
  CHECK(count == 9);
  count = 0;
#pragma omp parallel for reduction(+ : count)
  for (unsigned i = opaque(-5); i != 0; i++)
    count++;
  CHECK(count == 5);
}
