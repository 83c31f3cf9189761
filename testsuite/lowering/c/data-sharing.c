// private, firstprivate, shared and default on scalars, aggregates, parameters and statics.
// { dg-do run }

#include "../check.h"

struct point {
  int x, y;
};

static int global = 5;

static void privates(int parameter) {
  static int local_static = 6;
  int array[3] = {1, 2, 3};
  struct point point = {7, 8};
#pragma omp parallel num_threads(4) private(parameter, global, local_static, array, point)
  {
    parameter = global = local_static = array[2] = point.y = 100 + me();
#pragma omp barrier
    CHECK(parameter + global + local_static + array[2] + point.y == 5 * (100 + me()));
  }
#pragma omp parallel num_threads(4) firstprivate(parameter, global, local_static, array, point)
  {
    parameter += me(), global += me(), local_static += me(), array[2] += me(), point.y += me();
#pragma omp barrier
    CHECK(parameter + global + local_static + array[2] + point.y == 26 + 5 * me());
  }
  CHECK(parameter == 4 && global == 5 && local_static == 6 && array[2] == 3 && point.y == 8);
}

// No address is taken here, which tempts a compiler to pass the scalars by value.
static void shared_scalars(int parameter) {
  register double real = 0;
  volatile char flag = 0;
#pragma omp parallel num_threads(3) default(none) shared(parameter, real, flag)
  {
    if (me() == 2)
      parameter = 9, real = 1.5, flag = 1;
#pragma omp barrier
    if (parameter != 9 || real != 1.5 || flag != 1)
      __builtin_abort();
  }
  CHECK(parameter == 9 && real == 1.5 && flag == 1);
}

static void declared_inside(void) {
#pragma omp parallel num_threads(3)
  {
    static int one_for_all;
    int own = me();
    meet(&one_for_all, 3);
    CHECK(own == me());
  }
}

static void defaults(void) {
#if __GNUC__ >= 12
  int value = 1, count = 0;
#pragma omp parallel num_threads(3) default(firstprivate) shared(count)
  if (++value == 2)
    bump(&count);
#pragma omp parallel num_threads(3) default(private) shared(count)
  value = bump(&count);
  CHECK(value == 1 && count == 6);
#endif
}

static void alignment_is_kept(void) {
  _Alignas(256) char aligned[3] = {1, 2, 3};
#pragma omp parallel num_threads(3) firstprivate(aligned)
  {
    char *volatile address = aligned;
    CHECK((unsigned long)address % 256 == 0 && aligned[2]++ == 3);
  }
  CHECK(aligned[2] == 3);
}

int main(void) {
  privates(4);
  shared_scalars(0);
  declared_inside();
  defaults();
  alignment_is_kept();
}
