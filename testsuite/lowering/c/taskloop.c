// taskloop cuts a loop into the tasks that its clauses ask for.
// { dg-do run }

#include "../check.h"

enum { N = 50 };

// Each task has its own `position`, so a 0 marks the first iteration of a task.
static int positions[N];

#define RUN(...)                                                                                   \
  OMP(taskloop firstprivate(position) __VA_ARGS__)                                                 \
  for (int i = 0; i < N; i++)                                                                      \
  positions[i] = position++

static int task_count(void) {
  int count = 0;
  for (int i = 0; i < N; i++)
    count += positions[i] == 0;
  return count;
}

static void sizes(void) {
  int position = 0;
  RUN(num_tasks(opaque(7)));
  CHECK(task_count() == 7);
  RUN(num_tasks(1000));
  CHECK(task_count() == N);
#if __GNUC__ >= 12
  RUN(num_tasks(strict : 5));
  CHECK_EACH(k, N, positions[k] == k % 10);
  RUN(grainsize(strict : 8));
  CHECK_EACH(k, N, positions[k] == k % 8);
#endif
  RUN(grainsize(opaque(8)) untied priority(1));
  CHECK_EACH(k, N, positions[k] < 15 && (positions[k] >= 7 || (k < N - 1 && positions[k + 1])));
}

static void waiting(void) {
  int done = 0, released = 0;
#pragma omp taskloop shared(done) num_tasks(2)
  for (int i = 0; i < 2; i++) {
#pragma omp task shared(done)
    linger(), bump(&done);
  }
  CHECK(done == 2);
#pragma omp taskloop shared(done) num_tasks(2) nogroup if (0) final(1) mergeable
  for (int i = 0; i < 2; i++)
    linger(), done += omp_in_final();
  CHECK(done == 4);
#pragma omp taskloop shared(released) num_tasks(1) nogroup
  for (int i = 0; i < 2; i++)
    await(&released, 1);
  bump(&released);
#pragma omp taskwait
}

static void results(void) {
  int i, j, last = 0, scratch = -1;
  long sum = 5;
#pragma omp taskloop collapse(2) grainsize(3) private(scratch) lastprivate(i, j, last)             \
    reduction(+ : sum)
  for (i = 9; i > 0; i -= 2)
    for (j = 0; j < 4; j++) {
      scratch = last = 10 * i + j;
      sum += scratch;
    }
  CHECK(i == -1 && j == 4 && last == 13 && sum == 1035 && scratch == -1);
#pragma omp taskloop reduction(* : sum)
  for (i = 0; i < opaque(0); i++)
    sum = 0;
  CHECK(sum == 1035);
}

int main(void) {
#pragma omp parallel num_threads(3)
#pragma omp single
  sizes(), waiting(), results();
}
