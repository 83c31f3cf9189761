// interop hands the runtime its objects, their types and preferences, and its other clauses.
// { dg-do run { target lite gcc>=15 } }

#include "../lowering/interop-recorder.h"

int main(void) {
  omp_interop_t plain, waiting;
#pragma omp interop init(target : plain) init(prefer_type("cuda"), target, targetsync : waiting)
  // Only the libgomp of GCC 15 or later has foreign runtimes to choose among.
  int prefers = __GNUC__ >= 15 ? PREFERS : 0;
  CHECK((int)plain == TARGET && (int)waiting == (TARGET | TARGETSYNC | prefers));
  CHECK(interop.device == DEFAULT_DEVICE && interop.flags == 0 && !interop.has_dependences);

  int cell = 0;
#pragma omp interop use(waiting) device(opaque(3)) depend(in : cell) nowait
  CHECK(interop.used == waiting && interop.device == 3 && interop.flags && interop.has_dependences);

#pragma omp task shared(plain, waiting)
  {
#pragma omp interop destroy(plain, waiting)
  }
#pragma omp taskwait
  CHECK(plain == omp_interop_none && waiting == omp_interop_none && interop.alive == 0);
}
