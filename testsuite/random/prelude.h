// The opening of every generated translation unit: what the programs share, and the loop that runs
// them. It compiles with and without OpenMP, and prints the same lines either way.

#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef _OPENMP
#include <omp.h>
#endif

#ifndef TIME_LIMIT_SECONDS
#define TIME_LIMIT_SECONDS 20
#endif

typedef unsigned long long u64;
typedef __int128 i128;
typedef unsigned __int128 u128;
typedef struct {
  char bytes[12];
} record;

#define U128(high, low) ((u128)(high) << 64 | (low))
#define EACH_ELEMENT for (int e = 0; e < 4; e++)

// Not linear, so a sum of keys tells one set of iterations from another.
#define MIX(key, value) ((key) = ((key) ^ (u64)(value)) * 0x9e3779b97f4a7c15, (key) ^= (key) >> 29)

// Its identity is 7, so a copy that starts from zero shows.
#pragma omp declare reduction(fuse:u64 : omp_out += omp_in - 7) initializer(omp_priv = 7)

#pragma omp declare target
// What pointer iterators walk over.
char chars[4096];
record records[4096];

// Returns a value that the compiler cannot know.
__attribute__((noinline)) u128 hide(u128 value) {
  volatile u128 hidden = value;
  return hidden;
}
#pragma omp end declare target

// A process each, so that a crash or a hang is laid at the right seed.
static inline void run_program(u64 seed, u64 (*program)(void)) {
  if (fork() == 0) {
    alarm(TIME_LIMIT_SECONDS);
    dprintf(STDOUT_FILENO, "%llu %016llx\n", seed, program());
    _exit(0);
  }
  int status = 0;
  wait(&status);
  if (WIFSIGNALED(status))
    dprintf(STDOUT_FILENO, "%llu %s\n", seed, strsignal(WTERMSIG(status)));
  else if (status != 0)
    dprintf(STDOUT_FILENO, "%llu exit status %d\n", seed, WEXITSTATUS(status));
}
