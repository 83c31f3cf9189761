// flush makes the compiler store and reload shared variables.
// { dg-do run }

#include "../check.h"

int main(void) {
  int flag = 0, data = 0, reply = 0;
#pragma omp parallel num_threads(2)
  if (me() == 0) {
    linger();
    data = 42;
#pragma omp flush release
#pragma omp atomic write relaxed
    flag = 1;
    while (!reply) {
#pragma omp flush
    }
  } else {
    for (int seen = 0; !seen;) {
#pragma omp atomic read relaxed
      seen = flag;
    }
#pragma omp flush acquire
    reply = data;
#pragma omp flush(reply)
  }
  CHECK(reply == 42);
}
