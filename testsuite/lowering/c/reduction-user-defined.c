// declare reduction: combiners, initializers, omp_orig, arrays and block scope.
// { dg-do run }

#include "../check.h"

struct best {
  int value, where;
};

static void keep_better(struct best *out, const struct best *in) {
  if (in->value > out->value)
    *out = *in;
}

static void start_from(struct best *copy, const struct best *original) {
  *copy = (struct best){original->value, -1};
}

// clang-format off
#pragma omp declare reduction(argmax : struct best : keep_better(&omp_out, &omp_in)) \
    initializer(start_from(&omp_priv, &omp_orig))
#pragma omp declare reduction(+ : struct best : omp_out.value += omp_in.value)
#pragma omp declare reduction(merge : int, double : omp_out *= omp_in) initializer(omp_priv = 1)
// clang-format on

static int inner_declaration_wins(void) {
#pragma omp declare reduction(merge:int : omp_out += omp_in - 100) initializer(omp_priv = 100)
  int total = 0;
#pragma omp parallel num_threads(3) reduction(merge : total)
  total += total / 100;
  return total;
}

int main(void) {
  struct best best = {-5, 0}, sums[2] = {{1, 8}, {2, 9}};
#pragma omp parallel num_threads(4) reduction(argmax : best) reduction(+ : sums)
  {
    CHECK(best.value == -5 && best.where == -1 && sums[1].value == 0 && sums[1].where == 0);
    best = (struct best){me() == 2 ? 50 : me(), me()};
    sums[1].value = 10;
  }
  CHECK(best.value == 50 && best.where == 2);
  CHECK(sums[0].value == 1 && sums[1].value == 42 && sums[1].where == 9);

  int factorial = 1;
  double power = 3;
#pragma omp parallel for simd num_threads(3) reduction(merge : factorial, power)
  for (int i = 1; i <= 10; i++)
    factorial *= i, power *= 2;
  CHECK(factorial == 3628800 && power == 3072);
  CHECK(inner_declaration_wins() == 3);
}
