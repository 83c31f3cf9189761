// Calls that some regions forbid.
// { dg-do compile }
#include <omp.h>
#include <setjmp.h>

void in_teams(int *out) {
#pragma omp teams // { dg-note "enclosing 'teams'" }
  *out = omp_get_thread_num(); // { dg-error "'omp_get_thread_num' cannot be called directly inside" }
}

void in_concurrent_loop(int *out) {
#pragma omp parallel loop // { dg-note "enclosing 'loop'" }
  for (int i = 0; i < 8; i++)
    out[i] = omp_get_level(); // { dg-error "'omp_get_level' cannot be called in a loop whose" }
}

void in_simd(jmp_buf place) {
#pragma omp simd // { dg-note "enclosing 'simd'" }
  for (int i = 0; i < 8; i++)
    longjmp(place, i); // { dg-error "'longjmp' cannot be called in a simd loop" }
}
