// Long tasks spread over the team, priorities count, and events may stay pending in any number.
// { dg-set-target-env-var OMP_MAX_TASK_PRIORITY "100" }
#include "runtime.h"

enum { THREADS = 4 };

static void tiny_tasks(int levels) {
  for (int i = 0; levels && i < 3; i++) {
#pragma omp task
    tiny_tasks(levels - 1);
  }
#pragma omp taskwait
}

// None of these tasks can end until all are running.
static void spread(void) {
  int met = 0, met_in_loop = 0, gate = 0, met_after_gate = 0;
  for (int i = 0; i < THREADS; i++) {
#pragma omp task shared(met)
    meet(&met, THREADS);
  }
#pragma omp taskwait
#pragma omp taskloop num_tasks(THREADS) shared(met_in_loop)
  for (int i = 0; i < THREADS; i++)
    meet(&met_in_loop, THREADS);
#pragma omp task depend(out : gate) shared(gate)
  gate = usleep(20000);
  for (int i = 0; i < THREADS; i++) {
#pragma omp task depend(in : gate) shared(met_after_gate)
    meet(&met_after_gate, THREADS);
  }
#pragma omp taskwait
}

static void spread_after_tiny_tasks(void) {
  tiny_tasks(9);
  usleep(20000); // The other threads fall asleep.
  spread();
}

// Neighbours in a row exclude each other, but need not run in order.
static void mutexes(void) {
  int cells[4] = {0}, gate = 0, met = 0;
#pragma omp task depend(out : gate) shared(gate)
  await(&gate, 1);
#pragma omp task depend(in : gate) depend(mutexinoutset : cells[1], cells[2]) shared(cells)
  CHECK(cells[1]++ == 1 && cells[2]++ == 1);
  for (int i = 0; i < 4; i += 2) {
#pragma omp task depend(mutexinoutset : cells[i], cells[i + 1]) shared(cells, met, gate)
    {
      meet(&met, 2);
      bump(&gate);
      cells[i]++;
      cells[i + 1]++;
    }
  }
  for (int i = 0; i < 2; i++) {
#pragma omp task depend(in : cells[1]) shared(cells, met)
    {
      CHECK(cells[1] == 2);
      meet(&met, 4);
    }
  }
#pragma omp taskwait
}

static void priorities(void) {
  int next = 50;
#pragma omp parallel num_threads(1)
  for (int i = 0; i <= 50; i++) {
#pragma omp task priority(i * 7 % 51)
    CHECK(next-- == i * 7 % 51);
  }
  CHECK(next == -1);
}

static void pending_events(void) {
  enum { EVENTS = 50000 };
  static omp_event_handle_t events[EVENTS];
  static int values[EVENTS];
  for (int i = 0; i < EVENTS; i++) {
    omp_event_handle_t event;
#pragma omp task detach(event) depend(out : values[i])
    values[i] = 1;
    events[i] = event;
#pragma omp task depend(inout : values[i])
    values[i]++;
  }
  for (int i = 0; i < EVENTS; i++) {
    CHECK(peek(&values[i]) != 2 || !events[i]);
    omp_fulfill_event(events[i]);
  }
#pragma omp taskwait
  for (int i = 0; i < EVENTS; i++) {
    CHECK(values[i] == 2);
    values[i] = 0;
  }
}

// A task that runs as a plain call is still a task of its own.
static void identity(void) {
  omp_nest_lock_t lock;
  omp_init_nest_lock(&lock);
  omp_set_nest_lock(&lock);
  omp_set_num_threads(5);
#pragma omp task if (0) shared(lock)
  {
    CHECK(!omp_test_nest_lock(&lock) && omp_get_max_threads() == 5);
    omp_set_num_threads(6);
  }
  CHECK(omp_test_nest_lock(&lock) == 2 && omp_get_max_threads() == 5);
}

int main(void) {
#pragma omp parallel num_threads(THREADS)
#pragma omp single
  {
    spread_after_tiny_tasks();
#pragma omp task
    spread_after_tiny_tasks();
#pragma omp taskwait
    mutexes();
    pending_events();
  }
  pending_events();
  priorities();
  identity();
}
