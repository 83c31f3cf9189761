// Stands in for the runtime and the clock, so that a test can give the profiler exact events.
// Each line of input is `THREAD NANOSECONDS EVENT [ARGUMENT [SITE]]`, for thread 0 or 1. A site is
// a digit N, and is at line N of script.c.
#define _GNU_SOURCE
#include <assert.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <omp-tools.h>
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void site1(void), site2(void), site3(void), site4(void);
static void (*const sites[])(void) = {NULL, site1, site2, site3, site4};

static ompt_callback_t callbacks[64];
#define CALL(event, type, ...)                                                                     \
  ((ompt_callback_##type##_t)callbacks[ompt_callback_##event])(__VA_ARGS__)

static long now;
static char event[32], argument[32];
static const char *site;
static sem_t turn[2];
static ompt_data_t region;
static _Thread_local ompt_data_t implicit_task;
static _Thread_local ompt_sync_region_t waiting;

int clock_gettime(clockid_t clock, struct timespec *time) {
  (void)clock;
  *time = (struct timespec){1000 + now / 1000000000, now % 1000000000};
  return 0;
}

// Hides the process's real age, and that the machine has a cycle counter.
FILE *fopen(const char *path, const char *mode) {
  return strstr(path, "cmdline") ? fdopen(open(path, O_RDONLY), mode) : NULL;
}

int sched_getaffinity(pid_t pid, size_t size, cpu_set_t *cpus) {
  (void)pid;
  CPU_ZERO_S(size, cpus);
  CPU_SET(0, cpus);
  if (!getenv("ONE_CPU"))
    CPU_SET(1, cpus);
  return 0;
}

static ompt_set_result_t set_callback(ompt_callbacks_t which, ompt_callback_t callback) {
  callbacks[which] = callback;
  return ompt_set_always;
}

static const void *outlined_function(void) {
  return site;
}

static ompt_interface_fn_t lookup(const char *name) {
  return strcmp(name, "ompt_set_callback") == 0 ? (ompt_interface_fn_t)set_callback
                                                : (ompt_interface_fn_t)outlined_function;
}

static bool is(const char *word, const char *text) {
  return strcmp(word, text) == 0;
}

static void resume(void) {
  CALL(sync_region_wait, sync_region, waiting, ompt_scope_end, NULL, &implicit_task, NULL);
}

static void enter(int thread) {
  // A worker hears of the end of one region at the start of the next.
  if (thread && waiting == ompt_sync_region_barrier_implicit_parallel) {
    resume();
    CALL(implicit_task, implicit_task, ompt_scope_end, NULL, &implicit_task, 0, 1, 0);
  }
  implicit_task.value = 0;
  CALL(implicit_task, implicit_task, ompt_scope_begin, &region, &implicit_task,
       is(argument, "alone") ? 1 : 2, thread, ompt_task_implicit);
}

static void begin_wait(void) {
  waiting = is(argument, "closing")     ? ompt_sync_region_barrier_implicit_parallel
            : is(argument, "workshare") ? ompt_sync_region_barrier_implicit_workshare
                                        : ompt_sync_region_barrier_explicit;
  CALL(sync_region, sync_region, waiting, ompt_scope_begin, &region, &implicit_task, site + 1);
  CALL(sync_region_wait, sync_region, waiting, ompt_scope_begin, &region, &implicit_task, site + 1);
}

static void act(int thread) {
  static ompt_data_t task;
  ompt_work_t work = is(argument, "single")    ? ompt_work_single_executor
                     : is(argument, "dynamic") ? ompt_work_loop_dynamic
                                               : ompt_work_loop_static;
  if (is(event, "parallel"))
    CALL(parallel_begin, parallel_begin, &implicit_task, NULL, &region, 2, 0, NULL);
  else if (is(event, "end-parallel"))
    CALL(parallel_end, parallel_end, &region, &implicit_task, 0, NULL);
  else if (is(event, "enter"))
    enter(thread);
  else if (is(event, "work") || is(event, "end-work"))
    CALL(work, work, work, is(event, "work") ? ompt_scope_begin : ompt_scope_end, &region,
         &implicit_task, 1, site + 1);
  else if (is(event, "wait"))
    begin_wait();
  else if (is(event, "resume"))
    resume();
  else if (is(event, "acquire"))
    CALL(mutex_acquire, mutex_acquire, ompt_mutex_critical, 0, 0, 1, site + 1);
  else if (is(event, "acquired"))
    CALL(mutex_acquired, mutex, ompt_mutex_critical, 1, NULL);
  else if (is(event, "task")) {
    CALL(task_create, task_create, &implicit_task, NULL, &task, ompt_task_explicit, 0, NULL);
    CALL(task_schedule, task_schedule, &implicit_task, ompt_task_switch, &task);
  } else if (is(event, "end-task"))
    CALL(task_schedule, task_schedule, &task, ompt_task_complete, &implicit_task);
  else if (is(event, "die"))
    raise(SIGKILL);
  else
    assert(is(event, "idle"));
}

static void *serve(void *unused) {
  CALL(thread_begin, thread_begin, ompt_thread_worker, &(ompt_data_t){0});
  while (sem_wait(&turn[1]) == 0) {
    act(1);
    sem_post(&turn[0]);
  }
  return unused;
}

int main(void) {
  ompt_start_tool_result_t *(*start)(unsigned, const char *) =
      dlsym(dlopen(getenv("OMP_TOOL_LIBRARIES"), RTLD_NOW), "ompt_start_tool");
  ompt_start_tool_result_t *tool = start(0, "scripted");
  assert(tool->initialize(lookup, 0, &tool->tool_data));
  CALL(thread_begin, thread_begin, ompt_thread_initial, &(ompt_data_t){0});
  sem_init(&turn[0], 0, 0);
  sem_init(&turn[1], 0, 0);
  pthread_create(&(pthread_t){0}, NULL, serve, NULL);
  for (char line[100], *rest; fgets(line, sizeof line, stdin);) {
    long thread = strtol(line, &rest, 10);
    now = strtol(rest, &rest, 10);
    argument[0] = 0;
    sscanf(rest, "%31s %31s", event, argument);
    const char *digit = strpbrk(rest, "1234");
    site = (const char *)sites[digit ? *digit - '0' : 1];
    if (thread == 0) {
      act(0);
    } else {
      sem_post(&turn[1]);
      sem_wait(&turn[0]);
    }
  }
  tool->finalize(&tool->tool_data);
}

#line 1 "script.c"
static void site1(void) {}
static void site2(void) {}
static void site3(void) {}
static void site4(void) {}
