// Mistakes in the `allocate` directive.
// { dg-do compile }
// { dg-require-gcc-before 15 }
#include <omp.h>

int global;
omp_allocator_handle_t chosen;
#pragma omp allocate(global) allocator(chosen) // { dg-error "needs a predefined allocator" }

void forms(int parameter) {
  int a, b, c, d, e;
#pragma omp allocate // { dg-error "expected a list of variables" }
#pragma omp allocate(a) aligned(8) // { dg-error "allocator or align" }
#pragma omp allocate(a[0]) // { dg-error "expected ',' or '\\)'" }
#pragma omp allocate(parameter) // { dg-error "takes no parameter" }
#pragma omp allocate(b) align(24) // { dg-error "power of two" }
#pragma omp allocate(c) allocator(1.5) // { dg-error "expected an allocator" }
#pragma omp allocate(d, d) // { dg-error "more than one" }
  {
    int inner;
#pragma omp allocate(e) // { dg-error "in the scope that declares it" }
  }
}

void late_allocator(void) {
  int a;
  omp_allocator_handle_t later = omp_default_mem_alloc;
#pragma omp allocate(a) allocator(later) // { dg-error "declared and set before" }
}

void jumps(int n) {
  switch (n) {
    int a;
#pragma omp allocate(a) // { dg-error "a jump enters" }
  case 1: a = 1;
  }
  if (n)
    goto inside;
  int b;
#pragma omp allocate(b) // { dg-error "a jump enters" }
inside:
  b = 1;
}

void in_kernel(int n) {
#pragma omp target teams ompx_bare num_teams(1) thread_limit(1)
  {
    int varies[n]; // { dg-message "whose size varies" }
#pragma omp allocate(varies) allocator(omp_pteam_mem_alloc)
  }
}
