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

// ---- For the kernels ----

typedef int quad __attribute__((vector_size(16)));
typedef struct {
  int tag, cells[4];
} boxed;
#pragma omp declare reduction(+ : quad : omp_out += omp_in) initializer(omp_priv = (quad){0})

int lane_in[256], lane_copy[256], lane_out[256];
double lane_real[256];

__attribute__((noinline)) void fill_lanes(u64 key) {
  for (int i = 0; i < 256; i++) {
    MIX(key, i);
    lane_in[i] = lane_copy[i] = (int)(key % 16);
    lane_real[i] = key >> 60 ? (double)(key % 90) : __builtin_nan("");
    lane_out[i] = 0;
  }
}

__attribute__((noinline)) u64 mix_lanes(u64 key) {
  for (int i = 0; i < 256; i++)
    MIX(key, lane_out[i]);
  return key;
}

#pragma omp declare simd notinbranch
__attribute__((noinline)) void put(int value, int *to) {
  *to = value;
}

#pragma omp declare simd notinbranch
__attribute__((noinline)) int get(const int *from) {
  return *from;
}

static inline int through_scalar(int value) {
  int own;
  put(value, &own);
  return get(&own);
}

static inline int through_array(int value, int to, int from) {
  int own[16];
  own[to] = value;
  return own[from];
}

// These hide an address in their results.
__attribute__((const, noipa)) u128 as_wide(const int *address) {
  return (u64)address;
}

__attribute__((const, noipa)) double as_real(const int *address) {
  return (double)(u64)address;
}

__attribute__((const, noipa)) unsigned half(const int *address, int shift) {
  return (u64)address >> shift;
}

// ---- Running ----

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
