// exit and pthread_exit anywhere, and OpenMP in constructors, destructors and atexit handlers.
#include "runtime.h"

static int who, kept;
#pragma omp threadprivate(kept)

static void exit_among_tasks(void) {
#pragma omp parallel num_threads(3)
  for (int round = 0;; round++) {
#pragma omp task
    if (round == 20 && me() == who)
      exit(7);
    if (round > 20 && me() == who)
      exit(7);
#pragma omp barrier
  }
}

static void *leave_region(void *unused) {
#pragma omp parallel num_threads(3)
  {
    if (me() == who)
      pthread_exit(NULL);
#pragma omp barrier
  }
  CHECK(who != 0 && team_of(3) == 3);
  return unused;
}

static void *leave_task(void *unused) {
#pragma omp parallel num_threads(3)
#pragma omp single
  {
#pragma omp task
    pthread_exit(NULL);
#pragma omp taskwait
  }
  CHECK(team_of(3) == 3);
  return unused;
}

static void on_own_thread(void *(*run)(void *)) {
  int before = os_threads();
  pthread_t thread;
  CHECK(pthread_create(&thread, NULL, run, NULL) == 0 && pthread_join(thread, NULL) == 0);
  await_os_threads(before);
}

// The process ends only if the workers end with the main thread.
static void main_thread_leaves(void) {
  CHECK(team_of(3) == 3);
  pthread_exit(NULL);
}

static int *kept_by_worker;

__attribute__((destructor(101))) static void read_workers_variable(void) {
  CHECK(!kept_by_worker || (*kept_by_worker == 16 && os_threads() >= 16));
}

static void leave_pointer_to_worker(void) {
#pragma omp parallel num_threads(16)
  if ((kept = me() + 1) == 16)
    kept_by_worker = &kept;
}

static void at_exit(void) {
#pragma omp parallel num_threads(3)
  CHECK(kept == me() + 1);
}

__attribute__((constructor, destructor)) static void outside_main(void) {
  if (!omp_in_parallel())
    CHECK(team_of(3) == 3);
}

int main(void) {
  for (who = 0; who < 3; who++) {
    CHECK(in_child(exit_among_tasks).status == 7 << 8);
    on_own_thread(leave_region);
    on_own_thread(leave_task);
  }
  CHECK(in_child(main_thread_leaves).status == 0);
  CHECK(in_child(leave_pointer_to_worker).status == 0);
  atexit(at_exit);
#pragma omp parallel num_threads(3)
  kept = me() + 1;
}
