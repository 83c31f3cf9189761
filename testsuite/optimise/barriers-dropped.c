// A barrier goes if only the end of the region follows it, or if it follows a construct's own.
// { dg-do compile }
// { dg-additional-options "-fdump-tree-optimized" }

void work(int);

void at_the_end(int n) {
#pragma omp parallel
  {
    work(0);
#pragma omp for
    for (int i = 0; i < n; i++)
      work(i);
  }
#pragma omp parallel
#pragma omp single
  work(1);
#pragma omp parallel
  {
    work(2);
#pragma omp barrier
  }
}

void after_another(int n) {
#pragma omp for
  for (int i = 0; i < n; i++)
    work(i);
#pragma omp barrier
  work(3);
}

// { dg-final { scan-tree-dump-times {GOMP_barrier \(\)} 1 optimized } }
