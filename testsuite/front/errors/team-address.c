// A static pointer cannot start at a variable of which each team has its own.
// { dg-do compile }
#include <omp.h>

void region(float *result) {
#pragma omp target teams map(result[:1])
  {
    static float tile[4];
#pragma omp allocate(tile) allocator(omp_pteam_mem_alloc)
    static float *start = tile; // { dg-message "cannot initialise 'start'" }
    tile[0] = 1;
    *result = *start;
  }
}
