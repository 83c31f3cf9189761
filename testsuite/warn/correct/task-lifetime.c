// { dg-do compile }
// { dg-options "-fplugin-arg-omp-Wall" }
#include <stdlib.h>

void fill(int *), use(int), finish_everything(void);
int failed(void);

int waited(int n, int in_parallel) {
  int x = 0, y = 0;
#pragma omp task shared(x)
  x = waited(n - 1, 0);
  if (failed()) {
#pragma omp taskwait
    return 0;
  }
#pragma omp taskwait
  if (in_parallel)
#pragma omp task shared(y)
    y = 1;
  if (in_parallel) {
#pragma omp taskwait
  }
  return x + y;
}

int grouped(int n) {
  int x = 0, data[8];
#pragma omp taskgroup
  {
#pragma omp task shared(x)
#pragma omp task shared(x)
    x = 1;
  }
#pragma omp taskloop shared(data)
  for (int i = 0; i < n; i++)
    data[i] = i;
  return x + data[0];
}

int at_barriers(void) {
  int x = 0;
#pragma omp parallel
  {
    int mine = 0;
#pragma omp task shared(mine)
    mine = 1;
#pragma omp barrier
#pragma omp single
#pragma omp task shared(mine)
    use(mine);
#pragma omp single nowait
#pragma omp task
    x = 1;
  }
  return x;
}

void no_danger(int *p) {
  static int lasting;
  int x = 0;
#pragma omp task
  use(x + *p + lasting);
#pragma omp task shared(x) if (0)
  x = 1;
}

void by_dependence(void) {
  int x = 0;
#pragma omp task shared(x) depend(out : x)
  x = 1;
#pragma omp task shared(x) depend(in : x) if (0)
  use(x);
}

void waited_elsewhere(void) {
  int x = 0;
#pragma omp task shared(x)
  fill(&x);
  finish_everything();
}

void never_returns(void) {
  int x = 0;
#pragma omp task shared(x)
  fill(&x);
  exit(0);
}
