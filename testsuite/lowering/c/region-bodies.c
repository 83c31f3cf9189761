// Whatever C allows in a block still works once the block is moved to a function of its own.
// { dg-do run }

#include "../check.h"
#include <stdarg.h>
#include <string.h>

static void count_cleanup(int **counter) {
  bump(*counter);
}

static int control_flow(void) {
  int score = 0, cleanups = 0;
#pragma omp parallel num_threads(3) reduction(+ : score)
  {
    __attribute__((cleanup(count_cleanup))) int *guard = &cleanups;
    int rounds = 0;
  again:
    switch (me()) {
    case 0: score += 1; break;
    case 1: score += 10; break;
    default: score += ({ (int[]){100, 200}[rounds]; });
    }
    if (++rounds < 2)
      goto again;
    CHECK(strcmp(__func__, "control_flow") == 0);
  }
  return score + 1000 * cleanups;
}

static int variadic(int count, ...) {
  int sum = 0;
  va_list arguments;
  va_start(arguments, count);
#pragma omp parallel for num_threads(2)
  for (int i = 0; i < count; i++) {
#pragma omp critical
    sum += va_arg(arguments, int);
  }
  va_end(arguments);
  return sum;
}

static inline __attribute__((always_inline)) int inlined(int threads) {
  int count = 0;
#pragma omp parallel num_threads(threads)
  bump(&count);
  return count;
}

struct triple {
  long parts[3];
};

static struct triple returned(struct triple value) {
#pragma omp parallel num_threads(3)
  value.parts[me()] += me();
  return value;
}

int main(void) {
  CHECK(control_flow() == 3322);
  CHECK(variadic(3, 1, 20, 300) == 321);
  CHECK(inlined(2) == 2 && inlined(3) == 3);
  CHECK(returned((struct triple){{1, 1, 1}}).parts[2] == 3);

  // A region that never ends normally leaves the code after it unreachable, and must compile.
  if (opaque(0)) {
#pragma omp parallel for num_threads(2) schedule(dynamic)
    for (int i = 0; i < 9; i++)
      __builtin_abort();
  }
}
