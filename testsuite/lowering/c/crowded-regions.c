// A function with very many constructs, or a construct with very many reductions, is lowered to
// less code, and computes the same.
// { dg-set-target-env-var OMP_WAIT_POLICY "passive" }

#include "../check.h"

#define TIMES_4(m, p) m(p##0) m(p##1) m(p##2) m(p##3)
#define TIMES_16(m, p) TIMES_4(m, p##0) TIMES_4(m, p##1) TIMES_4(m, p##2) TIMES_4(m, p##3)
#define TIMES_48(m, p) TIMES_16(m, p##0) TIMES_16(m, p##1) TIMES_16(m, p##2)

#define DECLARE(v)                                                                                 \
  double sum_##v = 1, most_##v = 0;                                                                \
  char count_##v = 1;
#define SUM(v) , sum_##v
#define MOST(v) , most_##v
#define COUNT(v) , count_##v
#define UPDATE(v) sum_##v += i, most_##v = most_##v < i ? i : most_##v, count_##v++;
#define COMPARE(v)                                                                                 \
  CHECK(sum_##v == 1 + 45 * rounds && most_##v == 9 && count_##v == 1 + 10 * rounds);
#define CLAUSES                                                                                    \
  reduction(+ : extra TIMES_48(SUM, v) TIMES_48(COUNT, v)) reduction(max : other TIMES_48(MOST, v))

static void reductions(int threads) {
  int extra = 0, other = 0, rounds = 3;
  TIMES_48(DECLARE, v)
  OMP(parallel for num_threads(threads) CLAUSES)
  for (int i = 0; i < 10; i++) {
    TIMES_48(UPDATE, v)
  }
#pragma omp parallel num_threads(threads)
  {
    OMP(for CLAUSES)
    for (int i = 0; i < 10; i++) {
      TIMES_48(UPDATE, v)
    }
    CHECK(sum_v000 == 91);
#pragma omp barrier
    OMP(for nowait CLAUSES)
    for (int i = 0; i < 10; i++) {
      TIMES_48(UPDATE, v)
    }
  }
  TIMES_48(COMPARE, v)
}

#define THREE_CONSTRUCTS(v)                                                                        \
  OMP(for reduction(+ : sum)) for (int i = 0; i < 10; i++) sum += i;                               \
  OMP(for schedule(dynamic)) for (int i = 0; i < 10; i++) visits[i]++;                             \
  OMP(single) CHECK(sum == 45 * ++singles);

static void constructs(void) {
  int sum = 0, singles = 0, visits[10] = {0};
#pragma omp parallel num_threads(3)
  {TIMES_48(THREE_CONSTRUCTS, v)} CHECK_EACH(k, 10, visits[k] == 48 && singles == 48);
}

int main(void) {
  reductions(opaque(1));
  reductions(opaque(5));
  constructs();
}
