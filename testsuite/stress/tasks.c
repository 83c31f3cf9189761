// Random trees and graphs of tasks, detached tasks and taskloops.
#include "stress.h"

#include <pthread.h>
#include <string.h>

// ---- Trees ----

// A task's descendants have the numbers from its own up to `end`.
struct subtree {
  int first, end;
};

static _Thread_local struct subtree suspended = {0, INT32_MAX};

static void grow(int *visits, struct subtree tree, uint64_t seed) {
  // A thread that is inside a task may start only that task's descendants.
  struct subtree outer = suspended;
  CHECK(tree.first >= outer.first && tree.end <= outer.end);
  suspended = tree;
  visits[tree.first]++;
  jitter();
  omp_set_num_threads(tree.first + 1);
  int style = draw(&seed, 8), widest = draw(&seed, 2) ? tree.end - tree.first : 4;
  int children[8], count = 0;
  // A taskgroup cannot be conditional, so its two ends are called as the compiler would.
  extern void GOMP_taskgroup_start(void), GOMP_taskgroup_end(void);
  if (style == 0)
    GOMP_taskgroup_start();
  for (int next = tree.first + 1; next < tree.end; count++) {
    int end = count == COUNT_OF(children) - 1 ? tree.end : next + 1 + (int)draw(&seed, widest);
    struct subtree child = {next, end < tree.end ? end : tree.end};
    unsigned roll = draw(&seed, 64);
    children[count] = next;
    next = child.end;
#pragma omp task if (roll > 7) final(roll == 8 && end - child.first < 50) priority(roll / 60)
    {
      CHECK(omp_get_max_threads() == tree.first + 1);
      grow(visits, child, extend(seed, roll));
    }
  }
  if (style == 0) {
    GOMP_taskgroup_end();
    for (int i = tree.first; i < tree.end && i < tree.first + 100; i++)
      CHECK(visits[i] == 1);
  } else if (style < 4) {
#pragma omp taskwait
    while (count--)
      CHECK(visits[children[count]] == 1);
  } else if (style == 4) {
#pragma omp taskyield
  }
  CHECK(omp_get_max_threads() == tree.first + 1);
  suspended = outer;
}

// Each link starts a leaf and the next link, and ends without waiting.
static void respawn(int *visits, int left) {
  if (!left)
    return;
#pragma omp task
  visits[left - 1]++;
#pragma omp task
  respawn(visits, left - 1);
}

void task_trees(uint64_t seed, int threads) {
  enum { TREE = 1500, TREES = 3, CHAIN = 2000, TOTAL = TREE * TREES + CHAIN };
  int *visits = calloc(TOTAL, sizeof *visits);
  CHECK(visits);
#pragma omp parallel num_threads(threads)
  {
#pragma omp for schedule(dynamic) nowait
    for (int i = 0; i < TREES; i++) {
#pragma omp task
      grow(visits, (struct subtree){i * TREE, (i + 1) * TREE}, extend(seed, i));
    }
#pragma omp single nowait
    {
#pragma omp taskgroup
      respawn(visits + TREES * TREE, CHAIN);
      CHECK(visits[TREES * TREE] == 1);
    }
  }
  for (int i = 0; i < TOTAL; i++)
    CHECK(visits[i] == 1);
  free(visits);
}

// ---- Graphs, which must give the result of running their tasks in order ----

enum { CELLS = 64, GRAPH_TASKS = 1500 };

static void run_graph(uint64_t seed, uint64_t *cell, bool deferred) {
  unsigned span = 2 + draw(&seed, CELLS - 1), mostly_mutexes = draw(&seed, 2);
  for (int i = 0; i < GRAPH_TASKS; i++) {
    unsigned a = draw(&seed, span), b = draw(&seed, span), roll = draw(&seed, 32);
    unsigned c = draw(&seed, 4) ? CELLS - 1 : draw(&seed, span);
    bool defer = deferred && roll != 31;
    if (roll == 0) {
#pragma omp taskwait depend(in : cell[a])
#pragma omp task if (defer) depend(inout : cell[b]) firstprivate(seed)
      cell[b] = extend(cell[b], seed);
    } else if (roll == 1) {
#pragma omp task if (defer) depend(iterator(k = 0 : span), in : cell[k]) depend(out : cell[a])
      for (unsigned k = 0; k < span; k++)
        cell[a] = extend(cell[a], cell[k]);
    } else if (roll < 4 || (roll < 28 && mostly_mutexes)) {
#pragma omp task if (defer) depend(mutexinoutset : cell[a], cell[b]) depend(in : cell[c])
      {
        uint64_t sum = cell[a] + (c == a || c == b ? 1 : cell[c]);
        jitter();
        cell[a] = sum;
        cell[b] += i;
      }
    } else if (roll < 6) {
      omp_depend_t written;
#pragma omp depobj(written) depend(inout : cell[a])
#pragma omp task if (defer) depend(depobj : written) priority(1)
      cell[a] = extend(cell[a], i);
#pragma omp depobj(written) destroy
    } else if (roll < 16) {
#pragma omp task if (defer) depend(in : cell[0])
      {
        uint64_t before = cell[0];
        jitter();
        CHECK(*(volatile uint64_t *)cell == before);
      }
    } else {
#pragma omp task if (defer) depend(in : cell[a]) depend(inout : cell[b])
      {
        jitter();
        cell[b] = extend(cell[b], cell[a]);
      }
    }
  }
}

// Enough tiny tasks for their creator to start calling them itself, with a slow one now and then.
static void run_tiny_tasks(uint64_t seed, uint64_t *cell, bool deferred) {
  for (int i = 0; i < 4 * GRAPH_TASKS; i++) {
    unsigned a = draw(&seed, 4), b = draw(&seed, 4), slow = !draw(&seed, 500);
#pragma omp task if (deferred) depend(in : cell[a]) depend(inout : cell[b])
    {
      if (slow)
        sched_yield();
      cell[b] = extend(cell[b], cell[a]);
    }
  }
}

void task_graphs(uint64_t seed, int threads) {
  uint64_t expected[CELLS] = {0}, cells[2][CELLS] = {{0}};
  run_graph(seed, expected, false);
  run_tiny_tasks(seed, expected, false);
#pragma omp parallel num_threads(threads)
#pragma omp single nowait
  {
#pragma omp task
    {
      run_graph(seed, cells[0], true);
      run_tiny_tasks(seed, cells[0], true);
    }
    run_graph(seed, cells[1], true);
    run_tiny_tasks(seed, cells[1], true);
  }
  CHECK(memcmp(cells[0], expected, sizeof expected) == 0);
  CHECK(memcmp(cells[1], expected, sizeof expected) == 0);
}

// ---- Detached tasks, fulfilled by a thread outside the team ----

enum { EVENTS = 400 };

struct events {
  omp_event_handle_t handles[EVENTS];
  int values[EVENTS];
  uint64_t seed;
};

static void *fulfil_all(void *argument) {
  struct events *events = argument;
  int stride = draw(&events->seed, 2) ? 1 : EVENTS - 1;
  for (int n = 0, i = 0; n < EVENTS; n++, i = (i + stride) % EVENTS) {
    omp_event_handle_t event;
    while (!(event = __atomic_load_n(&events->handles[i], __ATOMIC_ACQUIRE)))
      sched_yield();
    jitter();
    events->values[i] = 1;
    omp_fulfill_event(event);
  }
  return NULL;
}

void detached_tasks(uint64_t seed, int threads) {
  struct events events = {.seed = seed};
  pthread_t fulfiller;
  CHECK(pthread_create(&fulfiller, NULL, fulfil_all, &events) == 0);
#pragma omp parallel for num_threads(threads) schedule(dynamic, 100)
  for (int i = 0; i < EVENTS; i++) {
    omp_event_handle_t event;
#pragma omp task detach(event) depend(out : events.values[i]) if (i % 7)
    jitter();
    __atomic_store_n(&events.handles[i], event, __ATOMIC_RELEASE);
#pragma omp task depend(inout : events.values[i])
    events.values[i] *= 2;
  }
  for (int i = 0; i < EVENTS; i++)
    CHECK(events.values[i] == 2);
  pthread_join(fulfiller, NULL);
}

// ---- Taskloops and task reductions ----

void taskloops(uint64_t seed, int threads) {
  long count = draw(&seed, 3000), grain = 1 + draw(&seed, 20), total = 0, shared_sum = 0, last = -1;
  int *visits = calloc(count + 1, sizeof *visits);
  CHECK(visits);
#pragma omp parallel num_threads(threads) reduction(task, + : total)
  {
#pragma omp single
    {
      long sum = 0;
#pragma omp taskloop grainsize(grain) reduction(+ : sum) lastprivate(last)
      for (long i = 0; i <= count; i++) {
        jitter();
        visits[last = i]++;
        sum += i;
      }
      CHECK(sum == count * (count + 1) / 2 && last == count);
#pragma omp taskloop num_tasks(grain) nogroup in_reduction(+ : total)
      for (long i = count; i >= 0; i--)
        total += visits[i];
    }
#pragma omp for reduction(task, + : shared_sum) schedule(dynamic, 50)
    for (long i = 0; i < count; i++) {
#pragma omp task in_reduction(+ : shared_sum)
      shared_sum += visits[i];
    }
    CHECK(shared_sum == count);
  }
  CHECK(total == count + 1);
  free(visits);
}
