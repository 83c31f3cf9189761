// A linear variable starts each iteration at its first value plus the step times the iteration.
// { dg-do run }

#include "../check.h"

#define CHECK_LINEAR(...)                                                                          \
  do {                                                                                             \
    short cells[100] = {0}, *cursor = cells;                                                       \
    long down = 50;                                                                                \
    unsigned char wraps = 250;                                                                     \
    OMP(__VA_ARGS__ linear(cursor : step) linear(down : -3) linear(wraps))                         \
    for (int i = 10; i < 70; i += 2) {                                                             \
      *cursor = (short)(down + 100 * wraps++);                                                     \
      cursor += step, down -= 3;                                                                   \
    }                                                                                              \
    CHECK_EACH(k, 30, cells[2 * k] == 50 - 3 * k + 100 * ((250 + k) % 256));                       \
    CHECK(cursor == cells + 60 && down == -40 && wraps == 24);                                     \
  } while (0)

int main(void) {
  int step = opaque(2);
  CHECK_LINEAR(parallel for num_threads(4));
  CHECK_LINEAR(parallel for num_threads(4) schedule(static, 1));
  CHECK_LINEAR(parallel for num_threads(4) schedule(dynamic, 4));
  CHECK_LINEAR(parallel for simd num_threads(3) schedule(guided));
  CHECK_LINEAR(simd);

  // A late thread still starts from the value before the loop.
  int position = 100;
#pragma omp parallel num_threads(3)
  {
    if (me() == 0)
      linger();
#pragma omp for collapse(2) linear(position)
    for (int i = 0; i < 4; i++)
      for (int j = 0; j < 5; j++)
        CHECK(position++ == 100 + 5 * i + j);
  }
  CHECK(position == 120);
}
