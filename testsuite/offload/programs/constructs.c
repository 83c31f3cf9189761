// Every family of construct in device code, in a region and orphaned. All of it has to link with
// the device's library, and give the same results on either side.
#include <assert.h>
#include <omp.h>

#pragma omp declare target
static int on_gpu(void) {
  return 1;
}

#pragma omp declare variant(on_gpu) match(device = {kind(nohost), arch(nvptx)})
static int side(void) {
  return 0;
}

static double orphaned(void) {
  double sum = 0;
#pragma omp parallel num_threads(3)
  {
#pragma omp for schedule(dynamic) reduction(+ : sum) nowait
    for (int i = 0; i < 100; i++)
      sum += i;
#pragma omp barrier
#pragma omp single
#pragma omp task shared(sum)
    sum += 50;
  }
  return sum;
}
#pragma omp end declare target

struct pair {
  int low, high;
};
#pragma omp declare reduction(both                                                                 \
                              : struct pair                                                        \
                              : omp_out.low += omp_in.low, omp_out.high += omp_in.high)

static void in_a_team(int length) {
  int locked = 0, turn = 0, tasks = 0, parts = 0, scratch[length];
#pragma omp target parallel num_threads(4) map(locked, turn, tasks, parts) private(scratch)
  {
    static int visits;
    scratch[length - 1] = 1;
#pragma omp critical(named)
    locked += ++visits ? scratch[length - 1] : 0;
#pragma omp for ordered schedule(guided)
    for (int i = 0; i < 20; i++)
#pragma omp ordered
      turn += turn == i;
#pragma omp sections reduction(+ : parts)
    {
      parts += 1;
#pragma omp section
      parts += 2;
    }
#pragma omp masked
    {
      locked -= omp_get_num_threads();
#pragma omp taskloop reduction(+ : tasks)
      for (int i = 0; i < 10; i++)
        tasks += i;
    }
  }
  assert(locked == 0 && turn == 20 && tasks == 45 && parts == 3);
}

static void in_a_league(int teams) {
  int seen = 0, limit = 0;
  struct pair sums = {0, 0};
#pragma omp target map(seen, limit, sums)
  // clang-format off
#pragma omp teams num_teams(teams + 1) thread_limit(2) \
    reduction(| : seen) reduction(both : sums) reduction(max : limit)
  // clang-format on
  {
    seen = 1 << omp_get_team_num();
#pragma omp parallel reduction(max : limit)
    limit = omp_get_num_threads();
#pragma omp distribute dist_schedule(static, 3)
    for (int i = 0; i < 20; i++) {
      sums.low++;
      sums.high += i;
    }
  }
  assert(seen == (2 << teams) - 1 && limit <= 2 && sums.low == 20 && sums.high == 190);
}

int main(void) {
  int is_right = 0;
#pragma omp target map(is_right)
  is_right = side() == !omp_is_initial_device() && orphaned() == 5000;
  assert(is_right && side() == 0 && orphaned() == 5000);
  in_a_team(1000);
  in_a_league(4);
}
