// { dg-do compile }
// { dg-options "-fplugin-arg-omp-Wall" }
#include <omp.h>
#include <stdlib.h>

void work(int);

void correct(int n, int verbose) {
#pragma omp parallel
  {
    int id = omp_get_thread_num(), threads = omp_get_num_threads();
    if (id == 0)
      work(0);
#pragma omp barrier
    if (id == 1 && n < 0)
      abort();
    if (verbose) {
#pragma omp barrier
    }
    if (id < threads) {
#pragma omp barrier
    }
    if (id == 0) {
#pragma omp barrier
    } else {
#pragma omp barrier
    }
    for (int i = id; i < n * threads; i += threads) {
#pragma omp barrier
    }
    if (id == 0) {
#pragma omp parallel for
      for (int i = 0; i < n; i++)
        work(i);
    }
  }
#pragma omp parallel num_threads(2)
  if (omp_get_thread_num() < 2) {
#pragma omp barrier
  }
#pragma omp parallel num_threads(1)
  if (omp_get_thread_num() == 0) {
#pragma omp barrier
  }
#pragma omp parallel
  {
    int outer = omp_get_thread_num();
#pragma omp parallel
    if (outer == 0) {
#pragma omp barrier
    }
  }
}

// An atomic load is a temporary that is defined in terms of itself.
void waiting(_Atomic int *go) {
#pragma omp parallel
  {
    while (!*go)
      work(0);
  }
}
