// Tiles at the ends of their variable's type, and empty nests. GCC's own lowering fails these.
#include "trace.h"

#include <limits.h>
#include <stdint.h>

int main(void) {
  int i, j = 7;
#pragma omp tile sizes(4)
  for (i = INT_MAX - opaque(5); i < INT_MAX; i++)
    visit(0, INT_MAX - i);
  CHECK(visited("05 04 03 02 01") && i == INT_MAX);

#pragma omp tile sizes(INT_MAX)
#pragma omp tile sizes(INT_MAX)
  for (i = INT_MIN; i < INT_MAX - opaque(5); i += INT_MAX / 3 * 2)
    visit(0, i > 0);
  CHECK(visited("00 00 01"));

  uint8_t byte;
#pragma omp tile sizes(300, 2)
  for (byte = opaque(2); byte != 0; byte--)
    for (uint64_t wide = UINT64_MAX - 3; wide < UINT64_MAX; wide++)
      visit(byte, UINT64_MAX - wide);
  CHECK(visited("23 22 13 12 21 11") && byte == 0);

#pragma omp tile sizes(2, 2)
  for (i = 3; i < opaque(1); i++)
    for (j = 0; j < 5; j++)
      visit(i, j);
  CHECK(visited("") && i == 3 && j == 7);

#pragma omp tile sizes(2, 2)
  for (i = 0; i < 3; i++)
    for (j = 5; j < opaque(0); j++)
      visit(i, j);
  CHECK(visited("") && i == 3 && j == 5);
}
