// Each kind of dependence orders the tasks that it should, and no others.
// { dg-do run }

#include "../check.h"

static void readers_and_writers(void) {
  int x = 0, readers = 0;
#pragma omp task shared(x) depend(out : x)
  linger(), x = 1;
  for (int i = 0; i < 2; i++) {
#pragma omp task shared(x, readers) depend(in : x)
    {
      meet(&readers, 2);
      linger();
      CHECK(x == 1);
    }
  }
#pragma omp task shared(x) depend(inout : x) if (0)
  x *= 5;
  CHECK(x == 5);
}

static void mutual_exclusion(void) {
  int x = 0;
  for (int i = 0; i < 4; i++) {
#pragma omp task shared(x) depend(mutexinoutset : x)
    {
      int before = x;
      linger();
      x = before + 1;
    }
  }
#pragma omp taskwait depend(in : x)
  CHECK(x == 4);
}

static void iterators(int n) {
  int grid[3][6] = {{0}}, *row = grid[2];
  for (int k = 0; k < 18; k++) {
#pragma omp task shared(grid) depend(out : grid[k / 6][k % 6])
    usleep(200), grid[k / 6][k % 6] = 1;
  }
#pragma omp taskwait depend(iterator(i = 0 : 2, long j = n - 1 : 0 : -2), in : grid[i][j])
  CHECK_EACH(k, 6, grid[k / 3][k % 3 * 2 + 1] == 1);
#pragma omp task if (0) depend(iterator(i = n : 0), out : row[i]) depend(in : row [5:1])
  CHECK(row[5] == 1);
#pragma omp taskwait
}

static void dependence_objects(void) {
  int x = 0, arrived = 0;
  omp_depend_t object;
#pragma omp depobj(object) depend(inout : x)
  for (int digit = 1; digit <= 3; digit++) {
#pragma omp task shared(x) depend(depobj : object)
    usleep(1000 * (3 - digit)), x = 10 * x + digit;
  }
#pragma omp depobj(object) update(in)
  for (int i = 0; i < 2; i++) {
#pragma omp task shared(x, arrived) depend(depobj : object)
    meet(&arrived, 2), CHECK(x == 123);
  }
#pragma omp taskwait
#pragma omp depobj(object) destroy
}

int main(void) {
#pragma omp parallel num_threads(3)
#pragma omp single
  {
    readers_and_writers();
    mutual_exclusion();
    iterators(opaque(6));
    dependence_objects();
  }
}
