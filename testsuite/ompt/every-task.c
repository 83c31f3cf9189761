// A tool sees each task that generated code would run inline.
// { dg-additional-options "-D_GNU_SOURCE -rdynamic" }
#include "recorder.h"

static int completed;

static void count_completion(ompt_data_t *prior, ompt_task_status_t status, ompt_data_t *next) {
  CHECK(prior->value && next->value);
  if (status == ompt_task_complete)
    bump(&completed);
}

static int fibonacci(int n) {
  int x, y;
  if (n < 2)
    return n;
#pragma omp task shared(x)
  x = fibonacci(n - 1);
#pragma omp task shared(y) if (n > 4)
  y = fibonacci(n - 2);
#pragma omp taskwait
  return x + y;
}

int main(void) {
  start();
  set_callback(ompt_callback_task_schedule, (ompt_callback_t)count_completion);
#pragma omp parallel num_threads(3)
#pragma omp single
  {
    CHECK(fibonacci(18) == 2584);
#pragma omp taskloop grainsize(1)
    for (int i = 0; i < 5000; i++)
      opaque(i);
  }
  CHECK(tasks_made == 2 * (4181 - 1) + 5000 && completed == tasks_made);
}
