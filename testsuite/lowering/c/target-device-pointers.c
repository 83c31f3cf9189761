// The device-pointer clauses give addresses that a target region can use.
// { dg-do run }

#include "../check.h"

int main(void) {
  int array[4] = {0}, scalar = 1, *pointer = array;
#pragma omp target data map(tofrom : array, scalar)
  {
#pragma omp target data use_device_ptr(pointer)
    {
#pragma omp target is_device_ptr(pointer)
      *pointer++ = 5;
      // Within the construct, the pointer is a private copy.
      pointer = 0;
    }
#pragma omp target data use_device_addr(array, scalar)
#if __GNUC__ >= 12
#pragma omp target has_device_addr(array, scalar)
#endif
    array[1] = ++scalar;
  }
  CHECK(pointer == array && array[0] == 5 && array[1] == 2 && scalar == 2);

  int device = omp_get_default_device(), result = 0;
  int *memory = omp_target_alloc(sizeof *memory, device);
#pragma omp target is_device_ptr(memory) device(device)
  *memory = 9;
  omp_target_memcpy(&result, memory, sizeof result, 0, 0, omp_get_initial_device(), device);
  omp_target_free(memory, device);
  CHECK(result == 9);
}
