// A tool that asks for no task events leaves tasks their fast path, and may ask for them later.
// { dg-additional-options "-rdynamic" }
#include "../../include/omp-tools.h"
#include "../lowering/check.h"

static ompt_set_callback_t set_callback;
static const void *(*get_outlined_function)(void);
static _Thread_local bool waiting;
static int seen, waits;

static void on_task_create(ompt_data_t *parent, const ompt_frame_t *frame, ompt_data_t *task,
                           int flags, int has_dependences, const void *code) {
  CHECK(!task->value && flags & ompt_task_explicit && get_outlined_function());
  bump(&seen);
}

static void on_wait(ompt_sync_region_t kind, ompt_scope_endpoint_t endpoint, ompt_data_t *parallel,
                    ompt_data_t *task, const void *code) {
  CHECK(waiting == (endpoint == ompt_scope_end));
  waiting = !waiting;
  if (waiting && kind == ompt_sync_region_taskwait)
    bump(&waits);
}

static int initialize(ompt_function_lookup_t lookup, int device, ompt_data_t *data) {
  set_callback = (ompt_set_callback_t)lookup("ompt_set_callback");
  get_outlined_function = (const void *(*)(void))lookup("omp_lite_get_outlined_function");
  return set_callback(ompt_callback_sync_region_wait, (ompt_callback_t)on_wait);
}

ompt_start_tool_result_t *ompt_start_tool(unsigned version, const char *runtime) {
  static ompt_start_tool_result_t tool = {.initialize = initialize};
  return &tool;
}

static int count(int depth) {
  int x = 1, y = 0;
  CHECK(!waiting); // A thread that runs a task is not idle.
  if (depth) {
#pragma omp task shared(x)
    x = count(depth - 1);
#pragma omp task shared(y)
    y = count(depth - 1);
#pragma omp taskwait
  }
  return x + y;
}

int main(void) {
  CHECK(count(10) == 1024 && waits == 0);
  set_callback(ompt_callback_task_create, (ompt_callback_t)on_task_create);
  CHECK(count(10) == 1024 && seen == 2046);
  set_callback(ompt_callback_task_create, NULL);
  CHECK(count(10) == 1024 && seen == 2046);

  int finished = 0, started = 0;
#pragma omp parallel num_threads(3)
  if (me() == 0) {
    for (int i = 0; peek(&finished) < 2; i++, usleep(50))
      set_callback(ompt_callback_task_create, i % 2 ? NULL : (ompt_callback_t)on_task_create);
  } else {
    for (int round = 0; round < 20; round++)
      CHECK(count(13) == 8192);
    bump(&finished);
  }

  // A taskwait that does idle is reported.
  waits = 0;
#pragma omp parallel num_threads(2)
#pragma omp master
  {
#pragma omp task
    bump(&started), await(&waits, 1);
    await(&started, 1);
#pragma omp taskwait
  }
}
