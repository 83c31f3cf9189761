// The first OpenMP call, which reads the settings, may come from a thread with the least stack.
#include "runtime.h"

#include <limits.h>

static int count_leaves(int depth) {
  int left = 1, right = 0;
  if (depth) {
#pragma omp task shared(left)
    left = count_leaves(depth - 1);
#pragma omp task shared(right)
    right = count_leaves(depth - 1);
#pragma omp taskwait
  }
  return left + right;
}

static void *work(void *unused) {
  int sum = 0;
#pragma omp parallel for reduction(+ : sum) schedule(dynamic) num_threads(4)
  for (int i = 0; i < 20; i++)
    sum += count_leaves(3);
  CHECK(sum == 160);
  return unused;
}

static void run_on_least_stack(void) {
  pthread_attr_t attributes;
  pthread_t thread;
  CHECK(!pthread_attr_init(&attributes));
  CHECK(!pthread_attr_setstacksize(&attributes, PTHREAD_STACK_MIN));
  CHECK(!pthread_create(&thread, &attributes, work, NULL) && !pthread_join(thread, NULL));
}

int main(void) {
  char *settings[] = {"OMP_PLACES=",
                      "OMP_PROC_BIND=spread",
                      "OMP_PLACES=numa_domains",
                      "OMP_PLACES=ll_caches",
                      "OMP_PLACES={0:64}:4:64,{8000}",
                      "GOMP_CPU_AFFINITY=0-1023",
                      "OMP_PLACES=bad",
                      "OMP_ALLOCATOR=omp_default_mem_space:partition=interleaved",
                      "OMP_DISPLAY_AFFINITY=true"};
  for (size_t i = 0; i < sizeof settings / sizeof *settings; i++) {
    putenv(settings[i]);
    CHECK(in_child(run_on_least_stack).status == 0);
  }
}
