// lastprivate takes the value of the sequentially last iteration, not of the last one to finish.
// { dg-do run }

#include "../check.h"

#define CHECK_LAST(...)                                                                            \
  do {                                                                                             \
    int i = 0, scalar = 0, array[2] = {0};                                                         \
    OMP(parallel for num_threads(4) lastprivate(i, scalar, array) __VA_ARGS__)                     \
    for (i = 1; i < limit; i += 3) {                                                               \
      if (i == 1)                                                                                  \
        linger();                                                                                  \
      array[0] = array[1] = scalar = i;                                                            \
    }                                                                                              \
    CHECK(i == limit + 2 && scalar == limit - 1 && array[0] == scalar && array[1] == scalar);      \
  } while (0)

// The thread with the last iteration must not copy out before a late one has copied in.
static void first_and_last(void) {
  int value = 5;
#pragma omp parallel num_threads(2)
  {
    if (me() == 0)
      linger();
#pragma omp for schedule(static) firstprivate(value) lastprivate(value)
    for (int i = 0; i < 2; i++) {
      CHECK(value == 5);
      value += 10 + i;
    }
  }
  CHECK(value == 16);
}

int main(void) {
  // From fewer iterations than threads to several each.
  for (int limit = 2; limit < 60; limit += 27) {
    CHECK_LAST(schedule(static));
    CHECK_LAST(schedule(static, 2));
    CHECK_LAST(schedule(dynamic));
    CHECK_LAST(schedule(guided, 2));
  }
  first_and_last();
}
