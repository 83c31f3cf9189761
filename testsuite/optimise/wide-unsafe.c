// No version is made of code that might behave differently in one, whatever it would gain.
// { dg-do compile }
// { dg-additional-options "-ftree-vectorize -Wno-psabi -fplugin-arg-omp-force -fdump-tree-all" }

#include <math.h>
#include <setjmp.h>

#define LOOP _Pragma("omp for") for (int i = 0; i < n; i++) a[i] *= 3

float total;
jmp_buf place;

void sum(int n, const float *a) {
#pragma omp for reduction(+ : total)
  for (int i = 0; i < n; i++)
    total += a[i];
}

void lanes(int n, const float *a) {
#pragma omp for simd reduction(+ : total)
  for (int i = 0; i < n; i++)
    total += a[i];
}

// The order decides between 0 and -0.
void greatest(int n, const float *a) {
#pragma omp for reduction(max : total)
  for (int i = 0; i < n; i++)
    total = fmaxf(total, a[i]);
}

#pragma omp declare simd notinbranch
__attribute__((const)) float library_function(float x);

void vector_call(int n, float *a) {
#pragma omp for simd
  for (int i = 0; i < n; i++)
    a[i] = library_function(a[i]);
}

__attribute__((optimize("fast-math"))) void fast(int n, float *a) {
  LOOP;
}

__attribute__((target("sse4.2"))) void own_target(int n, float *a) {
  LOOP;
}

__attribute__((target_clones("sse4.2", "default"))) void own_clones(int n, float *a) {
  LOOP;
}

__attribute__((noclone)) void only_one(int n, float *a) {
  LOOP;
}

void assembly(int n, float *a) {
  __asm__("defined_once:");
  LOOP;
}

void label(int n, float *a, void **where) {
again:
  LOOP;
  *where = &&again;
}

void jumps(int n, float *a) {
  if (setjmp(place))
    return;
  LOOP;
}

void *caller(int n, float *a) {
  LOOP;
  return __builtin_return_address(0);
}

void variadic(int n, float *a, ...) {
  LOOP;
}

struct wrapped {
  float __attribute__((vector_size(32))) lanes;
};
void take(struct wrapped value);
struct wrapped shared;

void passes_vector(int n, float *a) {
  LOOP;
  take(shared);
}

void takes_vector(int n, float *a, struct wrapped value) {
  LOOP;
}

// It may have come from malloc.
struct line {
  _Alignas(64) float a[16];
};

void overaligned(int n, struct line *lines) {
#pragma omp for
  for (int i = 0; i < n; i++)
    for (int j = 0; j < 16; j++)
      lines[i].a[j] *= 3;
}

void plain(int n, float *a) {
  LOOP;
}

// { dg-final { scan-tree-dump-times {has a version} 1 omp_lite_wide_calls } }
// { dg-final { scan-tree-dump {plain: has a version} omp_lite_wide_calls } }
// { dg-final { scan-assembler-times {\.avx2\.\d+:} 1 } }
