// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The stubs behind the code that the plugin inlines. Only these have thread-local variables, which
// would stop ThreadSanitizer from checking tasks against each other.
#include "portable.h"

#include "api/forward.c" // NOLINT(bugprone-suspicious-include)

// ---- Tasks ----

static const struct omp_lite_seat nowhere = {.depth = -1}, *const no_seat_here = &nowhere;

// Generated code reaches omp_lite_seat through this. A reference of its own could not be weak, as
// linkers make up an address for a thread-local variable that they do not find.
SHARED _Thread_local const struct omp_lite_seat *const *omp_lite_seat_stub = &no_seat_here;

// Called on the way to the runtime by a task that found a depth of -1.
void *omp_lite_find_seat_stub(void) {
  if (is_attached())
    omp_lite_seat_stub = omp_lite_find_seat();
  return (void *)omp_lite_seat_stub;
}

// Only code that has a seat gets here.
void omp_lite_task_leave_stub(void) {
  omp_lite_task_leave();
}

// ---- Loops ----

struct omp_lite_loop *omp_lite_loop_begin_stub(unsigned long count, unsigned schedule,
                                               unsigned long chunk) {
  return is_attached() ? omp_lite_loop_begin(count, schedule, chunk)
                       : forward_loop_begin(NULL, count, schedule, chunk);
}

struct omp_lite_loop *omp_lite_loop_next_stub(struct omp_lite_loop *loop) {
  return is_attached() ? omp_lite_loop_next(loop) : forward_loop_next(NULL);
}
