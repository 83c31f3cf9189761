// Tasks that belong to no region complete before their thread, or the program, ends.
#include "../runtime/runtime.h"

static int value, reported;

static void *fulfil_later(void *event) {
  usleep(20000);
  value = 42;
  omp_fulfill_event((omp_event_handle_t)event);
  return NULL;
}

static void leave_successor(void) {
  omp_event_handle_t event;
#pragma omp task detach(event) depend(out : value)
  {
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, fulfil_later, (void *)event) == 0);
  }
#pragma omp task depend(in : value)
  reported = value;
}

static void check_report(void) {
  CHECK(reported == 42);
}

static void before_earlier_handlers(void) {
  omp_get_max_threads();
  atexit(check_report);
  leave_successor();
}

static void *thread_main(void *unused) {
  leave_successor();
  return unused;
}

static void on_a_thread(void) {
  pthread_t thread;
  CHECK(pthread_create(&thread, NULL, thread_main, NULL) == 0 && pthread_join(thread, NULL) == 0);
  check_report();
}

static void nothing(void) {}

// Neither a child of fork nor a failing program waits for an event that will not come.
static void never_fulfilled(void) {
  CHECK(team_of(2) == 2);
  omp_event_handle_t event;
#pragma omp task detach(event)
  opaque(0);
  CHECK(in_child(nothing).status == 0);
  exit(3);
}

int main(void) {
  CHECK(in_child(before_earlier_handlers).status == 0);
  CHECK(in_child(on_a_thread).status == 0);
  CHECK(in_child(never_fulfilled).status == 3 << 8);
}
