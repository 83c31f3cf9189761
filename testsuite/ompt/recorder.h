// A tool that writes down each thread's events as words, for a test to compare with EXPECT. On the
// way it checks what holds of all events: that they nest, and agree with the inquiry functions.
//
// "name(" begins something and ")" ends it. Tasks are numbered from 1 as they are created, and 0
// is an implicit task. Waits are checked but not written down, as their number depends on timing.
#ifndef RECORDER_H
#define RECORDER_H

#include "../../include/omp-tools.h"
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../lowering/check.h"

// clang-format off
#define ENTRY_POINTS(X) \
  X(set_callback) X(get_callback) X(enumerate_states) X(enumerate_mutex_impls) X(get_state) \
  X(get_thread_data) X(get_parallel_info) X(get_task_info) X(get_task_memory) X(get_num_procs) \
  X(get_proc_id) X(get_num_places) X(get_place_num) X(get_place_proc_ids) \
  X(get_partition_place_nums) X(get_num_devices) X(get_target_info) X(get_unique_id) \
  X(finalize_tool)
// clang-format on

#define DECLARE(name) static ompt_##name##_t name;
ENTRY_POINTS(DECLARE)

enum { IMPLICIT_TASK = 1 << 30 };

static _Thread_local struct record {
  char text[4096];
  size_t length;
  int open[256], depth; // What has begun and not ended.
  bool waiting;
} record;

static int threads_begun, threads_ended, implicit_tasks_open, tasks_made, waits, finalized;

__attribute__((format(printf, 1, 2))) static void say(const char *format, ...) {
  if (record.length > sizeof record.text - 100)
    record.length = 0;
  if (record.length)
    record.text[record.length++] = ' ';
  va_list arguments;
  va_start(arguments, format);
  record.length += vsprintf(record.text + record.length, format, arguments);
  va_end(arguments);
}

// Returns the calling thread's events since the last call.
__attribute__((noipa)) static const char *events(void) {
  record.text[record.length] = '\0';
  record.length = 0;
  return record.text;
}

static inline void expect(int line, const char *wanted) {
  const char *got = events();
  if (strcmp(got, wanted) != 0) {
    fprintf(stderr, "line %d\n  wanted: %s\n     got: %s\n", line, wanted, got);
    abort();
  }
}

#define EXPECT(wanted) expect(__LINE__, wanted)

static void nest(ompt_scope_endpoint_t endpoint, int what, const char *name) {
  CHECK(!finalized && !record.waiting);
  if (endpoint == ompt_scope_begin) {
    record.open[record.depth++] = what;
    say("%s(", name);
  } else {
    CHECK(endpoint == ompt_scope_end && record.depth > 0 && record.open[--record.depth] == what);
    say(")");
  }
}

static void check_binding(ompt_data_t *parallel, ompt_data_t *task) {
  ompt_data_t *current_task, *current_parallel;
  CHECK(get_task_info(0, NULL, &current_task, NULL, &current_parallel, NULL) == 2);
  CHECK(task == current_task && (!parallel || parallel->value == current_parallel->value));
}

static int number(const ompt_data_t *task) {
  return task->value & IMPLICIT_TASK ? 0 : task->value;
}

static void on_thread_begin(ompt_thread_t type, ompt_data_t *data) {
  CHECK(data == get_thread_data() && !data->value);
  data->value = bump(&threads_begun) + 1;
  say(type == ompt_thread_initial ? "initial-thread" : "worker");
}

static void on_thread_end(ompt_data_t *data) {
  CHECK(data == get_thread_data() && data->value && record.depth == 0);
  bump(&threads_ended);
}

static void on_parallel_begin(ompt_data_t *task, const ompt_frame_t *frame, ompt_data_t *parallel,
                              unsigned requested, int flags, const void *code) {
  check_binding(NULL, task);
  CHECK(frame->enter_frame.ptr && !parallel->value && code);
  parallel->value = get_unique_id();
  char name[32];
  sprintf(name, "%s%u", flags & ompt_parallel_league ? "league" : "parallel", requested);
  nest(ompt_scope_begin, parallel->value, name);
}

static void on_parallel_end(ompt_data_t *parallel, ompt_data_t *task, int flags, const void *code) {
  check_binding(NULL, task);
  CHECK(code && flags & (ompt_parallel_invoker_runtime | ompt_parallel_invoker_program));
  nest(ompt_scope_end, parallel->value, NULL);
}

static void on_implicit_task(ompt_scope_endpoint_t endpoint, ompt_data_t *parallel,
                             ompt_data_t *task, unsigned size, unsigned index, int flags) {
  bool begins = endpoint == ompt_scope_begin;
  check_binding(parallel, task);
  CHECK(begins ? parallel && !task->value : (!parallel || flags == ompt_task_initial) && !size);
  if (begins)
    task->value = IMPLICIT_TASK | index;
  CHECK(task->value == (IMPLICIT_TASK | index));
  __atomic_fetch_add(&implicit_tasks_open, begins ? 1 : -1, __ATOMIC_SEQ_CST);
  char name[40];
  sprintf(name, "%s%u/%u", flags == ompt_task_initial ? "initial" : "implicit", index, size);
  nest(endpoint, task->value, name);
}

static void on_task_create(ompt_data_t *parent, const ompt_frame_t *frame, ompt_data_t *task,
                           int flags, int has_dependences, const void *code) {
  check_binding(NULL, parent);
  CHECK(frame && !task->value && (code || flags & ompt_task_target));
  task->value = bump(&tasks_made) + 1;
  say("%s%d%s%s%s%s",
      flags & ompt_task_explicit ? "task"
      : flags & ompt_task_target ? "target-task"
                                 : "taskwait-task",
      number(task), flags & ompt_task_undeferred ? ",undeferred" : "",
      flags & ompt_task_final ? ",final" : "", flags & ompt_task_untied ? ",untied" : "",
      has_dependences ? ",depends" : "");
}

static void on_task_schedule(ompt_data_t *prior, ompt_task_status_t status, ompt_data_t *next) {
  static const char *const names[] = {"",      "complete", "yield",  "cancel", "detach",
                                      "early", "late",     "switch", "waited"};
  CHECK(!record.waiting);
  CHECK(!next == (status == ompt_task_early_fulfill || status == ompt_task_late_fulfill ||
                  status == ompt_taskwait_complete));
  if (next)
    say("%d-%s-%d", number(prior), names[status], number(next));
  else
    say("%d-%s", number(prior), names[status]);
}

static void on_dependences(ompt_data_t *task, const ompt_dependence_t *items, int count) {
  static const char *const names[] = {"", "in", "out", "inout", "mutex", "source", "sink", "set"};
  CHECK(task->value);
  for (const ompt_dependence_t *item = items; item < items + count; item++) {
    int type = item->dependence_type;
    if (type == ompt_dependence_type_source || type == ompt_dependence_type_sink)
      say("%s=%d", names[type], (int)item->variable.value);
    else
      say("%s=%s", names[type], (const char *)item->variable.ptr); // Tests depend on strings.
  }
}

static void on_task_dependence(ompt_data_t *source, ompt_data_t *sink) {
  say("%d>%d", number(source), number(sink));
}

static void on_work(ompt_work_t kind, ompt_scope_endpoint_t endpoint, ompt_data_t *parallel,
                    ompt_data_t *task, uint64_t count, const void *code) {
  static const char *const names[] = {"",          "loop",       "sections", "single", "other",
                                      "workshare", "distribute", "taskloop", "scope",  "",
                                      "static",    "dynamic",    "guided"};
  check_binding(parallel, task);
  CHECK(parallel && code);
  char name[40];
  sprintf(name, "%s%d", names[kind], (int)count);
  nest(endpoint, -100 - kind, name);
}

static void on_dispatch(ompt_data_t *parallel, ompt_data_t *task, ompt_dispatch_t kind,
                        ompt_data_t instance) {
  check_binding(parallel, task);
  const ompt_dispatch_chunk_t *chunk = instance.ptr;
  if (kind == ompt_dispatch_section)
    say("section");
  else
    say("chunk%d+%d", (int)chunk->start, (int)chunk->iterations);
}

static void on_masked(ompt_scope_endpoint_t endpoint, ompt_data_t *parallel, ompt_data_t *task,
                      const void *code) {
  check_binding(parallel, task);
  CHECK(code);
  nest(endpoint, -200, "masked");
}

static void on_sync_region(ompt_sync_region_t kind, ompt_scope_endpoint_t endpoint,
                           ompt_data_t *parallel, ompt_data_t *task, const void *code) {
  static const char *const names[] = {"",        "",         "",          "barrier",
                                      "extra",   "taskwait", "taskgroup", "reduction",
                                      "closing", "join",     "teams"};
  check_binding(parallel, task);
  bool closes_region = kind >= ompt_sync_region_barrier_implicit_parallel;
  CHECK(code && !parallel == (closes_region && endpoint == ompt_scope_end));
  nest(endpoint, -kind, names[kind]);
}

#define on_reduction on_sync_region

static void on_sync_region_wait(ompt_sync_region_t kind, ompt_scope_endpoint_t endpoint,
                                ompt_data_t *parallel, ompt_data_t *task, const void *code) {
  check_binding(parallel, task);
  CHECK(code && kind && record.waiting == (endpoint == ompt_scope_end));
  record.waiting = !record.waiting;
  bump(&waits);
}

static const char *const mutex_names[] = {"",          "lock",     "test",   "nest",
                                          "test-nest", "critical", "atomic", "ordered"};
static _Thread_local ompt_wait_id_t last_wait_id;

static void say_mutex(const char *verb, ompt_mutex_t kind, ompt_wait_id_t id, const void *code) {
  CHECK(id && code);
  last_wait_id = id;
  say("%s-%s", verb, mutex_names[kind]);
}

static void on_lock_init(ompt_mutex_t kind, unsigned hint, unsigned impl, ompt_wait_id_t id,
                         const void *code) {
  CHECK(impl != ompt_mutex_impl_none);
  say_mutex(hint ? "hinted" : "init", kind, id, code);
}

static void on_mutex_acquire(ompt_mutex_t kind, unsigned hint, unsigned impl, ompt_wait_id_t id,
                             const void *code) {
  CHECK(!hint && impl != ompt_mutex_impl_none);
  say_mutex("want", kind, id, code);
}

static void on_mutex_acquired(ompt_mutex_t kind, ompt_wait_id_t id, const void *code) {
  CHECK(id == last_wait_id);
  say_mutex("got", kind, id, code);
}

static void on_mutex_released(ompt_mutex_t kind, ompt_wait_id_t id, const void *code) {
  say_mutex("gave", kind, id, code);
}

static void on_lock_destroy(ompt_mutex_t kind, ompt_wait_id_t id, const void *code) {
  say_mutex("destroy", kind, id, code);
}

static void on_nest_lock(ompt_scope_endpoint_t endpoint, ompt_wait_id_t id, const void *code) {
  CHECK(id && code);
  nest(endpoint, -300, "again");
}

static void on_flush(ompt_data_t *thread, const void *code) {
  CHECK(thread == get_thread_data() && code);
  say("flush");
}

static void on_cancel(ompt_data_t *task, int flags, const void *code) {
  CHECK(code || flags & ompt_cancel_discarded_task);
  say("%d-%s-%s", number(task),
      flags & ompt_cancel_activated  ? "cancels"
      : flags & ompt_cancel_detected ? "detects"
                                     : "discarded",
      flags & ompt_cancel_parallel   ? "parallel"
      : flags & ompt_cancel_loop     ? "loop"
      : flags & ompt_cancel_sections ? "sections"
                                     : "taskgroup");
}

static void on_target(ompt_target_t kind, ompt_scope_endpoint_t endpoint, int device,
                      ompt_data_t *task, ompt_id_t id, const void *code) {
  static const char *const names[] = {"", "target", "enter", "exit", "update"};
  CHECK(device == omp_get_initial_device() && task->value && code);
  nest(endpoint, id, names[kind % 8]);
}

static int on_control_tool(uint64_t command, uint64_t modifier, void *argument, const void *code) {
  CHECK(code);
  say("control%d,%d,%s", (int)command, (int)modifier, (const char *)argument);
  return omp_control_tool_ignored;
}

static void on_error(ompt_severity_t severity, const char *text, size_t length, const void *code) {
  CHECK(severity == ompt_warning && code);
  say("warning:%.*s", (int)length, text);
}

// clang-format off
#define EVENTS(X) \
  X(thread_begin) X(thread_end) X(parallel_begin) X(parallel_end) X(implicit_task) \
  X(task_create) X(task_schedule) X(dependences) X(task_dependence) X(work) X(dispatch) \
  X(masked) X(sync_region) X(reduction) X(sync_region_wait) X(lock_init) X(mutex_acquire) \
  X(mutex_acquired) X(mutex_released) X(lock_destroy) X(nest_lock) X(flush) X(cancel) X(target) \
  X(control_tool) X(error)
// clang-format on

static int initialize(ompt_function_lookup_t lookup, int device, ompt_data_t *data) {
  CHECK(device == omp_get_initial_device() && data->value == 42 && !lookup("ompt_no_such"));
#define LOOK_UP(name) CHECK(name = (ompt_##name##_t)lookup("ompt_" #name));
  ENTRY_POINTS(LOOK_UP)
#define REGISTER(event)                                                                            \
  CHECK(set_callback(ompt_callback_##event, (ompt_callback_t)on_##event) >= ompt_set_sometimes);
  EVENTS(REGISTER)
  return 1;
}

static void finalize(ompt_data_t *data) {
  CHECK(data->value == 42 && threads_ended == threads_begun && implicit_tasks_open == 0);
  CHECK(!finalized++);
}

ompt_start_tool_result_t *ompt_start_tool(unsigned version, const char *runtime) {
  static ompt_start_tool_result_t tool = {initialize, finalize, {42}};
  CHECK(version >= 201811 && strstr(runtime, "omp-lite"));
  return &tool;
}

__attribute__((destructor)) static void check_finalized(void) {
  CHECK(finalized == 1);
}

// Starts the tool, and forgets the events of that.
static inline void start(void) {
  omp_set_dynamic(false);
  EXPECT("initial-thread initial1/1(");
}

#endif
