// Locks, critical sections and atomics, and the program's words to the tool.
// { dg-additional-options "-D_GNU_SOURCE -rdynamic" }
#include <dlfcn.h>

#include "recorder.h"

void GOMP_warning(const char *text, size_t length);

int main(void) {
  omp_lock_t lock;
  omp_init_lock(&lock); // As the first call, it must start the tool.
  EXPECT("initial-thread initial1/1( init-lock");
  CHECK(last_wait_id == (uintptr_t)&lock);
  omp_set_lock(&lock);
  CHECK(!omp_test_lock(&lock));
  omp_unset_lock(&lock);
  CHECK(omp_test_lock(&lock));
  omp_unset_lock(&lock);
  omp_destroy_lock(&lock);
  EXPECT("want-lock got-lock want-test gave-lock want-test got-test gave-lock destroy-lock");

  omp_nest_lock_t nestable;
  omp_init_nest_lock(&nestable);
  omp_set_nest_lock(&nestable);
  CHECK(omp_test_nest_lock(&nestable) == 2);
  omp_unset_nest_lock(&nestable);
  omp_unset_nest_lock(&nestable);
  omp_destroy_nest_lock(&nestable);
  EXPECT("init-nest want-nest got-nest want-test-nest again( ) gave-nest destroy-nest");

#pragma omp critical
  say("a");
  ompt_wait_id_t unnamed = last_wait_id;
#pragma omp critical(name)
  say("b");
  EXPECT("want-critical got-critical a gave-critical want-critical got-critical b gave-critical");
  CHECK(last_wait_id != unnamed);
  static long double wide;
#pragma omp atomic
  wide += 1;
  EXPECT("want-atomic got-atomic gave-atomic");

  GOMP_warning("careful now", 7);
  EXPECT("warning:careful");
  int (*control)(int, int, void *) = dlsym(RTLD_DEFAULT, "omp_control_tool"); // Not in libgomp.
  CHECK(control(omp_control_tool_flush, 7, "x") == omp_control_tool_ignored);
  EXPECT("control3,7,x");
  set_callback(ompt_callback_control_tool, NULL);
  CHECK(control(omp_control_tool_flush, 0, NULL) == omp_control_tool_nocallback);
  finalize_tool();
  CHECK(finalized && control(omp_control_tool_flush, 0, NULL) == omp_control_tool_notool);
  events();
#pragma omp parallel num_threads(2)
#pragma omp critical
#pragma omp task
  opaque(0);
  EXPECT("");
}
