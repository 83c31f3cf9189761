// A signal handler may call exit while its thread is in malloc, so nothing is freed on the way out.
#include "runtime.h"

void __libc_free(void *block); // NOLINT(bugprone-reserved-identifier)

static int exiting;

void free(void *block) {
  if (block && peek(&exiting))
    _exit(1);
  __libc_free(block);
}

int main(void) {
#pragma omp parallel num_threads(3)
#pragma omp task
  opaque(0);
  bump(&exiting);
}
