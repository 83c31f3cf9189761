// The forms of clauses from OpenMP 5.1 that GCC 11 lacks.
// { dg-do run { target lite } }
#include "../lowering/check.h"

#include <stdint.h>

// clang-format off
static void alignments(void) {
  int a = 1, b = 2, c = 3;
#pragma omp parallel num_threads(2) firstprivate(a, b, c) allocate(align(512) : a) \
    allocate(allocator(omp_default_mem_alloc), align(1024) : b) allocate(allocator(omp_default_mem_alloc) : c)
  {
    volatile uintptr_t first = (uintptr_t)&a, second = (uintptr_t)&b;
    CHECK(first % 512 == 0 && second % 1024 == 0 && a + b + c == 6);
  }
}

static void strict_divisions(int amount) {
  int places[10], place = 0;
#pragma omp taskloop grainsize(strict : amount) firstprivate(place) shared(places)
  for (int i = 0; i < 10; i++)
    places[i] = place++;
  CHECK_EACH(i, 10, places[i] == i % 4);
#pragma omp taskloop num_tasks(strict : amount) firstprivate(place) shared(places)
  for (int i = 0; i < 10; i++)
    places[i] = place++;
  CHECK(places[2] == 2 && places[5] == 2 && places[7] == 1 && places[9] == 1);
}

static void limit_on_target(int limit) {
  int size = 0;
#pragma omp target thread_limit(limit) map(size)
#pragma omp parallel num_threads(4)
#pragma omp masked
  size = omp_get_num_threads();
  CHECK(size == limit);
}

int main(void) {
  alignments();
  strict_divisions(opaque(4));
  limit_on_target(opaque(2));
  return 0;
}
