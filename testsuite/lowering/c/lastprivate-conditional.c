// lastprivate(conditional:) takes the last value assigned, in the order of the iterations.
// { dg-do run }

#include "../check.h"

static int found;

#define CHECK_FINDS(...)                                                                           \
  do {                                                                                             \
    double never = 2.5;                                                                            \
    found = -1;                                                                                    \
    OMP(__VA_ARGS__ lastprivate(conditional : found, never))                                       \
    for (int i = 0; i < 100; i++) {                                                                \
      if (i % 30 == 7 && i < 70)                                                                   \
        found = i;                                                                                 \
      if (i == absent)                                                                             \
        never = i;                                                                                 \
    }                                                                                              \
    CHECK(found == 67 && never == 2.5);                                                            \
  } while (0)

static void orphaned_and_backward(void) {
#pragma omp for collapse(2) schedule(dynamic) lastprivate(conditional : found)
  for (int i = 9; i >= 0; i--)
    for (int j = 0; j < 4; j++)
      if (i > 2 && j < 2) {
        if (i == 9)
          linger();
        found = 10 * i + j;
      }
  CHECK(found == 31);
}

int main(void) {
  int absent = opaque(-1);
  CHECK_FINDS(parallel for num_threads(4));
  CHECK_FINDS(parallel for num_threads(4) schedule(static, 1));
  CHECK_FINDS(parallel for num_threads(4) schedule(dynamic, 3));
  CHECK_FINDS(parallel for simd num_threads(4) schedule(guided));
  CHECK_FINDS(simd);
#pragma omp parallel num_threads(3)
  orphaned_and_backward();

#pragma omp parallel sections num_threads(3) lastprivate(conditional : found)
  {
    linger(), found = 1;
#pragma omp section
    found = 2;
#pragma omp section
    if (absent > 0)
      found = 3;
  }
  CHECK(found == 2);
}
