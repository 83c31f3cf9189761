// Libraries for host.c, whose `work` returns whether a team shared out another library's loop.
// LOOP has the loop, RELAY only passes the call on, and the rest have the region.
// { dg-do compile }
#define _GNU_SOURCE
#include <dlfcn.h>
#include <omp.h>
#include <stdio.h>

enum { THREADS = 3, ITERATIONS = 100 };

void loop(int *count), relay(int *count);

#if defined LOOP
void loop(int *count) {
#pragma omp for
  for (int i = 0; i < ITERATIONS; i++)
    __atomic_fetch_add(count, 1, __ATOMIC_RELAXED);
}

int work(void) {
  return 1;
}
#elif defined RELAY
void relay(int *count) {
#pragma omp barrier
  loop(count);
#pragma omp for schedule(dynamic)
  for (int i = 0; i < omp_get_num_threads(); i++)
    __atomic_fetch_add(count, i - 1, __ATOMIC_RELAXED); // They cancel out in the right team.
#pragma omp single
  *count += omp_get_num_threads() - THREADS;
}
#else
#ifndef CALLEE
#define CALLEE ((__typeof__(&loop))dlsym(dlopen("./libloop.so", RTLD_LAZY), "loop"))
#endif

int work(void) {
  int count = 0, threads = 0;
#pragma omp parallel num_threads(THREADS) reduction(+ : threads)
  {
    CALLEE(&count);
    threads++;
  }
  Dl_info runtime;
  dladdr(omp_get_level, &runtime);
  puts(runtime.dli_fname);
  return count == ITERATIONS && threads == THREADS;
}
#endif
