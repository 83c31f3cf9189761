// The default team fits the process's CPUs, whichever thread comes first.
#include "runtime.h"

#include <sched.h>

static int unpinned_team;

static void pin(void) {
  cpu_set_t one[8] = {0};
  CPU_SET_S(sched_getcpu(), sizeof one, one);
  CHECK(pthread_setaffinity_np(pthread_self(), sizeof one, one) == 0);
}

static void *ask_while_pinned(void *answer) {
  pin();
  *(int *)answer = omp_get_max_threads();
  return NULL;
}

static int answer_of_pinned_thread(void) {
  pthread_t thread;
  int answer;
  CHECK(pthread_create(&thread, NULL, ask_while_pinned, &answer) == 0);
  pthread_join(thread, NULL);
  return answer;
}

// The thread may have sized arrays by its answer.
static void pinned_thread_first(void) {
  CHECK(answer_of_pinned_thread() == unpinned_team && omp_get_max_threads() == unpinned_team);
}

static void pinned_thread_first_with_binding(void) {
  setenv("OMP_PLACES", "threads", 1);
  pinned_thread_first();
  CHECK(omp_get_num_places() >= unpinned_team);
}

static void *run_while_pinned(void *unused) {
  pin();
  omp_set_dynamic(true);
  CHECK(team_of(2) == 1);
  return unused;
}

// Its workers would inherit its one CPU.
static void pinned_thread_knows_it(void) {
  pthread_t thread;
  CHECK(pthread_create(&thread, NULL, run_while_pinned, NULL) == 0);
  pthread_join(thread, NULL);
}

static void program_narrows_itself(void) {
  pin();
  CHECK(omp_get_max_threads() == 1);
}

static void program_narrows_itself_with_binding(void) {
  setenv("OMP_PROC_BIND", "true", 1);
  pin();
  CHECK(answer_of_pinned_thread() == 1 && omp_get_num_places() == 1);
}

static void report_team(void) {
  exit(omp_get_max_threads() < 255 ? omp_get_max_threads() : 255);
}

int main(void) {
  unpinned_team = WEXITSTATUS(in_child(report_team).status);
  if (unpinned_team < 255) {
    CHECK(in_child(pinned_thread_first).status == 0);
    CHECK(in_child(pinned_thread_first_with_binding).status == 0);
  }
  CHECK(in_child(pinned_thread_knows_it).status == 0);
  CHECK(in_child(program_narrows_itself).status == 0);
  CHECK(in_child(program_narrows_itself_with_binding).status == 0);
}
