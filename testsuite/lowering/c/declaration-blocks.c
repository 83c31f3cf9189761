// The newer forms of declare target and declare variant, and attribute syntax in C.
// { dg-do run }
// { dg-require-gcc 14 }

#include "../check.h"

#pragma omp requires unified_address unified_shared_memory

static int calls;
#pragma omp declare target enter(calls)

#pragma omp begin declare target indirect
static int count_call(void) {
  return ++calls;
}
#pragma omp end declare target

int place(void) {
  return 1;
}

#if __GNUC__ >= 16
#pragma omp begin declare variant match(construct = {parallel})
int place(void) {
  return 2;
}
#pragma omp end declare variant
#endif

int main(void) {
  int (*pointer)(void) = count_call, sum = 0;
#pragma omp target firstprivate(pointer) map(from : sum)
  sum = pointer();
#ifndef __clang__ // clang-tidy 14 has no attributes in C.
  [[omp::directive(parallel num_threads(3) reduction(+ : sum))]] sum += place();
#endif
  CHECK(sum == (__GNUC__ >= 16 ? 7 : 4) && place() == 1);
}
