// Each iteration has its own private variables, also those whose address a SIMD function gets.
// { dg-do run }

#include <alloca.h>

#include "../check.h"

enum { N = 203 };

struct pair {
  int first, second;
};

#pragma omp declare simd notinbranch
__attribute__((noinline)) void triple(int value, int *result) {
  *result = 3 * value;
}

#pragma omp declare simd notinbranch
__attribute__((noinline)) int load(const int *address) {
  return *address;
}

static inline int by_early_inlining(int value) {
  int result;
  triple(value, &result);
  return result;
}

// GCC inlines a function of this size only because it has one caller.
static int by_late_inlining(int value) {
  struct pair a, b, c, d;
  triple(value, &a.first);
  triple(a.first, &b.first);
  triple(b.first, &c.first);
  triple(c.first, &d.first);
  return load(&d.first) - load(&c.first) - 5 * load(&b.first) - 2 * load(&a.first);
}

// GCC makes a simd loop of this function, with its variable inside.
#pragma omp declare simd notinbranch
__attribute__((noinline)) int in_simd_function(int value) {
  struct pair own;
  triple(value, &own.second);
  return load(&own.second);
}

int in[N], out[N];

#define CHECK_TRIPLES(directive, ...)                                                              \
  do {                                                                                             \
    OMP(directive)                                                                                 \
    for (int i = 0; i < N; i++) {                                                                  \
      __VA_ARGS__;                                                                                 \
    }                                                                                              \
    for (int i = 0; i < N; out[i++] = -1)                                                          \
      CHECK(out[i] == 3 * i);                                                                      \
  } while (0)

// Not in main, which GCC optimises for size.
__attribute__((noipa)) static void declared_in_body(void) {
  CHECK_TRIPLES(simd, int t; triple(in[i], &t); out[i] = load(&t));
  CHECK_TRIPLES(simd safelen(8), int t = 3 * in[i]; out[i] = load(&t));
  CHECK_TRIPLES(simd, struct pair t; triple(in[i], &t.second); out[i] = load(&t.second));
  CHECK_TRIPLES(simd, int *t = &(int){0}; triple(in[i], t); out[i] = load(t));
  CHECK_TRIPLES(simd, int two = 2; int t[two]; triple(in[i], t); out[i] = load(t));
  CHECK_TRIPLES(simd, int *t = alloca(sizeof *t); triple(in[i], t); out[i] = load(t));
  CHECK_TRIPLES(parallel loop num_threads(2), int t; triple(in[i], &t); out[i] = load(&t));
  CHECK_TRIPLES(loop bind(thread), int t[2]; triple(in[i], t); out[i] = load(t));
}

__attribute__((noipa)) static void declared_in_callee(void) {
  CHECK_TRIPLES(simd, out[i] = by_early_inlining(in[i]));
  CHECK_TRIPLES(simd, out[i] = by_late_inlining(in[i]));
  CHECK_TRIPLES(simd, out[i] = in_simd_function(in[i]));
}

__attribute__((noipa)) static void named_in_clause(void) {
  int t = 0, sum = 0;
  struct pair p;
  CHECK_TRIPLES(simd private(t), triple(in[i], &t); out[i] = load(&t));
  CHECK_TRIPLES(simd private(p), triple(in[i], &p.first); out[i] = load(&p.first));
  CHECK_TRIPLES(simd lastprivate(t), triple(in[i], &t); out[i] = load(&t));
  CHECK(t == 3 * (N - 1));
  CHECK_TRIPLES(simd lastprivate(conditional : t), t = 3 * in[i]; out[i] = load(&t));
  CHECK_TRIPLES(parallel for simd num_threads(2) lastprivate(conditional : t), t = 3 * in[i];
                out[i] = load(&t));
  CHECK_TRIPLES(taskloop simd private(t), triple(in[i], &t); out[i] = load(&t));
  t = 0;
  CHECK_TRIPLES(simd linear(t : 3), out[i] = load(&t); t += 3);
  CHECK_TRIPLES(simd reduction(+ : sum), sum += 3; out[i] = load(&sum) ? 3 * i : 0);
  CHECK(sum == 3 * N);
}

int main(void) {
  for (int i = 0; i < N; i++)
    in[i] = i;
  declared_in_body();
  declared_in_callee();
  named_in_clause();
}
