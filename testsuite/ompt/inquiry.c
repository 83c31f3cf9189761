// The inquiry functions, also from a signal handler in a waiting thread.
// { dg-additional-options "-D_GNU_SOURCE -rdynamic" }
// { dg-set-target-env-var OMP_PLACES "threads" }
#include <pthread.h>
#include <signal.h>

#include "recorder.h"

static void callbacks(void) {
  ompt_callback_t callback;
  CHECK(get_callback(ompt_callback_work, &callback) && callback == (ompt_callback_t)on_work);
  CHECK(!get_callback(ompt_callback_device_load, &callback) && !get_callback(99, &callback));
  CHECK(set_callback(0, NULL) == ompt_set_error && set_callback(99, NULL) == ompt_set_error);
  CHECK(set_callback(ompt_callback_target_map, NULL) == ompt_set_never);
  CHECK(set_callback(ompt_callback_masked, NULL) == ompt_set_sometimes_paired);
  CHECK(set_callback(ompt_callback_flush, NULL) == ompt_set_sometimes);
  for (int event = ompt_callback_thread_begin; event <= ompt_callback_device_unload; event++)
    CHECK(set_callback(event, get_callback(event, &callback) ? callback : NULL) == ompt_set_always);
}

static bool is_enumerated(int wanted) {
  const char *name;
  for (int state = ompt_state_undefined; enumerate_states(state, &state, &name);)
    if (state == wanted)
      return strncmp(name, "ompt_state_", 11) == 0;
  return false;
}

static void ancestors(void) {
  ompt_data_t *initial, *task, *parallel, *outer;
  ompt_frame_t *frame;
  int flags, number, size;
  CHECK(get_task_info(0, &flags, &initial, &frame, &outer, &number) == 2);
  CHECK(flags == ompt_task_initial && !number && !frame->exit_frame.ptr && !frame->enter_frame.ptr);
  CHECK(get_parallel_info(0, &parallel, &size) == 2 && parallel == outer && size == 1);
  CHECK(!get_parallel_info(1, &parallel, &size) && !get_parallel_info(-1, &parallel, &size));
  CHECK(!get_task_info(1, NULL, NULL, NULL, NULL, NULL));
  long payload[3] = {7, 8, 9};
#pragma omp parallel num_threads(2) private(task, parallel, frame, flags, number, size)
#pragma omp task if (0) firstprivate(payload)
  {
    char *here = (char *)&size, *memory;
    CHECK(get_task_info(0, &flags, &task, &frame, &parallel, &number) == 2 && number == me());
    CHECK(flags == (ompt_task_explicit | ompt_task_undeferred) && !frame->enter_frame.ptr);
    char *task_exit = frame->exit_frame.ptr;
    CHECK(get_task_info(1, &flags, &task, &frame, NULL, NULL) == 2 && flags == ompt_task_implicit);
    char *enter = frame->enter_frame.ptr, *exit = frame->exit_frame.ptr;
    CHECK(here < task_exit && task_exit < enter && enter < exit);
    CHECK(frame->exit_frame_flags == (ompt_frame_runtime | ompt_frame_cfa));
    CHECK(get_task_info(2, NULL, &task, &frame, &parallel, NULL) == 2 && task == initial);
    CHECK(parallel == outer && frame->enter_frame.ptr && !frame->exit_frame.ptr);
    CHECK(get_parallel_info(0, &parallel, &size) == 2 && parallel != outer && size == 2);
    CHECK(get_parallel_info(1, &parallel, &size) == 2 && parallel == outer && size == 1);
    size_t length;
    CHECK(!get_task_memory((void **)&memory, &length, 0) && payload[opaque(1)] == 8);
    CHECK(memmem(memory, length, (long[]){7, 8, 9}, sizeof payload));
  }
}

static volatile sig_atomic_t sampled_state;
static volatile ompt_wait_id_t sampled_id;

static void sample(int signal) {
  (void)signal;
  ompt_wait_id_t id;
  int state = get_state(&id);
  sampled_id = id;
  sampled_state = state;
}

static void await_state(pthread_t thread, int state) {
  CHECK(is_enumerated(state));
  for (sampled_state = -1; sampled_state != state; linger())
    pthread_kill(thread, SIGUSR1);
}

static void *ask_from_outside(void *unused) {
  CHECK(get_state(NULL) == ompt_state_undefined && !get_thread_data() && get_place_num() == -1);
  CHECK(!get_task_info(0, NULL, NULL, NULL, NULL, NULL) && !get_parallel_info(0, NULL, NULL));
  return unused;
}

static void states(void) {
  signal(SIGUSR1, sample);
  CHECK(get_state(NULL) == ompt_state_work_serial);
  pthread_t worker;
  omp_lock_t lock;
  omp_init_lock(&lock);
#pragma omp parallel num_threads(2)
  {
    CHECK(get_state(NULL) == ompt_state_work_parallel);
    if (me() == 1)
      worker = pthread_self();
    else
      omp_set_lock(&lock);
#pragma omp barrier
    if (me() == 0) {
      await_state(worker, ompt_state_wait_lock);
      CHECK(sampled_id == (uintptr_t)&lock);
      omp_unset_lock(&lock);
      await_state(worker, ompt_state_wait_barrier_explicit);
    } else {
      omp_set_lock(&lock);
    }
#pragma omp barrier
    if (me() == 0)
      await_state(worker, ompt_state_wait_barrier_implicit_parallel);
  }
  await_state(worker, ompt_state_idle);
  pthread_create(&worker, NULL, ask_from_outside, NULL);
  pthread_join(worker, NULL);
}

static void machine(void) {
  int places[1024], ids[2] = {-1, -1}, expected, impl;
  const char *name;
  CHECK(enumerate_mutex_impls(ompt_mutex_impl_none, &impl, &name) && *name);
  CHECK(!enumerate_mutex_impls(impl, &impl, &name));
  CHECK(get_num_procs() == omp_get_num_procs() && get_num_places() == omp_get_num_places());
  CHECK(get_num_devices() == 0 && get_partition_place_nums(0, NULL) == get_num_places());
  CHECK(get_partition_place_nums(1024, places) > 0 && places[0] == 0);
  omp_get_place_proc_ids(0, &expected);
  CHECK(get_place_proc_ids(0, 2, ids) == 1 && ids[0] == expected && ids[1] == -1);
  CHECK(get_place_proc_ids(-1, 2, ids) == 0 && get_place_num() == 0 && get_proc_id() == expected);

  uint64_t unique[2], device, target, operation;
#pragma omp parallel num_threads(2)
  unique[me()] = get_unique_id();
  CHECK(unique[0] && unique[1] && unique[0] != unique[1] && get_unique_id() != unique[0]);
  CHECK(!get_target_info(&device, &target, &operation));
  ompt_get_target_info_t ask = get_target_info;
#pragma omp target firstprivate(ask) map(from : device, target, operation)
  ask(&device, &target, &operation);
  CHECK(device == (uint64_t)omp_get_initial_device() && target && operation == ompt_id_none);
}

int main(void) {
  start();
  callbacks();
  ancestors();
  states();
  machine();
}
