// What target data, enter data, exit data and update pass to the runtime.
// { dg-do run }

#include "recorder.h"

int main(void) {
  int array[6] = {0}, scalar = 0, *pointer = array;
#pragma omp target data map(to : array) use_device_ptr(pointer) device(opaque(3))
  {
    CHECK(last.entry_point == DATA && last.device == 3 && last.open_data_regions == 1);
    CHECK(has_entry(array, 24, TO) && has_entry(pointer, 0, USE_DEVICE_PTR));
  }
  CHECK(last.open_data_regions == 0);

#pragma omp target enter data map(always, to : array [1:2]) map(alloc : scalar)
  CHECK(last.entry_point == ENTER_OR_EXIT && last.flags == 0);
  CHECK(has_entry(array + 1, 8, ALWAYS | TO) && has_entry(&scalar, 4, ALLOC));

#pragma omp target update to(scalar) from(pointer [2:3]) if (opaque(0))
  CHECK(last.entry_point == UPDATE && last.device == HOST_FALLBACK);
  CHECK(has_entry(&scalar, 4, TO) && has_entry(array + 2, 12, FROM));

#pragma omp target exit data map(release : array) map(delete : scalar)
  CHECK(last.entry_point == ENTER_OR_EXIT && last.flags == EXIT_DATA_FLAG);
  CHECK(has_entry(array, 24, RELEASE) && has_entry(&scalar, 4, DELETE));

#pragma omp target nowait map(from : scalar) if (opaque(1)) device(2)
  scalar = 1;
  CHECK(last.entry_point == REGION && last.device == 2 && last.flags == NOWAIT_FLAG);
}
