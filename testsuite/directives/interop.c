// With no foreign runtime, interop gives omp_interop_none, and still keeps its dependences.
// { dg-do run { target lite gcc>=15 } }
// { dg-additional-options "-DPEER_GCC" { target libgomp } }
#include "../lowering/check.h"

static void objects(void) {
  omp_interop_t first = (omp_interop_t)1, second = (omp_interop_t)2;
  OMP(interop init(target
                   : first) init(prefer_type("cuda", omp_ifr_hip), targetsync
                                 : second) device(omp_get_initial_device()))
  CHECK(first == omp_interop_none && second == omp_interop_none);
#pragma omp interop use(first) use(second)
#pragma omp interop destroy(first) destroy(second)
  CHECK(first == omp_interop_none);
}

static void dependences(void) {
  omp_interop_t object;
  int first = 0, second = 0, moved_on = 0;
#pragma omp task shared(first) depend(out : first)
  linger(), first = 1;
#pragma omp interop init(targetsync : object) depend(in : first)
  CHECK(first == 1);

#ifndef PEER_GCC // It waits in spite of nowait.
#pragma omp task shared(first, moved_on) depend(out : first)
  await(&moved_on, 1), linger(), first = 2;
#pragma omp interop use(object) depend(in : first) depend(out : second) nowait
  bump(&moved_on);
#pragma omp interop destroy(object) depend(in : second)
  CHECK(first == 2);
#endif
}

int main(void) {
  objects();
#pragma omp parallel num_threads(2)
#pragma omp single
  dependences();
}
