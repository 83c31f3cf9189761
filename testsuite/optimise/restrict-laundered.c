// A pointer may come back from a function in any kind of value, or in a structure's member.

#include <stdint.h>
#include <stdlib.h>

#include "../lowering/check.h"

#define OPAQUE __attribute__((const, noipa)) static

OPAQUE uint32_t half_of(const int *p, int shift) {
  return (uintptr_t)p >> shift;
}

OPAQUE double as_double(const int *p) {
  return (double)(uintptr_t)p;
}

OPAQUE __int128 widened(const int *p) {
  return (uintptr_t)p;
}

struct holder {
  int *restrict data;
};

__attribute__((noipa)) static void attach(struct holder *h, int *data) {
  h->data = data;
}

#define CHECK_ALIAS(...)                                                                           \
  do {                                                                                             \
    int *a = calloc(n, sizeof *a);                                                                 \
    __VA_ARGS__;                                                                                   \
    OMP(parallel for num_threads(1))                                                               \
    for (int i = 1; i < n; i++)                                                                    \
      a[i] = b[i - 1] + 1;                                                                         \
    CHECK(a[n - 1] == n - 1);                                                                      \
    free(a);                                                                                       \
  } while (0)

__attribute__((noipa)) static void run(int n, struct holder *restrict h) {
  CHECK_ALIAS(int *b = (int *)((uint64_t)half_of(a, 32) << 32 | half_of(a, 0)));
  CHECK_ALIAS(int *b = (int *)(uintptr_t)as_double(a));
  CHECK_ALIAS(int *b = (int *)(uintptr_t)widened(a));
  CHECK_ALIAS(attach(h, a); int *b = h->data);
}

int main(void) {
  run(100, &(struct holder){NULL});
}
