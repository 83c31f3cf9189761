// Temporaries that a reference binds to, and objects, belong to one iteration of a simd loop.
// { dg-do run }

#include "../check.h"

enum { N = 203 };

#pragma omp declare simd notinbranch
__attribute__((noinline)) int tripled(const int &value) {
  return 3 * value;
}

#pragma omp declare simd notinbranch
__attribute__((noinline)) void set(int &to, int value) {
  to = value;
}

// Trivial to copy and destroy, but its constructor gives it memory elsewhere.
struct handle {
  static int pool[4], taken;
  int *slot = &pool[taken++ % 4];
};
int handle::pool[4], handle::taken;

int in[N], out[N];

static void check_and_clear() {
  for (int i = 0; i < N; out[i++] = -1)
    CHECK(out[i] == 3 * i);
}

__attribute__((noipa)) static void run(int &reference) {
#pragma omp simd
  for (int i = 0; i < N; i++)
    out[i] = tripled(in[i] - 1) + 3;
  check_and_clear();
#pragma omp simd private(reference)
  for (int i = 0; i < N; i++) {
    set(reference, in[i]);
    out[i] = tripled(reference);
  }
  check_and_clear();
  handle h;
#pragma omp simd private(h)
  for (int i = 0; i < N; i++) {
    set(*h.slot, in[i]);
    out[i] = tripled(*h.slot);
  }
  check_and_clear();
}

int main() {
  for (int i = 0; i < N; i++)
    in[i] = i;
  int original = 0;
  run(original);
}
