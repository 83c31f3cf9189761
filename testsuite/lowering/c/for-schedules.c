// Each schedule deals iterations to threads as the specification says.
// { dg-do run }

#include "../check.h"

enum { N = 103, THREADS = 4 };

static int owner[N], visits[N], previous[THREADS], out_of_order;

static void record(int i) {
  owner[i] = me();
  bump(&visits[i]);
  if (i < previous[me()])
    bump(&out_of_order);
  previous[me()] = i;
}

static void reset(void) {
  CHECK_EACH(k, N, visits[k]-- == 1);
  for (int thread = 0; thread < THREADS; thread++)
    previous[thread] = 0;
}

#define RUN(...)                                                                                   \
  OMP(parallel for num_threads(THREADS) __VA_ARGS__)                                               \
  for (int i = 0; i < N; i++)                                                                      \
    record(i);                                                                                     \
  reset()

// While the first iteration is stuck, the others take over all the rest of the loop.
static void dynamic_balances(void) {
  int done = 0;
#pragma omp parallel for num_threads(THREADS) schedule(dynamic)
  for (int i = 0; i < N; i++)
    if (i == 0)
      await(&done, N - 1);
    else
      bump(&done);
}

int main(void) {
  RUN(schedule(static));
  CHECK(owner[0] == 0 && owner[N - 1] == THREADS - 1);
  CHECK_EACH(k, N - 1, owner[k] <= owner[k + 1]);
  RUN(schedule(static, 1));
  CHECK_EACH(k, N, owner[k] == k % THREADS);
  RUN(schedule(static, opaque(7)));
  CHECK_EACH(k, N, owner[k] == k / 7 % THREADS);
  omp_set_schedule(omp_sched_static, 3);
  RUN(schedule(runtime));
  CHECK_EACH(k, N, owner[k] == k / 3 % THREADS);
  RUN(schedule(monotonic : dynamic, 2));
  RUN(schedule(monotonic : guided));
  omp_set_schedule(omp_sched_dynamic, 1);
  RUN(schedule(monotonic : runtime));
  CHECK(out_of_order == 0);

  RUN(schedule(nonmonotonic : dynamic, 10));
  CHECK_EACH(k, N, owner[k] == owner[k - k % 10]);
  RUN(schedule(guided, 30));
  CHECK_EACH(k, 30, owner[k] == owner[0]);
  RUN(schedule(auto));
#if __GNUC__ >= 12
  RUN(order(reproducible : concurrent) schedule(static, 2));
  CHECK_EACH(k, N, owner[k] == k / 2 % THREADS);
#endif
  dynamic_balances();
}
