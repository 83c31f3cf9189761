// A message passed with flushes and a relaxed flag.
#include <omp.h>
#include <sched.h>

int main(void) {
  int message = 0, flag = 0, received = 0;
#pragma omp parallel num_threads(2)
  if (omp_get_thread_num() == 0) {
    message = 7;
#pragma omp flush
#pragma omp atomic write
    flag = 1;
  } else {
    for (int seen = 0; !seen; sched_yield())
#pragma omp atomic read
      seen = flag;
#pragma omp flush
    received = message;
  }
  return received != 7;
}
