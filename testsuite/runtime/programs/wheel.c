// A library whose `work` prints the size of its default team, and whose runtime ran it.
// { dg-do compile }
#define _GNU_SOURCE
#include <dlfcn.h>
#include <omp.h>
#include <stdio.h>

int work(void) {
  Dl_info runtime;
#pragma omp parallel
#pragma omp master
  if (dladdr(__builtin_return_address(0), &runtime))
    printf("%d threads on %s\n", omp_get_num_threads(), runtime.dli_fname);
  return 1;
}
