// task_reduction, in_reduction and the task modifier gather what tasks add up.
// { dg-do run }

#include "../check.h"

// clang-format off
#pragma omp declare reduction(capped : int : omp_out = omp_in < omp_out ? omp_in : omp_out) \
    initializer(omp_priv = omp_orig)
// clang-format on

static long total;

// Loses updates unless each thread has a copy.
static void slow_add(long *sum, int amount) {
  long before = *sum;
  usleep(100);
  *sum = before + amount;
}

static void spawn(int amount) {
#pragma omp task in_reduction(+ : total)
  {
    slow_add(&total, amount);
#pragma omp task in_reduction(+ : total)
    slow_add(&total, 100);
  }
}

static void on_taskgroup(long *bins, int count) {
  double product = 3;
  int cap = 50;
#pragma omp taskgroup task_reduction(+ : total, bins[1 : count]) task_reduction(* : product)       \
    task_reduction(capped : cap)
  for (int i = 0; i < 8; i++) {
    spawn(i);
#pragma omp task in_reduction(+ : bins[1 : count]) in_reduction(* : product)                       \
    in_reduction(capped : cap)
    {
      CHECK(cap > 40 && cap <= 50);
      slow_add(&bins[1 + i % count], 1);
      product *= 2;
      cap = 50 - i < cap ? 50 - i : cap;
    }
  }
  CHECK(total == 828 && product == 768 && cap == 43);
}

static void nested_groups(void) {
  total = 1;
#pragma omp taskgroup task_reduction(+ : total)
#pragma omp task in_reduction(+ : total)
#pragma omp taskgroup task_reduction(+ : total)
#pragma omp taskloop in_reduction(+ : total) num_tasks(4) nogroup
  for (int i = 0; i < 8; i++)
    slow_add(&total, i);
  CHECK(total == 29);
}

int main(void) {
  long bins[4] = {9, 9, 9, 9};
#pragma omp parallel num_threads(4)
#pragma omp single
  on_taskgroup(bins, opaque(2)), nested_groups();
  CHECK(bins[0] == 9 && bins[1] == 13 && bins[2] == 13 && bins[3] == 9);

  total = 0;
#pragma omp parallel num_threads(3) reduction(task, + : total)
  {
    total += 1000;
#pragma omp task in_reduction(+ : total)
    slow_add(&total, 1);
  }
  CHECK(total == 3003);
#pragma omp parallel num_threads(3)
  {
#pragma omp for reduction(task, + : total) schedule(dynamic)
    for (int i = 0; i < 5; i++) {
#pragma omp task in_reduction(+ : total)
      slow_add(&total, i);
    }
#pragma omp sections reduction(task, + : total)
    {
#pragma omp task in_reduction(+ : total)
      slow_add(&total, 100);
    }
    CHECK(total == 3113);
  }
}
