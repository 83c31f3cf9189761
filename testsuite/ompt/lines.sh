#!/bin/bash
# codeptr_ra is in the user's code, on the line of the construct or the call.
set -euxo pipefail

cat >tool.c <<'END'
#include <omp-tools.h>
#include <stdio.h>
#define SAY(name) printf("%s %p\n", name, (const char *)code - 1)
typedef ompt_data_t *data;
typedef const void *address;
static void parallel(data a, address b, data c, int d, int e, address code) { SAY("parallel"); }
static void task(data a, address b, data c, int d, int e, address code) { SAY("task"); }
static void work(int a, int b, data c, data d, long e, address code) { SAY("work"); }
static void sync(int a, int b, data c, data d, address code) { SAY("sync"); }
static void acquire(int a, int b, int c, long d, address code) { SAY("acquire"); }
static void mutex(int a, long b, address code) { SAY("mutex"); }
static int initialize(ompt_function_lookup_t lookup, int device, ompt_data_t *unused) {
  ompt_set_callback_t set = (ompt_set_callback_t)lookup("ompt_set_callback");
  set(ompt_callback_parallel_begin, (ompt_callback_t)parallel);
  set(ompt_callback_task_create, (ompt_callback_t)task);
  set(ompt_callback_work, (ompt_callback_t)work);
  set(ompt_callback_sync_region, (ompt_callback_t)sync);
  set(ompt_callback_lock_init, (ompt_callback_t)acquire);
  set(ompt_callback_mutex_acquire, (ompt_callback_t)acquire);
  set(ompt_callback_lock_destroy, (ompt_callback_t)mutex);
  return set(ompt_callback_mutex_released, (ompt_callback_t)mutex);
}
ompt_start_tool_result_t *ompt_start_tool(unsigned version, const char *runtime) {
  static ompt_start_tool_result_t tool = {initialize};
  return &tool;
}
END
"$GCC" -I"$SOURCE/include" -shared -fPIC tool.c -o libtool.so

cat >main.c <<'END'
#include <omp.h>
volatile int x;
int main(void) {
  omp_lock_t lock;
  omp_init_lock(&lock); // acquire
#pragma omp parallel num_threads(2) // parallel sync
  {
#pragma omp for schedule(dynamic) // work sync
    for (int i = 0; i < 9; i++)
      x = i;
#pragma omp for ordered nowait // work
    for (int i = 0; i < 9; i++)
#pragma omp ordered // acquire mutex
      x = i;
#pragma omp barrier // sync
#pragma omp sections // work sync
    {
#pragma omp critical // acquire mutex
      x = 1;
    }
#pragma omp single // work sync
#pragma omp taskloop // task work sync
    for (int i = 0; i < 9; i++)
      x = i;
#pragma omp task // task
    x = 2;
#pragma omp taskwait // sync
    omp_set_lock(&lock); // acquire
    omp_unset_lock(&lock); // mutex
    x = 3;
  }
  omp_destroy_lock(&lock); // mutex
}
END
cat >main.f90 <<'END'
use omp_lib
integer(omp_nest_lock_kind) :: lock
integer(omp_lock_kind) :: plain
call omp_init_lock(plain)
call omp_init_nest_lock(lock)
call omp_set_nest_lock(lock)
call omp_unset_nest_lock(lock)
call omp_destroy_nest_lock(lock)
end
END

# Writes `found`, with a line for each kind of event and the place that it named.
locate() {
  OMP_TOOL_LIBRARIES=./libtool.so "$BUILD/bin/omp-lite-run" ./main | sort -u >events
  cut -d ' ' -f 2 events | addr2line -s -e main | cut -d ' ' -f 1 |
    paste -d ' ' <(cut -d ' ' -f 1 events) - | sort -u >found
}

"$BUILD/bin/omp-lite-gcc" -fopenmp -fchecking -O2 -g -no-pie main.c -o main
locate
awk -F ' // ' '{ for (i = split($2, kinds, " "); i; i--) print kinds[i], "main.c:" FNR }' main.c |
  sort | diff - found

# GCC itself gives some calls the lines of nearby statements.
for file in main.c main.f90; do
  "$GFORTRAN" -fopenmp -O2 -g -no-pie $file -o main
  locate
  [[ $(wc -l <events) -ge 5 && $(grep -vc " $file:" found) == 0 ]]
done
