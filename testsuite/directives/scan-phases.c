// `scan init_complete`, which lets an exclusive scan overwrite its input.
#include "../lowering/check.h"

#define CHECK_IN_PLACE(type, directive)                                                            \
  do {                                                                                             \
    type values[100], sum = 0;                                                                     \
    for (int i = 0; i < 100; i++)                                                                  \
      values[i] = i + 1;                                                                           \
    OMP(directive)                                                                                 \
    for (int i = 0; i < 100; i++) {                                                                \
      type input = values[i];                                                                      \
      input *= 2;                                                                                  \
      OMP(scan init_complete)                                                                      \
      values[i] = sum;                                                                             \
      OMP(scan exclusive(sum))                                                                     \
      sum += input;                                                                                \
    }                                                                                              \
    for (int i = 0; i < 100; i++)                                                                  \
      CHECK(values[i] == i * (i + 1));                                                             \
    CHECK(sum == 10100);                                                                           \
  } while (0)

int main(void) {
  CHECK_IN_PLACE(int, simd reduction(inscan, + : sum));
  CHECK_IN_PLACE(long double, simd reduction(inscan, + : sum));
  CHECK_IN_PLACE(int, parallel for reduction(inscan, + : sum) num_threads(3));
  CHECK_IN_PLACE(int, parallel for simd reduction(inscan, + : sum) num_threads(1));
  CHECK_IN_PLACE(double, parallel for simd reduction(inscan, + : sum) num_threads(3));
  return 0;
}
