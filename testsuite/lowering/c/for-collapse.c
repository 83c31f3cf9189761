// collapse deals out the iterations of a whole nest, in row-major order.
// { dg-do run }

#include "../check.h"

int main(void) {
  int owner[2][3][4], i, j;
  long k;
#pragma omp parallel for num_threads(4) collapse(3) schedule(static, 1) lastprivate(i, j, k)
  for (i = 0; i < 2; i++)
    for (j = 10; j > 4; j -= 2)
      for (k = -3; k <= opaque(8); k += 3)
        owner[i][(10 - j) / 2][k / 3 + 1] = me();
  CHECK_EACH(n, 24, owner[n / 12][n / 4 % 3][n % 4] == n % 4);
  CHECK(i == 2 && j == 4 && k == 9);

  // Chunks start and end in the middle of rows, and the third loop is left whole.
  int visits[5][7] = {{0}};
#pragma omp parallel for num_threads(3) collapse(2) schedule(dynamic, 3)
  for (int(*row)[7] = visits; row < visits + 5; row++)
    for (unsigned char column = 7; column > 0; column--)
      for (int repeat = 0; repeat < 4; repeat++) {
        if (repeat == 2)
          break;
        (*row)[column - 1]++;
      }
  CHECK_EACH(n, 35, visits[n / 7][n % 7] == 2);

  // continue goes to the next iteration of the nest.
  int count = 0;
#pragma omp parallel for num_threads(3) collapse(2)
  for (i = 0; i < 4; i++)
    for (j = 0; j < 4; j++) {
      if (i == j)
        continue;
      bump(&count);
    }
  CHECK(count == 12);

  // Two backward ranges do not multiply into a positive count.
#pragma omp parallel for num_threads(3) collapse(2)
  for (i = 0; i < opaque(-2); i++)
    for (j = 0; j < opaque(-3); j++)
      CHECK(!"the nest is empty");
}
