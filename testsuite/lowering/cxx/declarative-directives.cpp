// requires, declare target, and some rarer clauses. c-tests.sh also builds this file as C.
// { dg-do run }
// { dg-require-gcc 12 }

#include "../check.h"

#pragma omp requires atomic_default_mem_order(seq_cst) dynamic_allocators

int on_both(int value) {
  return value + 1;
}
#pragma omp declare target to(on_both) device_type(any)

int main(void) {
  int result = 0;
#pragma omp target map(always, close, tofrom : result) device(device_num : 0)
#pragma omp atomic seq_cst
  result += on_both(4);
  CHECK(result == 5);

#pragma omp simd simdlen(4) reduction(+ : result)
  for (int i = 0; i < 10; i++)
    result += i;
  CHECK(result == 50);
}
