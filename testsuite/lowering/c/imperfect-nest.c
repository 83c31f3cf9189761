// Code between collapsed loops runs at least once for each of the outer loop's iterations.
// { dg-do run }
// { dg-require-gcc 14 }

#include "../check.h"

#define CHECK_NEST(...)                                                                            \
  do {                                                                                             \
    int after[4] = {0}, sum = 0;                                                                   \
    OMP(__VA_ARGS__ collapse(2) reduction(+ : sum, after))                                         \
    for (int i = 0; i < 4; i++) {                                                                  \
      int row = 10 * i;                                                                            \
      for (int j = 0; j < 3; j++)                                                                  \
        sum += row + j;                                                                            \
      after[i] += row + 1;                                                                         \
    }                                                                                              \
    CHECK(sum == 192);                                                                             \
    CHECK_EACH(k, 4, after[k] > 0 && after[k] % (10 * k + 1) == 0);                                \
  } while (0)

int main(void) {
  CHECK_NEST(parallel for num_threads(3));
  CHECK_NEST(simd);
  CHECK_NEST(parallel masked taskloop num_threads(2) num_tasks(5));
  CHECK_NEST(target teams distribute parallel for num_teams(2));
}
