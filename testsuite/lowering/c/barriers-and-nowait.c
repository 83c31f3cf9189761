// Worksharing constructs end with a barrier unless they have nowait.
// { dg-do run }

#include "../check.h"

// Whoever runs the body lingers, and nobody may get past meanwhile.
#define CHECK_WAITS(directive, ...)                                                                \
  do {                                                                                             \
    int done = 0, chosen = 0;                                                                      \
    OMP(parallel num_threads(3)) {                                                                 \
      directive __VA_ARGS__ {                                                                      \
        if (bump(&chosen) == 0)                                                                    \
          linger(), bump(&done);                                                                   \
      }                                                                                            \
      CHECK(peek(&done) == 1);                                                                     \
    }                                                                                              \
  } while (0)

// Whoever runs the body stays there until both others have got past.
#define CHECK_GOES_ON(directive, ...)                                                              \
  do {                                                                                             \
    int passed = 0, chosen = 0;                                                                    \
    OMP(parallel num_threads(3)) {                                                                 \
      directive __VA_ARGS__ {                                                                      \
        if (bump(&chosen) == 0)                                                                    \
          await(&passed, 2);                                                                       \
      }                                                                                            \
      bump(&passed);                                                                               \
    }                                                                                              \
  } while (0)

#define ONCE for (int i = 0; i < 1; i++)

int main(void) {
  CHECK_WAITS(OMP(for), ONCE);
  CHECK_WAITS(OMP(for schedule(dynamic)), ONCE);
  CHECK_WAITS(OMP(loop), ONCE);
  CHECK_WAITS(OMP(single), );
  CHECK_WAITS(OMP(sections), );
#if __GNUC__ >= 12
  CHECK_WAITS(OMP(scope), );
#endif
  CHECK_GOES_ON(OMP(for nowait), ONCE);
  CHECK_GOES_ON(OMP(for schedule(guided) nowait), ONCE);
  CHECK_GOES_ON(OMP(single nowait), );
  CHECK_GOES_ON(OMP(sections nowait), );
#if __GNUC__ >= 12
  CHECK_GOES_ON(OMP(scope nowait), );
#endif

  int phase[4] = {0};
#pragma omp parallel num_threads(4)
  for (int round = 1; round <= 10; round++) {
    phase[me()] = round;
#pragma omp barrier
    CHECK_EACH(k, 4, phase[k] == round);
#pragma omp barrier
  }
}
