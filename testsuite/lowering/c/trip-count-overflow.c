// A nest with more iterations than 64 bits can count starts to run. Each is in a child process,
// which its sixth iteration ends.
#include <limits.h>
#include <stdlib.h>
#include <sys/wait.h>

#include "../check.h"

enum { RAN = 42 };

static int iterations;

static void iterate(void) {
  if (bump(&iterations) == 5)
    _Exit(RAN);
}

static void check_child(void) {
  int status;
  CHECK(wait(&status) > 0 && WIFEXITED(status) && WEXITSTATUS(status) == RAN);
}

#define STARTS(directive, loops)                                                                   \
  if (fork() == 0) {                                                                               \
    alarm(20);                                                                                     \
    OMP(directive)                                                                                 \
    loops iterate();                                                                               \
    _Exit(0);                                                                                      \
  }                                                                                                \
  check_child()

#define UNSCHEDULED(depth, loops)                                                                  \
  STARTS(parallel for collapse(depth), loops);                                                     \
  STARTS(teams distribute collapse(depth), loops);                                                 \
  STARTS(taskloop collapse(depth), loops);                                                         \
  STARTS(simd collapse(depth), loops)

#define EACH_CONSTRUCT(depth, loops)                                                               \
  UNSCHEDULED(depth, loops);                                                                       \
  STARTS(parallel for collapse(depth) schedule(static, 2), loops);                                 \
  STARTS(parallel for collapse(depth) schedule(dynamic), loops);                                   \
  STARTS(parallel for collapse(depth) schedule(dynamic, 1000), loops);                             \
  STARTS(parallel for collapse(depth) schedule(guided), loops)

#define TILES OMP(tile sizes(2, 2))
#define UP_TO(type, i, bound) for (type i = 0; i < (bound); i++)

int main(void) {
  long long n = (long long)opaque(1) << 32;
  int m = opaque(1 << 22);
  EACH_CONSTRUCT(2, UP_TO(long long, i, n) UP_TO(long long, j, n));
  EACH_CONSTRUCT(2, UP_TO(long long, i, 1LL << 32) UP_TO(long long, j, 1LL << 32));
  EACH_CONSTRUCT(3, UP_TO(int, i, m) UP_TO(int, j, m) UP_TO(int, k, m));
  UNSCHEDULED(2, UP_TO(long long, i, n << 20) UP_TO(long long, j, i));
  UNSCHEDULED(2, UP_TO(long long, i, 4) for (long long j = i; j < i + (n << 30); j++));
  EACH_CONSTRUCT(1, for (unsigned long long i = 0; i <= ULLONG_MAX + !n; i++));
  EACH_CONSTRUCT(1, UP_TO(int, i, n));
#ifdef __SIZEOF_INT128__
  EACH_CONSTRUCT(1, UP_TO(__int128, i, (__int128)n *n));
  STARTS(tile sizes(4), UP_TO(__int128, i, (__int128)n *n));
#endif
  STARTS(parallel for collapse(2), TILES UP_TO(long long, i, 2 * n) UP_TO(long long, j, 2 * n));

  // However large the others are, one empty loop leaves nothing to run.
#pragma omp parallel for collapse(3)
  for (long long i = 0; i < n; i++)
    for (long long j = 0; j < n; j++)
      for (int k = 0; k < opaque(0); k++)
        CHECK(false);
}
