// The C library's setjmp is a macro for _setjmp.
// { dg-do compile }
#include <setjmp.h>
void setjmp_in_simd(jmp_buf place) {
#pragma omp simd // { dg-note "enclosing 'simd'" }
  for (int i = 0; i < 8; i++)
    setjmp(place); // { dg-error "setjmp' cannot be called in a simd loop" }
}
