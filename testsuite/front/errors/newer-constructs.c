// Mistakes in, and limits of, what OpenMP 6.0 adds to scans and to the device constructs.
// { dg-do compile }
#include <omp.h>

void scans(int *p, int n, int sum) {
#pragma omp simd reduction(inscan, + : sum)
  for (int i = 0; i < n; i++) {
#pragma omp scan init_complete // { dg-error "expected a 'scan exclusive'" }
    sum += p[i];
#pragma omp scan inclusive(sum)
    p[i] = sum;
  }
#pragma omp simd reduction(inscan, + : sum)
  for (int i = 0; i < n; i++) {
#pragma omp scan init_complete(n) // { dg-message "sorry.*made of literals" }
    p[i] = sum;
#pragma omp scan exclusive(sum)
    sum++;
  }
}

void devices(int *p, omp_event_handle_t event) {
#pragma omp target data map(p[:1]) detach(event) // { dg-message "sorry.*'detach'" }
  ;
#pragma omp target map(ref_ptee, to : p[:1]) // { dg-message "sorry.*'ref_ptee'" }
  ;
}
