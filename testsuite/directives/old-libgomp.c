// What cannot be made to run on the libgomp of GCC 11 or 12 is refused.
// { dg-do compile { target libgomp } }
#include <omp.h>

#if __GNUC__ < 15 && !defined OMP_LITE_OMP_H
typedef enum omp_interop_t { omp_interop_none, widest = __UINTPTR_MAX__ } omp_interop_t;
#endif

void refused(omp_interop_t object, int *cell) {
#pragma omp interop use(object) // { dg-message "sorry.*'interop'" "" { target gcc<15 } }

  // The thread could not both wait for the first task and fulfil its event.
  omp_event_handle_t event;
#pragma omp task detach(event) depend(out : *cell)
  *cell = 1;
#pragma omp task depend(out : omp_all_memory) // { dg-message "sorry.*lite" "" { target gcc<13 } }
  *cell = 2;
  omp_fulfill_event(event);
}
