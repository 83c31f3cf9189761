// Tasks with threadset(omp_pool), and room for three free agents. free-agents.sh gives it an
// argument for each case that needs a process or settings of its own.
// { dg-set-target-env-var OMP_NUM_THREADS "4" }
// { dg-additional-options "-pthread -lm" }
#include <dirent.h>
#include <fenv.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#include "../lowering/check.h"

enum { AGENTS = 3 };

// The creator comes to no scheduling point until the task has started, so only an agent can run it.
#define ON_AGENT(...)                                                                              \
  do {                                                                                             \
    static int started;                                                                            \
    int before = peek(&started);                                                                   \
    OMP(task threadset(omp_pool) default(shared)) {                                                \
      bump(&started);                                                                              \
      CHECK(omp_is_free_agent());                                                                  \
      __VA_ARGS__;                                                                                 \
    }                                                                                              \
    await(&started, before + 1);                                                                   \
  } while (0)

static int count_threads(void) {
  int count = 0;
  DIR *tasks = opendir("/proc/self/task");
  for (struct dirent *entry; (entry = readdir(tasks));)
    count += entry->d_name[0] != '.';
  closedir(tasks);
  return count;
}

static void await_threads(int count) {
  for (int naps = 0; count_threads() != count; naps++, linger())
    CHECK(naps < 2000);
}

static void check_in_team(int size) {
  CHECK(!omp_is_free_agent() && me() >= 0 && me() < size && omp_get_num_threads() == size);
}

static void check_agent(int level, int size) {
  CHECK(me() == omp_unassigned_thread && omp_get_ancestor_thread_num(level) == me());
  CHECK(omp_get_level() == level && omp_get_num_threads() == size && omp_in_explicit_task());
  CHECK(omp_ancestor_is_free_agent(level) && !omp_ancestor_is_free_agent(level - 1) &&
        !omp_ancestor_is_free_agent(level + 1));
  CHECK(omp_get_max_active_levels() == 3 && fegetround() == FE_UPWARD);
#pragma omp parallel num_threads(2)
  CHECK(omp_get_num_threads() == 2 && omp_get_level() == level + 1 &&
        omp_is_free_agent() == (me() == 0) && omp_ancestor_is_free_agent(level));
  int in_target = 1;
#pragma omp target map(in_target)
  in_target = omp_is_free_agent();
  CHECK(!in_target);
}

// Of an agent's children, only those that ask for it, or are included, are not the team's.
static void make_children(int size) {
  int done = 0;
#pragma omp task shared(done)
  check_in_team(size), bump(&done);
#pragma omp taskwait
#pragma omp task shared(done) if (0)
  check_in_team(size), linger(), bump(&done);
  CHECK(peek(&done) == 2);
#pragma omp task if (0) final(1) threadset(omp_pool)
  {
#pragma omp task
    CHECK(omp_is_free_agent());
    int sum = 0;
#pragma omp taskloop reduction(+ : sum) num_tasks(2)
    for (int i = 0; i < 10; i++)
      sum += i;
    CHECK(sum == 45);
  }
#pragma omp taskloop num_tasks(4)
  for (int i = 0; i < 4; i++)
    check_in_team(size);
}

static void identities(int level, int size) {
  omp_set_max_active_levels(3);
  fesetround(FE_UPWARD);
  ON_AGENT(check_agent(level, size); make_children(size));
  fesetround(FE_TONEAREST);
#pragma omp taskwait
}

static void side_by_side(void) {
  int met = 0, sum = 0;
#pragma omp taskloop threadset(omp_pool) reduction(+ : sum) shared(met)
  for (int i = 1; i <= AGENTS + 1; i++)
    meet(&met, AGENTS + 1), sum += i;
  CHECK(sum == 10);
  met = 0;
#pragma omp taskgroup task_reduction(+ : sum)
  for (int i = 1; i <= AGENTS + 1; i++) {
#pragma omp task threadset(omp_pool) in_reduction(+ : sum) shared(met)
    meet(&met, AGENTS + 1), sum += i;
  }
  CHECK(sum == 20);
  met = 0;
#pragma omp parallel masked taskloop num_threads(2) threadset(omp_pool) shared(met)
  for (int i = 0; i <= AGENTS; i++)
    meet(&met, AGENTS + 1);
  for (int round = 0; round < 2; round++) {
    met = 0;
#pragma omp taskgraph
    for (int i = 0; i <= AGENTS; i++) {
#pragma omp task threadset(omp_pool) shared(met)
      meet(&met, AGENTS + 1);
    }
  }
}

// It has no copies for free agents.
static void reduction_of_region(void) {
  int sum = 0;
#pragma omp parallel num_threads(2) reduction(task, + : sum)
  {
#pragma omp task threadset(omp_pool) in_reduction(+ : sum)
    check_in_team(2), sum++;
    linger();
  }
  CHECK(sum == 2);
}

static void dependences(void) {
  int value = 0, started = 0, excluded = 0;
  omp_event_handle_t event;
#pragma omp task threadset(omp_pool) depend(out : value) shared(value) detach(event)
  value = 1;
#pragma omp task threadset(omp_pool) depend(inout : value) shared(value, started)
  CHECK(omp_is_free_agent()), value *= 2, bump(&started);
#pragma omp task depend(inout : value) shared(value)
  check_in_team(1), value += 3;
  for (int i = 0; i < 40; i++) {
#pragma omp task threadset(omp_pool) depend(in                                                     \
                                            : value) depend(mutexinoutset                          \
                                                            : excluded) shared(value, excluded)    \
    priority(i % 2)
    excluded += value;
  }
  linger();
  CHECK(!peek(&started));
  omp_fulfill_event(event);
  await(&started, 1);
#pragma omp taskwait
  CHECK(excluded == 200);
}

// Every third level is the team's.
static int fibonacci(int n) {
  int a, b;
  if (n < 2)
    return n;
#pragma omp task threadset(omp_pool) shared(a) final(n < 5)
  a = fibonacci(n - 1);
  if (n % 3) {
#pragma omp task threadset(omp_pool) shared(b) if (n % 2)
    b = fibonacci(n - 2);
  } else {
#pragma omp task shared(b)
    b = fibonacci(n - 2);
  }
#pragma omp taskwait
  return a + b;
}

// Each link ends before the next, so the runtime cuts their lineage.
static void chain(int links, int *ends) {
#pragma omp task threadset(omp_pool)
  if (links) {
    chain(links - 1, ends);
#pragma omp task threadset(omp_pool)
    CHECK(fibonacci(6) == 8);
  } else {
    bump(ends);
  }
}

static void crowds(int threads) {
  int count = 0, ends = 0;
#pragma omp parallel num_threads(threads)
  {
    CHECK(fibonacci(15) == 610);
    for (int i = 0; i < 2000; i++) {
#pragma omp task threadset(omp_pool)
      bump(&count);
    }
    chain(300, &ends);
#pragma omp barrier
    CHECK(peek(&count) == 2000 * threads && peek(&ends) == threads);
  }
}

// A task that holds a lock runs as little as it can while it waits.
static void under_lock(void) {
#pragma omp critical
  {
    ON_AGENT(make_children(1));
#pragma omp taskwait
  }
}

static void cancellation(void) {
  int ran = 0;
#pragma omp taskgroup
  {
    int started = 0, made = 0;
#pragma omp task threadset(omp_pool) depend(out : ran) shared(started, made)
    {
      bump(&started), await(&made, 1);
#pragma omp cancel taskgroup
    }
    await(&started, 1);
#pragma omp task threadset(omp_pool) depend(in : ran) shared(ran)
    bump(&ran);
    bump(&made);
#pragma omp taskwait
  }
  CHECK(!ran);
}

static int finished;

static void *leave_unfinished(void *unused) {
  ON_AGENT(usleep(20000); make_children(1); bump(&finished));
  return unused;
}

static void check_child(pid_t child) {
  int status;
  CHECK(waitpid(child, &status, 0) == child && status == 0);
}

static void forks(void) {
  int forked = 0;
  ON_AGENT(await(&forked, 1));
  pid_t child = fork();
  if (!child) {
    alarm(20);
    identities(0, 1);
    exit(0);
  }
  bump(&forked);
  check_child(child);
  ON_AGENT(pid_t child = fork(); if (!child) _exit(fibonacci(9) != 34); check_child(child));
#pragma omp taskwait
}

static void lifetimes(void) {
#pragma omp task
  CHECK(count_threads() == 1);
  pthread_t thread;
  pthread_create(&thread, NULL, leave_unfinished, NULL);
  pthread_join(thread, NULL);
  CHECK(finished == 1);
  await_threads(1);
  for (int round = 0; round < 3; round++) {
    side_by_side();
    CHECK(omp_pause_resource_all(omp_pause_soft) == 0);
    await_threads(1);
  }
  forks();
  ON_AGENT(usleep(20000); make_children(1); puts("finished"));
}

// `busy` agents and a team of `size` are all that the limits allow.
static void limits(int busy, int size) {
  int started = 0, released = 0;
  for (int i = 0; i <= busy; i++) {
#pragma omp task threadset(omp_pool) shared(started, released)
    if (omp_is_free_agent())
      bump(&started), await(&released, 1);
  }
  await(&started, busy);
  usleep(20000);
  CHECK(peek(&started) == busy);
#pragma omp parallel num_threads(8)
  CHECK(omp_get_num_threads() == size);
  bump(&released);
#pragma omp taskwait
#pragma omp parallel num_threads(8)
#pragma omp masked
  printf("then %d\n", omp_get_num_threads());
}

int main(int count, char **arguments) {
  const char *name = count > 1 ? arguments[1] : "";
  if (strcmp(name, "limits") == 0) {
    limits(strtol(arguments[2], NULL, 10), strtol(arguments[3], NULL, 10));
  } else if (strcmp(name, "lifetimes") == 0) {
    lifetimes();
  } else if (strcmp(name, "pthread_exit") == 0) {
    leave_unfinished(NULL);
    pthread_exit(NULL);
  } else if (strcmp(name, "failure") == 0) {
    ON_AGENT(sleep(100));
    return 3;
  } else if (strcmp(name, "places") == 0) {
    ON_AGENT(CHECK(omp_get_place_num() == 1 && omp_get_partition_num_places() == 2));
#pragma omp taskwait
  } else {
    identities(0, 1);
    for (int size = 1; size <= 2; size++) {
      int ended = 0;
#pragma omp parallel num_threads(size)
      if (me() == 0)
        identities(1, size), bump(&ended);
      else
        await(&ended, 1);
      crowds(size);
    }
    CHECK(fibonacci(15) == 610);
    side_by_side();
    reduction_of_region();
    dependences();
    under_lock();
    if (omp_get_cancellation())
      cancellation();
  }
  return 0;
}
